"""k nearest neighbours. Who the neighbours are needs no labels, so a labelling is a look-up."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.neighbours import LISTED, has_shortlists, nearest, neighbours
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats
from aliquot.chemometrics.methods.base import (
    Answers,
    Cost,
    Description,
    Grids,
    Method,
    Model,
    Output,
    Parameter,
    Parameters,
    Settings,
    Shape,
    integers,
)
from aliquot.chemometrics.schemas.request import Scaling


class NeighbourModel(Model):
    def __init__(self, labels: Labels, counts: list[int]) -> None:
        self._labels, self._counts = labels, counts

    def predict(self, queries: Queries) -> Iterator[Output]:
        labels, found = self._labels, queries.once(neighbours, max(self._counts))
        n_folds, _, n_test = found.shape
        votes = np.zeros((n_folds, n_test, labels.n_labellings, labels.n_classes))
        # Row by row, so that one look-up copies a neighbour's class under every labelling.
        by_row = labels.values.swapaxes(1, 2)
        pool = np.arange(n_folds)[:, None] % len(by_row)
        cells = np.arange(0, votes.size, labels.n_classes).reshape(votes.shape[:-1])
        outputs = {}
        for rank in range(max(self._counts)):
            rows = found[:, rank]
            votes.reshape(-1)[cells + by_row[pool, rows]] += (rows >= 0)[..., None]
            if rank + 1 in self._counts:
                verdicts = votes.argmax(axis=-1).swapaxes(1, 2)
                outputs[rank + 1] = Output(votes.transpose(0, 2, 3, 1) / (rank + 1), verdicts)
        return (outputs[count] for count in self._counts)

    def save(self, description: Description) -> Saved:
        return {"labels": self._labels.values[0, 0], "n_classes": np.array(self._labels.n_classes)}


class Knn(Method):
    name = "knn"
    label = "kNN"
    help = "k nearest neighbours: each row takes the class of the most similar training rows."
    sentence = "k nearest neighbours (kNN), by Euclidean distance"
    task = "classification"
    score_kind = "votes"
    needs_training_rows = True
    parameters = (
        Parameter(
            name="n_neighbors",
            label="Neighbours",
            help="How many training rows vote.",
            kind="integer",
            minimum=1,
            maximum=500,
            tunable=True,
            larger_is_simpler=True,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        # With more than twice its rows voting, the smallest class could never win.
        counts = [k for k in (21, 15, 11, 9, 7, 5, 3) if k < 2 * shape.smallest_class]
        return {"n_neighbors": [*(counts or [3]), 1]}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_neighbors": shape.n_rows}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        return NeighbourModel(labels, integers(path, "n_neighbors"))

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return KNeighborsClassifier(**params)

    def evaluate(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        count, votes = int(params["n_neighbors"]), np.zeros((len(rows), saved["n_classes"]))
        labels = saved["labels"][nearest(saved["training"], rows, count)]
        np.add.at(votes, (np.arange(len(rows))[:, None], labels), 1)
        return votes / count, None

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        most = max(integers(path, "n_neighbors"))
        per_query = shape.n_rows * (1e-9 + 4e-11 * shape.n_features)
        if has_shortlists(shape.n_rows, most):
            # Tuning asks for each row about nine times, and finds its list once.
            listing = per_query / 6 if len(path) > 1 and shape.keeps_pool else per_query
            per_query = listing + LISTED * (4e-8 + 1e-9 * shape.n_features)
        search = 4e-9 * shape.n_rows * shape.n_features + shape.n_test * per_query
        votes = 8e-9 * most + 1e-8 * len(path) * shape.n_classes
        return Cost(1e-4 + search, shape.n_test * votes)
