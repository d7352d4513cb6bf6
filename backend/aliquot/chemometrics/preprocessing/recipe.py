"""A recipe's steps as scikit-learn transformers, and running them without leaking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, assert_never

import numpy as np
from chemotools.baseline import ArPls, AsLs, PolynomialCorrection
from chemotools.scatter import MultiplicativeScatterCorrection, StandardNormalVariate
from scipy.signal import savgol_filter
from sklearn import config_context
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.frozen import FrozenEstimator
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer

from aliquot.chemometrics.arrays import Floats, Indices, Mask, divide
from aliquot.chemometrics.phrases import name_rows
from aliquot.chemometrics.preprocessing import steps
from aliquot.errors import InputError, listing

MOST_REHEARSED_VALUES = 200_000


@dataclass(frozen=True)
class Signals:
    """Values with enough about their rows and columns to say where a step fails."""

    values: Floats
    rows: Indices
    """In the table."""
    names: list[str]
    positions: Floats | None

    def take(self, rows: Indices) -> "Signals":
        return replace(self, values=self.values[rows], rows=self.rows[rows])


class QuotientNormalizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """PQN: after sum normalisation, divide each row by its median ratio to the median row."""

    def fit(self, X: Floats, y: object = None) -> "QuotientNormalizer":
        self.reference_ = np.median(Normalizer("l1").transform(X), axis=0)
        return self

    def transform(self, X: Floats) -> Floats:
        # A zero is a peak that was not found: it says nothing about dilution.
        usable = (X != 0) & (self.reference_ != 0)
        quotients = np.divide(X, self.reference_, out=np.full(X.shape, np.nan), where=usable)
        # A row that shares no peak with the reference is normalised by its sum alone.
        sums = np.abs(X).sum(axis=1, keepdims=True)
        medians = np.nanmedian(
            np.where(usable.any(axis=1, keepdims=True), quotients, sums), axis=1, keepdims=True
        )
        return divide(X, np.where(medians > 0, medians, sums))


class EmptyFeatureFiller(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Fills features that no training row has with the median of all other values.

    An imputer would put zeros there, which break a logarithm and spike a spectrum.
    """

    def fit(self, X: Floats, y: object = None) -> "EmptyFeatureFiller":
        self.is_empty_ = np.isnan(X).all(axis=0)
        self.fill_ = np.nanmedian(X) if 0 < self.is_empty_.sum() < X.shape[1] else 1.0
        return self

    def transform(self, X: Floats) -> Floats:
        return np.where(np.isnan(X) & self.is_empty_, self.fill_, X) if self.is_empty_.any() else X


def learns(step: steps.Step) -> bool:
    """Whether a step learns from several rows, and so may see training rows only."""
    is_pqn = isinstance(step, steps.Normalize) and step.method == "pqn"
    return is_pqn or isinstance(step, steps.Msc | steps.Impute)


def split_recipe(recipe: Sequence[steps.Step]) -> tuple[list[steps.Step], list[steps.Step]]:
    """The leading steps that treat each row alone, and the rest, which runs inside each fold."""
    first = next((index for index, step in enumerate(recipe) if learns(step)), len(recipe))
    return list(recipe[:first]), list(recipe[first:])


def in_range(step: steps.AxisRange, positions: Floats | None) -> Mask:
    if positions is None:
        raise InputError("This table has no spectral axis to take a range of.", "preprocessing")
    limits = (-np.inf if step.min is None else step.min, np.inf if step.max is None else step.max)
    kept = (positions >= min(limits)) & (positions <= max(limits))
    if not kept.any():
        raise InputError(
            f"The axis range holds no feature; the axis runs from {positions.min():g} "
            f"to {positions.max():g}.",
            "preprocessing",
        )
    return kept


def _half_minimum(values: Floats) -> float:
    positive = values[values > 0]
    return float(positive.min() / 2) if len(positive) else 0.0


def make_transformer(step: steps.Step, signals: Signals) -> Any:
    match step:
        case steps.AxisRange():
            kept = in_range(step, signals.positions)
            return FunctionTransformer(lambda X: X[:, kept])
        case steps.Snv():
            return StandardNormalVariate()
        case steps.Msc():
            return MultiplicativeScatterCorrection()
        case steps.SavitzkyGolay():
            return FunctionTransformer(savgol_filter, kw_args=step.model_dump(exclude={"step"}))
        case steps.Baseline(method="polynomial"):
            return PolynomialCorrection(order=step.order)
        case steps.Baseline():
            # chemotools starts every spectrum from the weights of the first that it was fitted
            # on. Fitting on a flat one keeps each row independent of all others.
            smoother = (AsLs if step.method == "als" else ArPls)(lam=step.lam)
            return FrozenEstimator(smoother.fit(np.zeros((1, len(signals.names)))))
        case steps.Normalize():
            return QuotientNormalizer() if step.method == "pqn" else Normalizer("l1")
        case steps.Log():
            return FunctionTransformer(lambda X: np.log10(X + step.offset))
        case steps.Impute(strategy="knn"):
            return make_pipeline(EmptyFeatureFiller(), KNNImputer())
        case steps.Impute():
            strategy = _half_minimum if step.strategy == "half_minimum" else step.strategy
            return make_pipeline(EmptyFeatureFiller(), SimpleImputer(strategy=strategy))
    assert_never(step)


