"""Hotelling's T² and the residual Q of the training rows, with limits and contributions.

With scaled rows Z, scores T = Z R' have orthogonal columns and E = Z - T P is what they leave.
A row's T² is the sum of its squared scores over their variances, and its Q that of its residuals.
"""

import numpy as np
from scipy.special import fdtri, ndtri

from aliquot.chemometrics.algebra.axes import Axes, principal_axes
from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.methods.base import number
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.diagnostics import Contributions, FlaggedRow, Limits, Outliers
from aliquot.errors import InputError

SIGNIFICANCE = 0.05
MOST_COMPONENTS = 10
ENOUGH_VARIANCE = 0.95
ROUNDING = 1e-20
"""A residual below this share of the total sum of squares is none."""


def t2_limit(n_components: int, n_rows: int, significance: float) -> float:
    freedom = n_rows - n_components
    point = fdtri(n_components, freedom, 1 - significance)
    return float(n_components * (n_rows - 1) / freedom * point)


def residual_moments(residuals: Floats) -> Floats:
    """The sums of the residual covariance's eigenvalues, of their squares and of their cubes."""
    short = min(residuals, residuals.T, key=len)
    covariance = short @ short.T / (len(residuals) - 1)
    squared = covariance @ covariance
    return np.array([np.trace(covariance), np.trace(squared), np.vdot(squared, covariance)])


def q_limit(moments: Floats, significance: float) -> float:
    """After Jackson and Mudholkar (1979)."""
    second, third = moments[1] / moments[0] ** 2, moments[2] / moments[0] ** 3
    # Their power must be positive; near zero the limit becomes that of a log-normal Q.
    power = max(1 - 2 * third / (3 * second**2), 1e-3)
    base = 1 + ndtri(1 - significance) * power * np.sqrt(2 * second) + second * power * (power - 1)
    return float(moments[0] * base ** (1 / power))


def _over(limits: Limits, t2: Floats, q: Floats) -> Floats:
    return np.array([t2 / limits.t2, q / (limits.q or np.inf)])


def _choose_axes(model: StoredModel) -> Axes:
    fitted = model.fitted
    if (own := fitted.description.axes) is not None and own.kind != "lda":
        return own
    if fitted.method.name == "pcr":
        return principal_axes(fitted.stack, int(number(fitted.candidate.settings, "n_components")))
    explained = principal_axes(fitted.stack, MOST_COMPONENTS + 1).explained
    needed = np.count_nonzero(explained.cumsum() < ENOUGH_VARIANCE) + 1
    # One direction is left over, so that there is a residual to judge.
    return principal_axes(fitted.stack, max(1, min(int(needed), len(explained) - 1)))


class Decomposition:
    def __init__(self, model: StoredModel) -> None:
        self._model, self.axes = model, _choose_axes(model)
        rows = model.fitted.stack.matrix(0)
        self._scores = rows @ self.axes.directions.T
        self._weighted_scores = divide(self._scores, self._scores.var(axis=0, ddof=1))
        # The rows become their residuals, and neither is kept: both are as large as the table.
        total = np.vdot(rows, rows)
        rows -= self._scores @ self.axes.loadings
        self._has_residuals = bool(np.vdot(rows, rows) > ROUNDING * total)
        rows *= self._has_residuals
        self._moments = residual_moments(rows)
        self.t2 = np.vecdot(self._scores, self._weighted_scores)
        self.q = np.vecdot(rows, rows)

    def by_feature(self, index: int) -> tuple[Floats, Floats]:
        """What each adds to a row's T², and to its Q."""
        stack = self._model.fitted.stack
        row = (stack.pool.values[0, index] - stack.mean[0]) * stack.gain[0]
        residuals = (row - self._scores[index] @ self.axes.loadings) * self._has_residuals
        return row * (self._weighted_scores[index] @ self.axes.directions), residuals**2

    def outliers(self) -> Outliers | None:
        n_rows, n_components, moments = len(self.q), len(self.axes.directions), self._moments
        if not n_components:
            return None
        usual, extreme = (
            Limits(
                t2=t2_limit(n_components, n_rows, significance),
                q=q_limit(moments, significance) if moments[0] else None,
            )
            for significance in (SIGNIFICANCE, SIGNIFICANCE / n_rows)
        )
        return Outliers(
            kind="pls" if self.axes.kind == "pls" else "pca",
            n_components=n_components,
            t2=self.t2.tolist(),
            q=self.q.tolist(),
            limits=usual,
            outlier_limits=extreme,
            flagged=self._flag(usual, extreme),
        )

    def _flag(self, usual: Limits, extreme: Limits) -> list[FlaggedRow]:
        data, features = self._model.data, self._model.result.model.features
        ratios = _over(usual, self.t2, self.q)
        is_outlier = _over(extreme, self.t2, self.q).max(axis=0) > 1
        flagged = []
        for index in np.flatnonzero(ratios.max(axis=0) > 1).tolist():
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
                    is_outlier=bool(is_outlier[index]),
                    feature=features[largest],
                )
            )
        return sorted(flagged, key=lambda row: (not row.is_outlier, -row.excess))


def contributions(model: StoredModel, row: int) -> Contributions:
    """For a row of the table, or the average that it is part of."""
    data = model.data
    index = next((index for index, rows in enumerate(data.table_rows) if row in rows), None)
    if index is None:
        raise InputError(f"The model was not fitted on row {row + 1}.", "row")
    t2, q = model.once(Decomposition).by_feature(index)
    sample = data.sample_names[data.samples[index]]
    return Contributions(index=index, sample=sample, t2=t2.tolist(), q=q.tolist())
