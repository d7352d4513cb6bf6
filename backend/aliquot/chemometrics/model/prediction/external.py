"""Scoring the new rows that come with a label."""

from dataclasses import replace

import numpy as np

from aliquot.chemometrics.assembly.evaluation import Predicted
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.model.prediction.arrivals import Label
from aliquot.chemometrics.schemas.prediction import ExternalTest
from aliquot.chemometrics.schemas.result import ClassMetrics

MOST_UNKNOWN_CLASSES = 20
ALL_UNKNOWN = "(other classes)"


def unknown_labels(labels: list[Label], classes: list[str] | None) -> list[str]:
    return sorted({str(label) for label in labels if label is not None} - set(classes or ()))


def training_copies(new: Dataset, labels: list[Label], training: Dataset) -> set[int]:
    """The labelled rows that the model was fitted on, and that would flatter a test."""
    known = {row.tobytes() for row in training.X}
    return {i for i, row in enumerate(new.X) if labels[i] is not None and row.tobytes() in known}


def external_test(
    answers: Predicted, labels: list[Label], training: Dataset
) -> ExternalTest | None:
    """None if no label is one that the model could give, as when all read "unknown"."""
    classes, labels = answers.data.classes, [labels[row] for row in answers.rows]
    scored = np.flatnonzero([label is not None for label in labels])
    if not len(scored) or (classes is not None and set(labels).isdisjoint(classes)):
        return None
    y, scores, unknown = np.array([labels[row] for row in scored]), answers.scores[scored], []
    if classes is not None:
        unknown = unknown_labels(labels, classes)
        unknown = unknown if len(unknown) <= MOST_UNKNOWN_CLASSES else [ALL_UNKNOWN]
        classes = classes + unknown
        code_of = {name: code for code, name in enumerate(classes)}
        y = np.array([code_of.get(label, len(classes) - 1) for label in y.tolist()])
        scores = np.pad(scores, ((0, 0), (0, len(unknown))), constant_values=-np.inf)
    data = replace(answers.data.take(answers.rows[scored]), y=y, classes=classes)
    tested = Predicted.of_all_rows(data, answers.predicted[scored], scores, answers.accepted_from)
    is_named = data.has_sample_column and training.has_sample_column
    test = ExternalTest(
        **dict(tested.evaluate()),
        unknown_classes=unknown,
        training_names=sorted(_names(data) & _names(training)) if is_named else [],
    )
    for metrics in (test.pooled, test.per_sample):
        if unknown and isinstance(metrics, ClassMetrics):
            metrics.roc_auc = None  # An unknown class has no score to rank by.
    return test


def _names(data: Dataset) -> set[str]:
    return {data.sample_names[code] for code in data.samples}