class Recipe:
    """Steps fitted on `training`. `output` holds those rows as processed."""

    def __init__(self, recipe: Sequence[steps.Step], training: Signals) -> None:
        self._fitted: list[tuple[steps.Step, Any]] = []
        for step in recipe:
            _check_input(step, training)
            try:
                transformer = make_transformer(step, training).fit(training.values, None)
            except np.linalg.LinAlgError:
                raise InputError(
                    f"{_title(step)} cannot be fitted: the mean spectrum is flat.", "preprocessing"
                ) from None
            self._fitted.append((step, transformer))
            training = _apply(step, transformer, training)
        self.output = training

    def transform(self, signals: Signals) -> Signals:
        for step, transformer in self._fitted:
            _check_input(step, signals)
            signals = _apply(step, transformer, signals)
        return signals


def _title(step: steps.Step) -> str:
    return str(step.model_config.get("title"))


def _refuse(cause: str, signals: Signals, cells: Mask, remedy: str) -> InputError:
    names = listing(signals.names[index] for index in np.flatnonzero(cells.any(axis=0)))
    rows = name_rows(signals.rows[cells.any(axis=1)])
    return InputError(f"{cause} in {rows} (columns {names}). {remedy}", "preprocessing")


def _check_input(step: steps.Step, signals: Signals) -> None:
    values = signals.values
    if isinstance(step, steps.Log):
        if (undefined := values + step.offset <= 0).any():
            remedy = f"Give it an offset above {-np.nanmin(values) + 0.0:g}."
            raise _refuse("The logarithm meets zero or negative values", signals, undefined, remedy)
    elif not isinstance(step, steps.AxisRange | steps.Impute) and (gaps := np.isnan(values)).any():
        remedy = "Fill missing values earlier in the recipe."
        raise _refuse(f"{_title(step)} meets missing values", signals, gaps, remedy)
    if isinstance(step, steps.Snv | steps.Msc) and (flat := np.ptp(values, axis=1) == 0).any():
        raise InputError(
            f"{_title(step)} needs spectra that vary, but all values are equal in "
            f"{name_rows(signals.rows[flat])}.",
            "preprocessing",
        )


def _apply(step: steps.Step, transformer: Any, signals: Signals) -> Signals:
    # kNN imputation would otherwise take its distances a gigabyte at a time.
    with np.errstate(all="ignore"), config_context(working_memory=64):
        values = np.ascontiguousarray(transformer.transform(signals.values))
    if isinstance(step, steps.AxisRange) and signals.positions is not None:
        kept = in_range(step, signals.positions)
        names = [name for name, keep in zip(signals.names, kept, strict=True) if keep]
        return Signals(values, signals.rows, names, signals.positions[kept])
    if (broken := ~np.isfinite(values) & ~np.isnan(signals.values)).any():
        raise _refuse(f"{_title(step)} divides by zero", signals, broken, "Leave those rows out.")
    return replace(signals, values=values)


def complete_recipe(recipe: Sequence[steps.Step], signals: Signals) -> list[steps.Step]:
    """The recipe, checked against the signals, with median imputation added where it is needed."""
    kept = np.ones(len(signals.names), dtype=bool)
    n_leading_ranges = 0
    for index, step in enumerate(recipe):
        if isinstance(step, steps.AxisRange):
            in_range(step, None if signals.positions is None else signals.positions[kept])
            kept &= in_range(step, signals.positions)
            n_leading_ranges += index == n_leading_ranges
        else:
            _check_width(step, int(kept.sum()))
    recipe = list(recipe)
    has_gaps = np.isnan(signals.values).any(axis=0) & kept_features(
        recipe[:n_leading_ranges], signals
    )
    if has_gaps.any() and not any(isinstance(step, steps.Impute) for step in recipe):
        recipe.insert(n_leading_ranges, steps.Impute(step="impute", strategy="median"))
    _rehearse(recipe, signals)
    return recipe


def _rehearse(recipe: Sequence[steps.Step], signals: Signals) -> None:
    """Raise what the recipe would, cheaply enough for every keystroke in the dialog."""
    # Only these steps can fail on the values, or be placed too late; what follows need not run.
    fallible = (steps.Log, steps.Snv, steps.Msc, steps.Impute)
    last = max((i for i, step in enumerate(recipe) if isinstance(step, fallible)), default=-1)
    for step in recipe[: last + 1]:
        if isinstance(step, steps.Impute):
            step = steps.Impute(step="impute", strategy="mean")
        elif isinstance(step, steps.Baseline):
            _check_input(step, signals)
            stride = 1 + signals.values.size // MOST_REHEARSED_VALUES
            signals = signals.take(np.arange(0, len(signals.rows), stride))
        signals = Recipe([step], signals).output


def kept_features(recipe: Sequence[steps.Step], signals: Signals) -> Mask:
    """Which features are left after the recipe's axis ranges."""
    ranges = [in_range(s, signals.positions) for s in recipe if isinstance(s, steps.AxisRange)]
    return np.asarray(np.logical_and.reduce([np.ones(len(signals.names), dtype=bool), *ranges]))


def _check_width(step: steps.Step, n_features: int) -> None:
    needed = 1 if isinstance(step, steps.Log | steps.Impute) else 3
    if isinstance(step, steps.Baseline):
        needed = step.order + 2 if step.method == "polynomial" else 5
    if isinstance(step, steps.SavitzkyGolay):
        needed = step.window_length
        if step.window_length % 2 == 0 or not step.deriv <= step.polyorder < step.window_length:
            raise InputError(
                "Savitzky-Golay needs an odd window, wider than the polynomial order, and an "
                f"order of at least the derivative; here the window is {step.window_length}, "
                f"the order {step.polyorder} and the derivative {step.deriv}.",
                "preprocessing",
            )
    if n_features < needed:
        raise InputError(
            f"{_title(step)} needs at least {needed} features here, but gets {n_features}.",
            "preprocessing",
        )
