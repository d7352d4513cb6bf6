"""Several methods as one, which share each fold's preparation. The path says whose turn it is."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TypeVar

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.arrays import Estimator
from aliquot.chemometrics.data.columns import suited_task
from aliquot.chemometrics.methods.base import (
    Cost,
    Method,
    Model,
    Output,
    Parameters,
    Settings,
    Shape,
)
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.request import AnalysisRequest, Scaling, Task
from aliquot.tables.table import Table

Item = TypeVar("Item")

SEARCHABLE = {
    name: method
    for name, method in METHODS.items()
    if method.task != "exploration" and method.is_compared and method.accepted_from is None
}
"""In the order in which they win near ties."""


def own_settings(settings: dict[str, Item]) -> dict[str, Item]:
    """Without the names of the recipe and the method, which a search adds."""
    return {name: value for name, value in settings.items() if name not in ("recipe", "method")}


def _turns(path: Sequence[Settings]) -> Iterator[tuple[Method, list[Settings]]]:
    for name, own in groupby(path, key=lambda settings: str(settings["method"])):
        yield METHODS[name], [own_settings(settings) for settings in own]


class Models(Model):
    def __init__(self, models: list[Model]) -> None:
        self._models = models

    def predict(self, queries: Queries) -> Iterator[Output]:
        for model in self._models:
            yield from model.predict(queries)


class Auto(Method):
    name = "auto"
    label = "Find the best model"
    help = "Tries many recipes and methods, and scores the whole search on unseen samples."
    question = "Classes or a quantity"
    task: Task = "classification"
    parameters = ()

    def __init__(self, members: Sequence[Method] = ()) -> None:
        self.members = members
        if members:
            self.task = members[0].task
            self.arrays_per_fit = max(each.arrays_per_fit for each in members)
            self.finest_range = max(each.finest_range for each in members)

    def label_task(self, table: Table, label: str | None) -> Task:
        return self.task if self.members or label is None else suited_task(table, label)

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return Models([method.fit(stack, labels, own, seed) for method, own in _turns(path)])

    def needs_basis(self, pool: Pool, scaling: Scaling, n_labellings: int) -> bool:
        return any(each.needs_basis(pool, scaling, n_labellings) for each in self.members)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        costs = [method.cost(shape, own) for method, own in _turns(path)]
        return Cost(
            prepare=max(each.prepare for each in costs),
            per_labelling=sum(each.per_labelling for each in costs),
            alone=sum(each.prepare_alone for each in costs),
        )

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        raise NotImplementedError("Each fold has the reference of the method that it chose.")


AUTO = Auto()


def method_of(request: AnalysisRequest) -> Method:
    """Of a resolved request."""
    if request.search is None:
        return METHODS[request.method]
    return _team(*request.search.methods or ())


@cache
def _team(*names: str) -> Auto:
    """Always the same object, since studies keep their work by method."""
    return Auto([METHODS[name] for name in names])
