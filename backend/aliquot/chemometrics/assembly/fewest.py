"""The feature curve's answer: the fewest features that do as well as its best point.

Two points were tested on the same samples, so they differ by a sum of one term per independent
sample, whose standard error is the root of the terms' summed squares. A point does as well if it
falls short by no more than one such error. With few samples that is wide, so a margin caps it.
The yardstick is the best point, not the last: all features together may overfit.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.assembly.evaluation import Predicted
from aliquot.chemometrics.assembly.intervals import accuracy_interval, rmse_interval
from aliquot.chemometrics.schemas.records import ClassMetrics, Interval
from aliquot.chemometrics.schemas.result import CurvePoint, FewestFeatures
from aliquot.chemometrics.selection.units import Units
from aliquot.phrases import count, figure, join, percent

ACCURACY_MARGIN, RMSE_MARGIN = 0.05, 0.1
MOST_NAMED = 10
UNSTABLE = 0.5


def describe_rule(has_classes: bool) -> str:
    margin = f"{RMSE_MARGIN:.0%} of its RMSECV"
    if has_classes:
        margin = f"{100 * ACCURACY_MARGIN:.0f} points of balanced accuracy"
    return (
        "the smallest number that falls short of the best one by no more than one standard error "
        f"of their difference, sample by sample, and by no more than {margin}"
    )


class Losses:
    """Each independent sample's share of 1 - balanced accuracy, or of the mean squared error."""

    def __init__(self, predicted: Predicted, independent: Indices) -> None:
        true, pooled = predicted.true, predicted.pooled
        samples = np.unique(independent[predicted.rows], return_inverse=True)[1]
        if isinstance(pooled, ClassMetrics):
            sizes = np.bincount(true)
            weights = 1 / (np.count_nonzero(sizes) * sizes[true])
            errors, guessing = predicted.predicted != true, 1 - 1 / np.count_nonzero(sizes)
        else:
            weights = np.full(len(true), 1 / len(true))
            errors, guessing = (predicted.predicted - true) ** 2, (true - true.mean()) ** 2
        shares = np.bincount(samples, weights)
        self.own = np.bincount(samples, weights * errors).astype(float)
        gains = np.bincount(samples, weights * (guessing - errors)).astype(float)
        self.interval: Interval | None
        if isinstance(pooled, ClassMetrics):
            self.score = float(np.clip(1 - self.own.sum(), 0, 1))
            self.interval = accuracy_interval(self.score, round(1 / np.sum(shares**2)))
            spread = np.linalg.norm(shares) * np.sqrt(guessing * (1 - guessing))
        else:
            self.score = pooled.rmse
            self.interval = rmse_interval(pooled.rmse, self.own / shares, pooled.bias or 0)
            spread = np.linalg.norm(gains)
        # Samples train each other's models, which can double the variance of a score by chance.
        self.lead = float(gains.sum() / (np.sqrt(2) * spread or 1))
        """Over guessing, in standard errors."""


def _standard_errors(differences: Floats) -> float:
    return float(differences.sum() / (np.linalg.norm(differences) or 1))


def fewest_features(
    points: Sequence[CurvePoint], losses: Sequence[Losses], units: Units, ranking: list[str]
) -> FewestFeatures:
    """`ranking` holds the units in the order in which all modelled rows select them."""
    has_classes, noun = isinstance(points[0].pooled, ClassMetrics), units.noun
    best, last = min(losses, key=lambda each: each.own.sum()), points[-1].k
    if best.lead < ndtri(1 - 0.05 / len(points)):  # It was picked among all points.
        guess = "guessing" if has_classes else "always answering the mean"
        sentence = (
            f"On these samples the feature curve is not far enough above {guess} to say how few "
            f"{noun}s will do."
        )
        return FewestFeatures(unit=noun, n_all=len(units), k=None, selected=[], sentence=sentence)

    def does_as_well(each: Losses) -> bool:
        margin = ACCURACY_MARGIN if has_classes else RMSE_MARGIN * best.score
        is_near = abs(each.score - best.score) <= margin * (1 + 1e-9)
        return is_near and _standard_errors(each.own - best.own) <= 1 + 1e-9

    point, own = next(pair for pair in zip(points, losses, strict=True) if does_as_well(pair[1]))
    k, is_unstable = point.k, point.stability is not None and point.stability < UNSTABLE
    show = percent if has_classes else figure
    scores = f"{'balanced accuracy' if has_classes else 'RMSECV'} {show(own.score)}"
    if own.interval:
        scores += f", 95% interval {show(own.interval.low).rstrip('%')}-{show(own.interval.high)}"
    whole = f"all {last:,}" if last == len(units) else f"the best {last:,}"
    selected = ranking[:k] if k < len(units) else []
    if k == last:
        sentence = (
            f"No smaller number of {noun}s that was tried does as well as {whole} ({scores})."
        )
    else:
        subject = f"This {noun} does" if k == 1 else f"These {k} {noun}s do"
        names = f": {join(selected)}"
        if k > MOST_NAMED:
            subject, names = f"The best {count(k, noun)} do", ""
        how = "better than" if _standard_errors(losses[-1].own - own.own) > 2 else "as well as"
        choice = "The folds often chose others" if is_unstable else "Each fold made its own choice"
        sentence = (
            f"{subject} {how} {whole} ({scores}, against {show(losses[-1].score)}){names}. "
            f"{choice}, and the number was read from the curve, so confirm it on new samples."
        )
    return FewestFeatures(unit=noun, n_all=len(units), k=k, selected=selected, sentence=sentence)
