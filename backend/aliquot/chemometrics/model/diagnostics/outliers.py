"""Hotelling's T² and the residual Q of the training rows, with limits and contributions.

With scaled rows Z, the scores are T = Z R' and E = Z - T P is what they leave. A row's T² is the
squared Mahalanobis length of its scores, and its Q the sum of its squared residuals. For a
classifier Z holds each row less its class's mean, divided by the class's relative spread,
so that one pair of limits serves every class.
"""

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes, principal_axes
from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.arrays import Floats, divide, members_of
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.diagnostics.limits import (
    Q_OUTLIER_SIGNIFICANCE,
    SIGNIFICANCE,
    class_spreads,
    q_limit,
    residual_skew,
    t2_limit,
    wild_cells,
)
from aliquot.chemometrics.schemas.diagnostics import Contributions, FlaggedRow, Limits, Outliers
from aliquot.errors import InputError

MOST_COMPONENTS = 10
ENOUGH_VARIANCE = 0.95
ROUNDING = 1e-20
"""A residual below this share of the total sum of squares is none."""


def _over(limits: Limits, t2: Floats, q: Floats) -> Floats:
    return np.array([t2 / limits.t2, q / (limits.q or np.inf)])


def _choose_axes(model: Analysed, rows: Floats) -> Axes:
    if (built_on := model.predictor.components) is not None:
        return built_on
    stack = FoldStack(Pool(rows[None]), "center") if _is_classifier(model) else model.stack
    explained = principal_axes(stack, MOST_COMPONENTS + 1).explained
    needed = np.count_nonzero(explained.cumsum() < ENOUGH_VARIANCE) + 1
    # One direction is left over, so that there is a residual to judge.
    return principal_axes(stack, max(1, min(int(needed), len(explained) - 1)))


def _is_classifier(model: Analysed) -> bool:
    return model.result.task == "classification"


class Decomposition:
    def __init__(self, model: Analysed) -> None:
        self._model, rows = model, model.stack.matrix(0)
        n, total = len(rows), np.vdot(rows, rows)
        labels = model.data.y if _is_classifier(model) else np.zeros(n)
        _, self._classes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        self._centres = np.array([rows[each].mean(axis=0) for each in members_of(self._classes)])
        rows -= self._centres[self._classes]
        # The smaller its class, the more a row draws the mean towards itself.
        pull = divide(sizes * (1 - len(sizes) / n), sizes - 1)[self._classes]
        self._gains = np.sqrt(pull / class_spreads(pull * np.vecdot(rows, rows), self._classes))
        rows *= self._gains[:, None]
        self.axes = _choose_axes(model, rows)
        self._scores = rows @ self.axes.directions.T
        self._weighted_scores = (n - 1) * np.linalg.pinv(self._scores, 1e-10).T
        self._rank = round(np.vdot(self._scores, self._weighted_scores) / (n - 1))
        # The rows become their residuals, and neither is kept: both are as large as the table.
        rows -= self._scores @ self.axes.loadings
        self._has_residuals = bool(np.vdot(rows, rows) > ROUNDING * total)
        rows *= self._has_residuals
        self._skew = residual_skew(rows) if self._has_residuals else 0.0
        self.t2 = np.vecdot(self._scores, self._weighted_scores)
        self.q = np.vecdot(rows, rows)

    def by_feature(self, index: int) -> tuple[Floats, Floats]:
        """What each adds to a row's T², and to its Q."""
        stack = self._model.stack
        row = (stack.pool.values[0, index] - stack.mean[0]) * stack.gain[0]
        row = (row - self._centres[self._classes[index]]) * self._gains[index]
        residuals = (row - self._scores[index] @ self.axes.loadings) * self._has_residuals
        return row * (self._weighted_scores[index] @ self.axes.directions), residuals**2

    def outliers(self) -> Outliers | None:
        if not self._rank:
            return None
        usual = self._limits(SIGNIFICANCE, SIGNIFICANCE)
        extreme = self._limits(SIGNIFICANCE / len(self.q), Q_OUTLIER_SIGNIFICANCE / len(self.q))
        return Outliers(
            kind="pls" if self.axes.kind == "pls" else "pca",
            n_components=len(self.axes.directions),
            within_classes=_is_classifier(self._model),
            t2=self.t2.tolist(),
            q=self.q.tolist(),
            limits=usual,
            outlier_limits=extreme,
            flagged=self._flag(usual, extreme),
        )

    def _limits(self, of_t2: float, of_q: float) -> Limits:
        return Limits(
            t2=t2_limit(self._rank, len(self.q), len(self._centres), of_t2),
            q=q_limit(self.q, self._skew, of_q) if self._has_residuals else None,
        )

    def _flag(self, usual: Limits, extreme: Limits) -> list[FlaggedRow]:
        data, features = self._model.data, self._model.result.model.features
        ratios = _over(usual, self.t2, self.q)
        is_outlier = _over(extreme, self.t2, self.q).max(axis=0) > 1
        wild, flagged = wild_cells(self._model.stack.pool.values[0], self._classes), []
        for index in sorted({*np.flatnonzero(ratios.max(axis=0) > 1).tolist(), *wild}):
            by_residual = ratios[1, index] > ratios[0, index]
            largest = _over(usual, *self.by_feature(index)).sum(axis=0).argmax()
            flagged.append(
                FlaggedRow(
                    index=index,
                    row=data.table_rows[index][0],
                    sample=data.sample_names[data.samples[index]],
                    t2=self.t2[index],
                    q=self.q[index],
                    excess=ratios[:, index].max(),
                    statistic="q" if by_residual else "t2",
                    is_outlier=bool(is_outlier[index]) or index in wild,
                    has_wild_value=index in wild,
                    feature=features[wild.get(index, largest)],
                )
            )
        return sorted(flagged, key=lambda row: (-row.has_wild_value - row.is_outlier, -row.excess))


def contributions(model: Analysed, row: int) -> Contributions:
    """For a row of the table, or the average that it is part of."""
    data = model.data
    found = data.table_rows.owners[data.table_rows.values == row].tolist()
    if (index := next(iter(found), None)) is None:
        raise InputError(f"The model was not fitted on row {row + 1}.", "row")
    t2, q = model.once(Decomposition).by_feature(index)
    sample = data.sample_names[data.samples[index]]
    return Contributions(index=index, sample=sample, t2=t2.tolist(), q=q.tolist())
