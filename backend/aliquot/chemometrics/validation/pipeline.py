"""Everything that is learned from a training fold: preprocessing, selection, then the method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels, Replicates
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.arrays import Floats, Indices, Targets
from aliquot.chemometrics.data.splitting import Split, all_rows
from aliquot.chemometrics.methods.base import Method, Model, Output
from aliquot.chemometrics.preprocessing.recipe import Recipe
from aliquot.chemometrics.selection.ranking import rank_features
from aliquot.chemometrics.validation.study import Candidate, Study


@dataclass(frozen=True, eq=False)
class Training:
    """Prepared folds, and which of the study's rows their pool holds."""

    stack: FoldStack
    rows: Indices | slice
    recipe: Recipe | None = None
    """The learned steps, for a fold with a pool of its own."""
    replicates: Replicates | None = None

    def labels(self, study: Study, labellings: Targets, n_in_all: int) -> Labels:
        values, groups = labellings[None, :, self.rows], study.data.groups[self.rows]
        return Labels(values, study.shape.n_classes, groups, n_in_all, self.replicates)


def train_alone(study: Study, split: Split) -> Training:
    """One fold on a pool of its training rows only."""
    material, rows = study.material, split.train
    signals = material.row_recipe.output
    recipe = Recipe(material.learned_steps, signals.take(rows) if len(split.left_out) else signals)
    is_shared_pool = not material.learned_steps and not len(split.left_out)
    pool = material.pool if is_shared_pool else Pool(recipe.output.values[None])
    return Training(FoldStack(pool, study.scaling), rows, recipe)


@dataclass(frozen=True)
class Stage:
    """The method's model on one choice of features."""

    model: Model
    stack: FoldStack
    columns: Indices | None = None
    """(B, k) The selected features. Each labelling is then a fold of `stack`."""

    def narrow(self, queries: Queries) -> Queries:
        if self.columns is None:
            return queries
        return Queries(self.stack, queries.values[0][:, self.columns].swapaxes(0, 1))

    def predict(self, queries: Queries) -> Iterator[Output]:
        for output in self.model.predict(self.narrow(queries)):
            if self.columns is None:
                yield output
            else:
                verdicts = None if output.verdicts is None else output.verdicts.swapaxes(0, 1)
                yield Output(output.scores.swapaxes(0, 1), verdicts)


class Pipeline:
    """Fits the candidates to a batch of labellings (B, all rows). With selection, F is 1."""

    def __init__(
        self,
        method: Method,
        study: Study,
        training: Training,
        labellings: Targets,
        candidates: Sequence[Candidate],
        n_in_all: int = 1,
    ) -> None:
        stack, seed = training.stack, study.request.random_state
        labels = training.labels(study, labellings, n_in_all)
        self.ranking: Indices | None = None
        self.stages: list[Stage] = []
        if study.request.feature_selection is None:
            path = [candidate.settings for candidate in candidates]
            self.stages.append(Stage(method.fit(stack, labels, path, seed), stack))
            return
        self.ranking = _rank(study, stack, labels, labellings, candidates[-1].k or 0)
        rows = stack.training_rows(0)
        own_labels = Labels(labels.values[0][:, None, rows], labels.n_classes, labels.groups[rows])
        for k, same_k in groupby(candidates, key=lambda candidate: candidate.k):
            columns = np.sort(self.ranking[:, :k], axis=1)
            narrowed = FoldStack(Pool(stack.once(_by_feature)[columns].mT), study.scaling)
            path = [candidate.settings for candidate in same_k]
            model = method.fit(narrowed, own_labels, path, seed)
            self.stages.append(Stage(model, narrowed, columns))

    def predict(self, queries: Queries) -> Iterator[Output]:
        """An output per candidate."""
        for stage in self.stages:
            yield from stage.predict(queries)


def _by_feature(stack: FoldStack) -> Floats:
    """(p, training rows) Laid out so that picking a feature is one copy."""
    return np.ascontiguousarray(stack.unscaled_matrix(0).T)


def _rank(
    study: Study, stack: FoldStack, labels: Labels, labellings: Targets, count: int
) -> Indices:
    selection, seed = study.request.feature_selection, study.request.random_state
    assert selection is not None
    if selection.scope == "inside_folds":
        return rank_features(selection.method, stack, labels, count, seed)
    whole = study.once(_train_on_all_rows)
    labels = whole.labels(study, labellings, labels.n_in_all)
    if np.array_equal(labellings, study.data.y[None]):
        return study.once(_rank_on_all_rows)[:, :count]
    return rank_features(selection.method, whole.stack, labels, count, seed)


def _train_on_all_rows(study: Study) -> Training:
    return train_alone(study, all_rows(len(study.data)))


def _rank_on_all_rows(study: Study) -> Indices:
    whole, request = study.once(_train_on_all_rows), study.request
    assert request.feature_selection is not None
    labels = whole.labels(study, study.data.y[None], 1)
    method, count = request.feature_selection.method, whole.stack.n_features
    return rank_features(method, whole.stack, labels, count, request.random_state)
