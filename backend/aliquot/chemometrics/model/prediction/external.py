"""Scoring the new rows that come with a label."""

from dataclasses import replace
from itertools import compress

import numpy as np

from aliquot.chemometrics.archive import Array
from aliquot.chemometrics.arrays import Mask
from aliquot.chemometrics.assembly.evaluation import Predicted
from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.prediction.labels import Label
from aliquot.chemometrics.model.stored import digest_names, digest_rows
from aliquot.chemometrics.schemas.prediction import ExternalTest, PredictionResult, Untested
from aliquot.chemometrics.schemas.records import ClassMetrics

MOST_UNKNOWN_CLASSES = 20
ALL_UNKNOWN = "(other classes)"


def unknown_labels(labels: list[Label], classes: list[str] | None) -> list[str]:
    return sorted({str(label) for label in labels if label is not None} - set(classes or ()))


def untested(new: Arrivals, counts: Mask) -> list[Untested | None]:
    """For each row, what keeps it out of the test. A training row would flatter the model."""
    is_copy = np.isin(digest_rows(new.data.X, new.reach.features), new.reach.digests)

    def obstacle(row: int) -> Untested | None:
        if new.labels[row] is None:
            return "no_label"
        if is_copy[row]:
            return "training_row"
        return None if counts[row] and not new.is_incomplete[row] else "unusable"

    return [obstacle(row) for row in range(len(new.data))]


def mark_untested(result: PredictionResult, obstacles: list[Untested | None]) -> None:
    """A sample is tested if any of its rows is."""
    of_sample: dict[str, Untested | None] = {}
    for entry, obstacle in zip(result.rows, obstacles, strict=True):
        entry.untested = obstacle
        of_sample[entry.sample] = obstacle and of_sample.get(entry.sample, obstacle)
    for entry in result.samples:
        entry.untested = of_sample[entry.sample]


def external_test(
    answers: Predicted, labels: list[Label], name_digests: Array
) -> ExternalTest | None:
    """None if no label is one that the model could give, as when all read "unknown"."""
    classes, labels = answers.data.classes, [labels[row] for row in answers.rows]
    if classes is not None and set(labels).isdisjoint(classes):
        return None
    y, scores, unknown = np.array(labels), answers.scores, []
    if classes is not None:
        unknown = unknown_labels(labels, classes)
        unknown = unknown if len(unknown) <= MOST_UNKNOWN_CLASSES else [ALL_UNKNOWN]
        classes = classes + unknown
        code_of = {name: code for code, name in enumerate(classes)}
        y = np.array([code_of.get(label, len(classes) - 1) for label in y.tolist()])
        scores = np.pad(scores, ((0, 0), (0, len(unknown))), constant_values=-np.inf)
    data = replace(answers.data.take(answers.rows), y=y, classes=classes)
    tested = Predicted.of_all_rows(data, answers.predicted, scores, answers.accepted_from)
    names = sorted({data.sample_names[code] for code in data.samples if data.has_sample_column})
    test = ExternalTest(
        **dict(tested.evaluate()),
        unknown_classes=unknown,
        training_names=list(compress(names, np.isin(digest_names(names), name_digests))),
    )
    for metrics in (test.pooled, test.per_sample):
        if unknown and isinstance(metrics, ClassMetrics):
            metrics.roc_auc = None  # An unknown class has no score to rank by.
    return test
