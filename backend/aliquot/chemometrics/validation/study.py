"""A valid request, laid out for computing: its rows, its folds and the models to try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from weakref import WeakKeyDictionary

import numpy as np

from aliquot.chemometrics.algebra.stack import Pool
from aliquot.chemometrics.algebra.turned import turned
from aliquot.chemometrics.arrays import Indices, count_distinct, linked
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import Split
from aliquot.chemometrics.memo import Memo
from aliquot.chemometrics.methods.auto import Auto
from aliquot.chemometrics.methods.base import Grids, Method, Offer, Settings, Shape
from aliquot.chemometrics.preprocessing.recipe import (
    NO_ROWS,
    Recipe,
    count_row_steps,
    kept_features,
)
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest, FeatureSelection, Scaling
from aliquot.chemometrics.schemas.search import SearchResult
from aliquot.chemometrics.selection.base import Context, Selector
from aliquot.chemometrics.selection.registry import find_selector
from aliquot.chemometrics.selection.units import Units

USUAL_ARMS = 60
MOST_KEPT_CELLS = 20_000_000
SMALL_TABLE_CELLS = 20_000
FEWEST_GROUPS = 4
"""With fewer, a tuning fold may have only one to train on, and so none to hold out."""


@dataclass(frozen=True)
class Candidate:
    k: int | None
    """How many features, sensors or intervals are selected, if any are."""
    settings: Settings


class Material:
    """The development rows, and the work on them that no fold or label can change."""

    def __init__(self, data: Dataset, recipe: Sequence[AnyStep], is_shared: bool = False) -> None:
        """If it `is_shared`, several methods or scalings will ask for the same folds."""
        self.data, self.recipe = data, list(recipe)
        self._keeps_folds = is_shared and data.X.size <= SMALL_TABLE_CELLS
        self._folds: WeakKeyDictionary[Split, Recipe] = WeakKeyDictionary()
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

    def learned_on(self, split: Split) -> Recipe:
        """The learned steps, fitted on a fold. On a small table that outlasts the method's fit."""
        if (recipe := self._folds.get(split)) is None:
            signals = self.row_recipe.output
            training = signals.take(split.train) if len(split.left_out) else signals
            recipe = Recipe(self.learned_steps, training)
            if self._keeps_folds and self.learned_steps:
                self._folds[split] = recipe
        return recipe

    @cached_property
    def processed(self) -> Signals:
        """After the whole recipe, learned from all rows: only for a method with no folds."""
        return Recipe(self.learned_steps, self.row_recipe.output).output

    @cached_property
    def pool(self) -> Pool:
        """Serves all folds, provided that there are no learned steps."""
        return Pool(self.row_recipe.output.values[None])

    def forget(self) -> None:
        """Frees its copies of the table, which are made again when they are needed."""
        for name in ("row_recipe", "processed", "pool"):
            vars(self).pop(name, None)


@dataclass(frozen=True, eq=False)
class Branch:
    """A part of a search: one recipe, with one method or with several that share their folds."""

    method: Method
    study: "Study"
    """Its folds are those of the search."""
    recipe: str = ""

    @property
    def named_candidates(self) -> list[Candidate]:
        names: Settings = {"recipe": self.recipe, "method": self.method.name}
        return [Candidate(None, names | each.settings) for each in self.study.candidates]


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
    arms: Sequence[Branch] = ()
    """Of a search: each recipe with each method. `candidates` are all of theirs, in turn."""
    is_turned: bool = False
    """Its folds are cut from the pool on its principal axes."""

    @property
    def data(self) -> Dataset:
        return self.material.data

    @property
    def scaling(self) -> Scaling:
        assert self.request.scaling is not None
        return self.request.scaling

    @property
    def pool(self) -> Pool:
        return self.material.pool.once(turned) if self.is_turned else self.material.pool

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

    @cached_property
    def arm_starts(self) -> Indices:
        """Where each arm's candidates start, and where the last arm's end."""
        return np.cumsum([0, *(len(arm.study.candidates) for arm in self.arms)])

    def arm_of(self, index: int) -> tuple[Branch, Candidate]:
        """A candidate's arm, and the candidate as that knows it."""
        place = int(np.searchsorted(self.arm_starts, index, side="right")) - 1
        arm = self.arms[place]
        return arm, arm.study.candidates[index - self.arm_starts[place]]

    def arm_named(self, recipe: object, method: object) -> Branch:
        return next(arm for arm in self.arms if (arm.recipe, arm.method.name) == (recipe, method))

    def final_of(self, search: SearchResult | None) -> "Study":
        """That of the final model. Where a search chose it, with the folds of the search."""
        if search is None:
            return self
        winner = search.candidates[0]
        return replace(self.arm_named(winner.recipe, winner.method).study, splits=self.splits)

    @cached_property
    def teams(self) -> list[Branch]:
        """The arms in turn, with neighbours joined that can share their folds."""

        def kind(arm: Branch) -> object:
            return (arm.study.material, arm.study.scaling) if arm.method.ignores_turning else arm

        teams = []
        for _, alike in groupby(self.arms, key=kind):
            first, *others = arms = list(alike)
            own = first.study
            if others:
                own = replace(own, candidates=[c for arm in arms for c in arm.named_candidates])
            teams.append(Branch(Auto([a.method for a in arms]) if others else first.method, own))
        return teams

    @property
    def is_large(self) -> bool:
        return self.data.X.size * max(len(self.arms), USUAL_ARMS) > MOST_KEPT_CELLS

    def release(self, branch: Branch) -> None:
        """Called after work on a branch. Memory may have no room for every recipe's rows."""
        if self.is_large:
            branch.study.material.forget()

    @property
    def n_searches(self) -> int:
        """Per repeat: how many times candidates are chosen among."""
        search = self.request.search
        return min((search and search.n_searches) or self.n_folds, self.n_folds)

    @property
    def searches_per_fold(self) -> float:
        return self.n_searches / self.n_folds if self.splits else 1

    def search_of(self, folds: range) -> Indices:
        """A code for each fold, which it shares with the neighbours that use the same search."""
        return np.asarray(folds, dtype=np.intp) * self.n_searches // (self.n_folds or 1)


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
