"""From a request for `auto` to a study with a branch for each recipe, cut to fit the table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aliquot.chemometrics.data.columns import looks_measured, suited_task
from aliquot.chemometrics.data.splitting import outer_splits
from aliquot.chemometrics.methods.auto import AUTO, SEARCHABLE, Auto
from aliquot.chemometrics.methods.base import Shape
from aliquot.chemometrics.planning.costs import search_cost
from aliquot.chemometrics.planning.rehearsal import rehearse_folds
from aliquot.chemometrics.planning.search.names import name_recipes
from aliquot.chemometrics.planning.search.space import families, usual_methods, usual_recipes
from aliquot.chemometrics.preprocessing.log import Log
from aliquot.chemometrics.preprocessing.recipe import Recipe, complete_recipe, kept_features
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.caveats import PICKED, Notice, note, warn
from aliquot.chemometrics.schemas.dialog import SearchOffer
from aliquot.chemometrics.schemas.request import AnalysisRequest, Scaling
from aliquot.chemometrics.schemas.search import Search, SearchRecipe
from aliquot.chemometrics.validation.study import Branch, Material, Study, make_candidates
from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables.table import Table

QUICK_SECONDS = 21
"""Past this, folds share searches. That costs next to nothing in accuracy, so it comes first."""
LONGEST_SECONDS = 60
"""Past this, recipes are left out."""
WIDER = {"narrow": 1, "usual": 1, "wide": 3}
FEWEST_SEARCHES = 10
"""So that each sees nine samples in ten."""
FEWEST_RECIPES = 2


def settle_methods(table: Table, request: AnalysisRequest) -> Auto:
    """Writes the methods into the request, and refuses what a search cannot do."""
    search, label = request.search or Search(), request.label_column
    for field in ("feature_selection", "feature_curve"):
        if getattr(request, field):
            raise InputError(
                "“Find the best model” does not select features. Run it without, then open its "
                "winner in the dialog and select there.",
                field,
            )
    if label is None:
        raise InputError("Choose the column that the model should predict.", "label_column")
    names = search.methods
    if names is None:
        names = usual_methods(suited_task(table, label), table.axis is not None, table.n_rows)
    if unknown := [name for name in names if name not in SEARCHABLE]:
        message = f"A search cannot try {listing(unknown)}. Choose from {', '.join(SEARCHABLE)}."
        raise InputError(message, "search.methods")
    members = [method for name, method in SEARCHABLE.items() if name in names]
    if len({each.task for each in members}) != 1:
        message = "Choose at least one method, and all for classes or all for a quantity."
        raise InputError(message, "search.methods")
    request.search = search.model_copy(update={"methods": [each.name for each in members]})
    return Auto(members)


def search_offer(table: Table, request: AnalysisRequest) -> SearchOffer:
    label = request.label_column
    tasks = {AUTO.label_task(table, label)}
    if label in table.column_names and table.column(label).numbers is not None:
        tasks |= set() if looks_measured(table, label) else {"classification", "regression"}
    return SearchOffer(
        families=families(table.axis is not None),
        methods=[name for name, method in SEARCHABLE.items() if method.task in tasks],
    )


def lay_out_search(
    auto: Auto, study: Study, inner: Shape, signals: Signals, is_scaling_fixed: bool
) -> Study:
    """`signals` include the hold-out set. Writes the recipes that remain into the request."""
    request, search = study.request, study.request.search
    assert search is not None
    recipes = search.recipes
    if recipes is None:
        done, reaching = [*request.preprocessing], _reaching(study, signals)
        # What a step learns differs by fold, so nothing tells that its values stay positive.
        done += [Log(step="log")] * any(step.learns and not step.fills_gaps for step in done)
        recipes = usual_recipes(search, reaching, done, study.scaling, is_scaling_fixed)
    plan = Plan(auto, study, inner, search)
    for number, recipe in enumerate(recipes, 1):
        try:
            plan.add(
                recipe.model_copy(update={"scaling": recipe.scaling or study.scaling}), signals
            )
        except InputError as error:
            if search.recipes is not None:  # One of ours that does not suit is just left out.
                raise InputError(f"Recipe {number}: {error}", "search.recipes") from None
    # Simplest first: fewer steps, then the usual scaling, then the commoner.
    plan.kept.sort(key=lambda each: (len(each[0].preprocessing), each[0].scaling != study.scaling))
    recipes, n_searches = [recipe for recipe, _ in plan.kept], plan.n_searches()
    request.search = search.model_copy(
        update={
            "recipes": recipes,
            "n_cut": plan.n_cut,
            "n_searches": n_searches if n_searches > 1 else None,
        }
    )
    names = name_recipes(recipes, any(not step.fills_gaps for step in request.preprocessing))
    named = zip(names, plan.kept, strict=True)
    arms = [replace(arm, recipe=name) for name, (_, own) in named for arm in own]
    return replace(
        study,
        splits=outer_splits(study.data, request, study.data.y),
        arms=arms,
        candidates=[candidate for arm in arms for candidate in arm.named_candidates],
    )


class Plan:
    """Takes on recipes as long as there is time for them."""

    def __init__(self, auto: Auto, study: Study, inner: Shape, search: Search) -> None:
        self._auto, self._study, self._inner, self._search = auto, study, inner, search
        self._materials: dict[str, Material] = {}
        self._seconds = 0.0
        """Of one search."""
        self._fewest = min(search.n_searches or FEWEST_SEARCHES, study.n_folds)
        if study.request.cv_method == "time_series":  # Its folds have different pasts.
            self._fewest = study.n_folds
        self.kept: list[tuple[SearchRecipe, list[Branch]]] = []
        self.n_cut = search.n_cut

    def add(self, recipe: SearchRecipe, signals: Signals) -> None:
        study, search = self._study, self._search
        for step in recipe.preprocessing:
            if step.fills_gaps or step.chooses_features:
                raise InputError(
                    f"Gaps are dealt with before any recipe, so “{step.label}” belongs in the "
                    "request's own preprocessing."
                )
        steps = [*study.request.preprocessing, *recipe.preprocessing]
        # Trying the steps on a large table takes long, so the cost is judged without.
        draft = self._arms(Material(study.data, steps), recipe.scaling)
        cost = search_cost(replace(study, arms=draft))
        seconds = self._seconds + cost.prepare_alone + cost.per_labelling
        in_all = seconds * (1 + self._fewest * study.request.cv_repeats)
        may_cut = search.recipes is None and len(self.kept) >= FEWEST_RECIPES
        if may_cut and in_all > LONGEST_SECONDS * WIDER[search.breadth]:
            self.n_cut += 1
            return
        # Recipes that differ only in their scaling share their rows.
        if (key := repr(recipe.preprocessing)) not in self._materials:
            material = Material(study.data, complete_recipe(steps, signals), is_shared=True)
            rehearse_folds(study, material, is_tuned=True)
            self._materials[key] = material
        self.kept.append((recipe, self._arms(self._materials[key], recipe.scaling)))
        self._seconds = seconds

    def n_searches(self) -> int:
        if self._search.n_searches:
            return self._fewest
        affordable = QUICK_SECONDS * WIDER[self._search.breadth] / self._seconds - 1
        study = self._study
        return int(np.clip(affordable / study.request.cv_repeats, self._fewest, study.n_folds))

    def _arms(self, material: Material, scaling: Scaling | None) -> list[Branch]:
        study, units, arms = self._study, material.units(None), []
        shape = replace(study.shape, n_features=material.n_features)
        can_turn = scaling in ("center", "none") and not material.learned_steps
        can_turn &= bool(study.splits)  # A single search has too few fits for that to pay.
        for method in self._auto.members:
            own = {"method": method.name, "preprocessing": material.recipe, "scaling": scaling}
            request = study.request.model_copy(update=own | {"search": None})
            grids = method.search_grids(shape)
            candidates = make_candidates(method, grids, [None], self._inner, units)
            is_turned = method.ignores_turning and can_turn
            arm = Study(
                request, material, study.holdout, [], shape, grids, candidates, (), is_turned
            )
            arms.append(Branch(method, arm))
        return arms


def _reaching(study: Study, signals: Signals) -> Signals:
    """The values that the recipes start from, as far as they say which steps can run."""
    recipe = study.request.preprocessing
    if signals.positions is not None or all(
        step.fills_gaps or not step.changes_values for step in recipe
    ):
        return signals.narrow(kept_features(recipe, signals))
    return Recipe([step.stand_in() for step in recipe], signals).narrow_output


def search_notices(study: Study) -> Iterator[Notice]:
    request = study.request
    if request.picked_from:
        source = f"a search of {count(request.picked_from, 'candidate')} on the same samples"
        if request.search is None:
            message = (
                f"This model was picked from {source}, so its own score flatters it. "
                "Report the score of the search."
            )
        else:
            message = (
                f"Preprocessing starts from a model that was picked from {source}, which flatters "
                "this search. Change and rerun that search instead, or remove the steps that it "
                "picked and let the scaling vary."
            )
        if parts := request.picked_parts:
            message += f" Kept from that pick: {', '.join(parts)}."
        yield warn("picked_by_search", "method", message, PICKED)
    if (search := request.search) is None:
        return
    if search.n_cut:
        n_recipes = len(search.recipes or ())
        yield note(
            "search_cut",
            "search",
            f"This table is large, so the search is cut to {n_recipes} of its "
            f"{n_recipes + search.n_cut} recipes: the commonest and the quickest.",
        )
    if study.n_searches < study.n_folds:
        yield note(
            "search_shared",
            "search",
            f"To save time, the {study.n_folds:,} folds share {study.n_searches:,} searches. A "
            "search sees no test row of any fold that uses it, so the score stays honest.",
        )
