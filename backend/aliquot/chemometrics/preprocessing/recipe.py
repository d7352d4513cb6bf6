"""Running a list of steps without leaking, and checking it beforehand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import cast

import numpy as np
from sklearn import config_context

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Mask
from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.impute import MEDIANS
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.signals import Signals

MOST_REHEARSED_VALUES = 200_000
SLOW_SECONDS_PER_VALUE = 1e-7
NO_ROWS = np.empty(0, dtype=np.intp)


def count_row_steps(recipe: Sequence[Step]) -> int:
    """How many leading steps treat each row alone. The rest runs inside each fold."""
    return next((index for index, step in enumerate(recipe) if step.learns), len(recipe))


class Recipe:
    """Steps fitted on `training`. `output` holds those rows as processed."""

    def __init__(self, recipe: Sequence[Step], training: Signals) -> None:
        self._fitted: list[tuple[Step, Estimator]] = []
        self._recipe, given = recipe, training
        for step in recipe:
            transformer = step.transformer(training)
            self._fitted.append((step, transformer))
            try:
                training = _run(step, transformer, transformer.fit_transform, training)
            except np.linalg.LinAlgError:
                raise cannot_run(
                    f"{step.label} cannot be fitted: the mean spectrum is flat."
                ) from None
        self.narrow_output = training
        """Without the zeros that stand in for features which a step learned to drop."""
        self.output = widen(recipe, given, training)

    def transform(self, signals: Signals) -> Signals:
        given = signals
        for step, transformer in self._fitted:
            signals = _run(step, transformer, transformer.transform, signals)
        return widen(self._recipe, given, signals)

    def save(self) -> list[Saved]:
        return [step.save(transformer) for step, transformer in self._fitted]


def replay(step: Step, saved: Saved, signals: Signals) -> Signals:
    """Runs a step of a stored model."""
    if step.chooses_features:
        return signals.narrow(step.chosen(saved))
    return _apply(step, lambda _: step.apply(saved, signals), signals)


def replay_all(recipe: Sequence[Step], learned: Sequence[Saved], given: Signals) -> Floats:
    signals = given
    for step, saved in zip(recipe, learned, strict=True):
        signals = replay(step, saved, signals)
    return widen(recipe, given, signals).values


def widen(recipe: Sequence[Step], given: Signals, processed: Signals) -> Signals:
    """With zeros for the features that a step learned to drop. No step after it drops any."""
    if not any(step.chooses_features for step in recipe):
        return processed
    values, left = np.zeros(given.values.shape), set(processed.names)
    values[:, [name in left for name in given.names]] = processed.values
    return replace(given, values=values)


def _run(
    step: Step, transformer: Estimator, transform: Callable[[Floats], Floats], signals: Signals
) -> Signals:
    if step.chooses_features:
        transform(signals.values)
        return replay(step, step.save(transformer), signals)
    return _apply(step, transform, signals)


def _apply(step: Step, transform: Callable[[Floats], Floats], signals: Signals) -> Signals:
    step.check_values(signals)
    # kNN imputation would otherwise take its distances a gigabyte at a time.
    with np.errstate(all="ignore"), config_context(working_memory=64):
        values = np.ascontiguousarray(transform(signals.values))
    if (kept := step.keeps(signals)) is not None:
        signals = signals.narrow(kept)
    if step.changes_values and (broken := ~np.isfinite(values) & ~np.isnan(signals.values)).any():
        raise signals.refusal(f"{step.label} divides by zero", broken, "Leave those rows out.")
    return replace(signals, values=values)


def walk(recipe: Sequence[Step], signals: Signals) -> Iterator[tuple[Step, Signals]]:
    """Each step with the features that reach it, and no rows."""
    features = signals.take(NO_ROWS)
    for step in recipe:
        yield step, features
        if (kept := step.keeps(features)) is not None:
            features = features.narrow(kept)
        features = replace(features, quantity=step.quantity_after(features.quantity))


def kept_features(recipe: Sequence[Step], signals: Signals) -> Mask:
    """Which features are left after the recipe."""
    left = np.ones(len(signals.names), dtype=bool)
    for step, features in walk(recipe, signals):
        if (kept := step.keeps(features)) is not None:
            left[np.flatnonzero(left)] = kept
    return left


def needed_features(recipe: Sequence[Step], signals: Signals, selected: list[str]) -> list[str]:
    """Those that can change a prediction. A step that mixes features needs all that reach it."""
    mixing = next((index for index, step in enumerate(recipe) if step.mixes_features), None)
    if mixing is None:
        return selected
    return signals.take(NO_ROWS).narrow(kept_features(recipe[:mixing], signals)).names


def complete_recipe(
    given: Sequence[AnyStep], signals: Signals, keeps_gaps: bool = False
) -> list[AnyStep]:
    """The recipe, checked against the signals, with median imputation added where it is needed."""
    recipe = [cast(AnyStep, step.settled(features)) for step, features in walk(given, signals)]
    for index, (step, features) in enumerate(walk(recipe, signals)):
        step.check_features(features)
        step.check_place([*recipe[:index]], [*recipe[index + 1 :]])
    cuts = list(takewhile(lambda step: not step.changes_values, recipe))
    has_gaps = np.isnan(signals.values).any(axis=0) & kept_features(cuts, signals)
    needs_filling = not keeps_gaps or any(step.mixes_features for step in recipe)
    if needs_filling and has_gaps.any() and not any(step.fills_gaps for step in recipe):
        recipe.insert(len(cuts), MEDIANS)
    _rehearse(recipe, signals)
    return recipe


def _rehearse(recipe: Sequence[Step], signals: Signals) -> None:
    """Raise what the recipe would, cheaply enough for every keystroke in the dialog."""
    last = max((index for index, step in enumerate(recipe) if step.can_fail), default=-1)
    for step in (step.stand_in() for step in recipe[: last + 1]):
        if step.seconds(*signals.values.shape) > SLOW_SECONDS_PER_VALUE * signals.values.size:
            step.check_values(signals)
            stride = 1 + signals.values.size // MOST_REHEARSED_VALUES
            signals = signals.take(np.arange(0, len(signals.rows), stride))
        signals = Recipe([step], _flattest(signals) if step.fills_gaps else signals).narrow_output


def _flattest(signals: Signals) -> Signals:
    """As some fold may fill them: a row of one value gets it wherever another row has it too."""
    low, high = np.fmin.reduce(signals.values, axis=1), np.fmax.reduce(signals.values, axis=1)
    values = signals.values.copy() if (low == high).any() else signals.values
    for row in np.flatnonzero(low == high):
        gaps = np.flatnonzero(np.isnan(values[row]))
        values[row, gaps[(signals.values[:, gaps] == low[row]).any(axis=0)]] = low[row]
    return replace(signals, values=values)
