"""ROC curves from the stored scores of held-out rows."""

from typing import Literal

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import auc, roc_curve

from aliquot.chemometrics.schemas.diagnostics import Roc, RocCurve
from aliquot.chemometrics.schemas.records import CrossValidation, Evaluation
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.rows import Predictions

MOST_POINTS = 500


def roc_curves(result: AnalysisResult) -> list[Roc]:
    """By sample where samples have replicates, and by row. Repeats are pooled."""
    if result.task != "classification" or result.classes is None:
        return []
    found: list[Roc] = []
    for record in (result.cv, result.holdout):
        if record is not None:
            found += _by_unit(record, result.classes)
    return [each for each in found if each.curves]


def _by_unit(record: Evaluation, classes: list[str]) -> list[Roc]:
    is_cv = isinstance(record, CrossValidation)
    source: Literal["cross_validation", "holdout"] = "cross_validation" if is_cv else "holdout"
    rows, samples = record.predictions, record.sample_predictions
    by_row = Roc(source=source, unit="row", curves=_curves(rows, classes))
    if not samples or (isinstance(record, CrossValidation) and record.verdict_unit == "row"):
        return [by_row]
    by_sample = Roc(source=source, unit="sample", curves=_curves(samples, classes))
    return [by_sample] if len(samples) == len(rows) else [by_sample, by_row]


def _curves(predictions: Predictions, classes: list[str]) -> list[RocCurve]:
    true, scores = predictions.true_labels, np.asarray(predictions.scores)
    curves = []
    for code, label in enumerate(classes):
        is_member = true == label
        if is_member.any() and not is_member.all():
            # A class that a fold never saw ranks last there.
            ranks = rankdata(np.where(np.isfinite(scores[:, code]), scores[:, code], -np.inf))
            false_rate, true_rate, _ = roc_curve(is_member, ranks)
            n_points = min(len(false_rate), MOST_POINTS)
            shown = np.linspace(0, len(false_rate) - 1, n_points).round().astype(int)
            curves.append(
                RocCurve(
                    label=label,
                    auc=auc(false_rate, true_rate),
                    false_positive_rate=false_rate[shown].tolist(),
                    true_positive_rate=true_rate[shown].tolist(),
                )
            )
    return curves
