"""Predictions in plain sentences."""

from collections import Counter

import numpy as np

from aliquot.chemometrics.assembly.chance import NO_BETTER
from aliquot.chemometrics.assembly.summary import describe_record
from aliquot.chemometrics.model.prediction.external import unknown_labels
from aliquot.chemometrics.model.stored import Card
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.prediction import (
    UNLIKE,
    UNTESTED,
    ExternalTest,
    NewPrediction,
    PredictionResult,
)
from aliquot.errors import listing
from aliquot.phrases import count, figure, name_rows

FEWEST_CALIBRATION_SAMPLES = 19
MOST_CLASSES_NAMED = 6
UNTESTED_CODES = {
    "training_row": "training_rows",
    "no_label": "unlabelled_rows",
    "unusable": "unusable_rows",
}


def summarise(result: PredictionResult) -> str:
    inside = [each for each in result.samples if each.in_domain]
    n, n_outside = len(result.samples), len(result.samples) - len(inside)
    if n_outside:
        share = "The sample" if n == 1 else f"{n_outside:,} of {count(n, 'sample')}"
        n_withheld = sum(each.extrapolated is not None for each in result.samples)
        some = "" if n_withheld == n_outside else f"{n_withheld:,} of them "
        far = f", {some}too far for any answer" * bool(n_withheld)
        sentences = [f"{share} {'is' if n_outside == 1 else 'are'} {UNLIKE}{far}."]
    else:
        sentences = [
            f"{'The sample is' if n == 1 else f'All {n:,} samples are'} like the training samples."
        ]
    if inside and result.task != "exploration":
        lead = "Predicted for the rest" if n_outside else "Predicted"
        sentences.append(f"{lead}: {_answers(inside, result)}.")
    if result.external_test is not None:
        sentences += _describe_test(result.external_test, result.classes or [])
        if any(each.extrapolated and not each.untested for each in result.samples):
            sentences.append("A withheld answer is scored as what the model would have said.")
    return " ".join(sentences)


def _describe_test(test: ExternalTest, classes: list[str]) -> list[str]:
    sentences = [describe_record(test, "labelled")]
    if test.unknown_classes:
        known = [
            each for each in test.sample_predictions or test.predictions if each.true in classes
        ]
        n_correct = sum(each.predicted == each.true for each in known)
        sentences.append(
            f"Within the classes that the model knows: {n_correct:,} of {len(known):,}."
        )
    return sentences


def _answers(samples: list[NewPrediction], result: PredictionResult) -> str:
    if result.task == "classification":
        counts = Counter("no class" if s.predicted is None else s.predicted for s in samples)
        if len(counts) > MOST_CLASSES_NAMED:
            return f"{len(counts)} different classes"
        return ", ".join(f"{n:,} as “{name}”" for name, n in counts.most_common())
    values = [each.predicted for each in samples if isinstance(each.predicted, float)]
    span = " to ".join(dict.fromkeys([figure(min(values)), figure(max(values))]))
    error = max(each.expected_error or 0 for each in samples)
    return f"{result.label_column} {span}" + (f", expected error {figure(error)}" if error else "")


def remarks(result: PredictionResult, card: Card) -> list[Notice]:
    found: dict[str, str] = {}
    if card.beats_chance is False:
        found["chance_level"] = f"{NO_BETTER} Do not rely on these answers."
    labels = [each.true for each in result.rows]
    if result.task == "classification" and (unknown := unknown_labels(labels, result.classes)):
        strangers = [each for each in result.samples if each.true in unknown]
        n_caught = sum(not each.in_domain or each.predicted is None for each in strangers)
        found["unknown_classes"] = (
            f"No label in “{result.label_column}” is a class of the model, so nothing is scored."
            if result.external_test is None
            else f"The model does not know {listing(unknown)}, so the test counts them as wrong. "
            f"{n_caught:,} of their {count(len(strangers), 'sample')} got no class or read "
            f"“{UNLIKE}”."
        )
    if short := [each for each in result.samples if each.left_out]:
        rows = name_rows(np.array([row for each in short for row in each.left_out]))
        found["left_out"] = (
            f"Left out of the verdict on {listing(each.sample for each in short)}, and of any "
            f"test, as empty, broken or far from the training samples: {rows}."
        )
    named = {row for each in short for row in each.left_out}
    for obstacle, cause in UNTESTED.items():
        entries = [each for each in result.rows if each.untested == obstacle]
        if entries := [each for each in entries if each.row not in named]:
            rows = name_rows(np.array([row for each in entries for row in each.table_rows]))
            names = listing(dict.fromkeys(each.sample for each in entries))
            of = "" if names.startswith("Row ") else f" (of {names})"
            found[UNTESTED_CODES[obstacle]] = (
                f"Not scored in the external test, since each {cause}: {rows}{of}."
            )
    if result.only_selected_features:
        found["only_selected_features"] = (
            "Features that the model does not use are absent, so a sample that is "
            f"{UNLIKE} only in those goes unnoticed."
        )
    test = result.external_test
    if test is not None and test.training_names:
        found["training_names"] = (
            f"Training samples have these names too: {listing(test.training_names)}. If they are "
            "the same samples, the test flatters the model."
        )
    if result.task == "regression" and card.row_errors is None:
        found["not_validated"] = "The model was not validated, so its error is unknown."
    if result.n_calibration_samples < FEWEST_CALIBRATION_SAMPLES:
        found["few_samples"] = (
            f"The limit for “{UNLIKE}” rests on only "
            f"{count(result.n_calibration_samples, 'training sample')}, so it is rough."
        )
    return [Notice(code=code, level="warning", message=text) for code, text in found.items()]
