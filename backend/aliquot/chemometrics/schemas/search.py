"""A search over recipes and methods: what is asked, and what was found."""

from typing import Literal

from pydantic import Field, StrictFloat, StrictInt, StrictStr

from aliquot.chemometrics.preprocessing.base import Family
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.scaling import Scaling
from aliquot.schema import LongList, Schema

MAX_RECIPES = 200
MAX_STEPS = 12

Breadth = Literal["narrow", "usual", "wide"]


class SearchRecipe(Schema):
    preprocessing: list[AnyStep] = Field([], max_length=MAX_STEPS)
    """These follow the request's own steps."""
    scaling: Scaling | None = None
    """By default the request's."""


class Search(Schema):
    """What `auto` tries. Every recipe is tried with every method."""

    breadth: Breadth = "usual"
    vary: LongList[Family] | None = None
    """The kinds of step that recipes may hold. By default all that suit the table."""
    recipes: list[SearchRecipe] | None = Field(None, min_length=1, max_length=MAX_RECIPES)
    """In place of those that `breadth` and `vary` give."""
    methods: list[str] | None = Field(None, max_length=50)
    """By default those that are quick. They also say whether the label is a class or a quantity."""
    n_searches: int | None = Field(None, ge=2)
    """Per repeat. With fewer than there are folds, several folds share a search, which sees the
    test rows of none. By default each fold has its own, unless that takes too long."""
    n_cut: int = Field(0, ge=0)
    """Filled in: how many recipes were left out because the table is large."""


class SearchCandidate(Schema):
    """One recipe with one method. Its first four fields are those of a request for it."""

    method: str
    preprocessing: list[AnyStep]
    scaling: Scaling
    params: dict[str, StrictInt | StrictFloat | StrictStr | None]
    """Its best on all rows."""
    recipe: str
    """The steps and the scaling in a few words."""
    score: float | None
    """Balanced accuracy or RMSE in the search on all rows. It ranks, and estimates nothing."""
    n_wins: int
    """In how many training folds the search chose it."""


class SearchResult(Schema):
    metric: Literal["balanced_accuracy", "rmse"]
    candidates: list[SearchCandidate]
    """The final model, to which a near tie went if it is simpler; then the others, best first."""
    recipes: list[str]
    """Simplest first."""
    methods: list[str]
    n_settings: int
    """How many combinations of recipe, method and parameters were compared."""
    honest_score: float | None = None
    """Of the whole search, over all cross-validated rows."""
    winner_score: float | None = None
    """Of the winner alone on the same folds, as if it had been chosen beforehand."""
    flattery: float | None = None
    """By how much `winner_score` is the better."""
    summary: str = ""
