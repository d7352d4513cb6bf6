"""A valid request, laid out for computing: its rows, its folds and the models to try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from aliquot.chemometrics.algebra.stack import Pool
from aliquot.chemometrics.arrays import Indices, count_distinct, linked
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import Split
from aliquot.chemometrics.memo import Memo
from aliquot.chemometrics.methods.base import Grids, Offer, Settings, Shape
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.recipe import (
    NO_ROWS,
    Recipe,
    count_row_steps,
    kept_features,
)
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest, FeatureSelection, Scaling
from aliquot.chemometrics.selection.base import Context, Selector
from aliquot.chemometrics.selection.registry import find_selector
from aliquot.chemometrics.selection.units import Units

FEWEST_GROUPS = 4
"""With fewer, a tuning fold may have only one to train on, and so none to hold out."""


@dataclass(frozen=True)
class Candidate:
    k: int | None
    """How many features, sensors or intervals are selected, if any are."""
    settings: Settings


class Material:
    """The development rows, and the work on them that no fold or label can change."""

    def __init__(self, data: Dataset, recipe: Sequence[Step]) -> None:
        self.data = data
        n_row_steps = count_row_steps(recipe)
        self._row_steps, self.learned_steps = recipe[:n_row_steps], recipe[n_row_steps:]
        self.features = data.signals.take(NO_ROWS).narrow(kept_features(recipe, data.signals))
        """The names and positions that the recipe leaves."""
        self.n_features = len(self.features.names)

    @cached_property
    def sensors(self) -> Units:
        sensor_of = dict(zip(self.data.feature_names, self.data.sensors, strict=True))
        return Units.sensors([sensor_of[name] for name in self.features.names])

    def units(self, selection: FeatureSelection | None) -> Units:
        """What a selection keeps or drops as one, and so what its `k` counts."""
        if selection is None:
            return Units.single(self.features.names)
        selector = find_selector(selection.method)
        if selection.by_sensor and not self.sensors.are_single:
            return self.sensors
        return selector.units(self.features, selection.n_intervals)

    @cached_property
    def row_recipe(self) -> Recipe:
        return Recipe(self._row_steps, self.data.signals)

    @cached_property
    def processed(self) -> Signals:
        """After the whole recipe, learned from all rows: only for a method with no folds."""
        return Recipe(self.learned_steps, self.row_recipe.output).output

    @cached_property
    def pool(self) -> Pool:
        """Serves all folds, provided that there are no learned steps."""
        return Pool(self.row_recipe.output.values[None])


@dataclass(frozen=True, eq=False)
class Study(Memo):
    request: AnalysisRequest
    material: Material
    holdout: Dataset | None
    splits: list[Split]
    shape: Shape
    grids: Grids
    candidates: list[Candidate]
    """Simplest first. With more than one, an inner loop chooses."""

    @property
    def data(self) -> Dataset:
        return self.material.data

    @property
    def scaling(self) -> Scaling:
        assert self.request.scaling is not None
        return self.request.scaling

    @property
    def selector(self) -> Selector | None:
        selection = self.request.feature_selection
        return None if selection is None else find_selector(selection.method)

    @cached_property
    def context(self) -> Context:
        units = self.material.units(self.request.feature_selection)
        return Context(
            self.material.features, self.shape.n_classes, self.request.random_state, units
        )

    @property
    def most_selected(self) -> int:
        """How many features a fold may choose."""
        if (k := self.candidates[-1].k) is None or self.selector is None:
            return 0
        is_exact = self.selector.keeps_exactly_k
        return self.context.units.most_features(k) if is_exact else self.material.n_features

    @cached_property
    def independent(self) -> Indices:
        """A code per row that a sample's replicates share, and its group if groups are enough."""
        data = self.data
        if data.each_class_is_one_sample:
            return data.groups if self.request.group_column else np.arange(len(data))
        joined = linked(data.twins, data.groups)
        return joined if count_distinct(joined) >= FEWEST_GROUPS else data.twins

    @property
    def n_folds(self) -> int:
        """Per repeat."""
        return len(self.splits) // self.request.cv_repeats

    @cached_property
    def fold_of_row(self) -> Indices:
        """The fold that tests each row in the first repeat, or -1 if none does."""
        folds = np.full(len(self.data), -1)
        for fold, split in enumerate(self.splits[: self.n_folds]):
            folds[split.test] = fold
        return folds

    @property
    def is_tuned(self) -> bool:
        return len(self.candidates) > 1


def make_candidates(
    method: Offer, grids: Grids, sizes: Sequence[int | None], shape: Shape, units: Units
) -> list[Candidate]:
    """Every combination, each held to what its number of features supports."""
    candidates: list[Candidate] = []
    for k, values in product(sizes, product(*grids.values())):
        limits = method.limits(replace(shape, n_features=units.fewest_features(k or len(units))))
        settings: Settings = {
            name: min(value, limits.get(name, value)) if isinstance(value, int) else value
            for name, value in zip(grids, values, strict=True)
        }
        if Candidate(k, settings) not in candidates[-1:]:
            candidates.append(Candidate(k, settings))
    return candidates
