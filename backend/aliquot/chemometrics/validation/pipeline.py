"""Everything that is learned from a training fold: preprocessing, selection, then the method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels, Replicates
from aliquot.chemometrics.algebra.selected import SelectedLabels, SelectedStack
from aliquot.chemometrics.algebra.stack import FoldStack, Pool, Queries
from aliquot.chemometrics.arrays import Indices, Targets
from aliquot.chemometrics.data.splitting import Split, all_rows
from aliquot.chemometrics.methods.base import Method, Model, Output
from aliquot.chemometrics.preprocessing.recipe import Recipe
from aliquot.chemometrics.selection.base import Chosen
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
    recipe = material.learned_on(split)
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
    labellings: Indices | None = None
    """Those of the batch that it serves. Sensors of unequal size need several stages."""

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
        chosen: Sequence[Chosen] = (),
    ) -> None:
        """`chosen` takes the place of the selector: features for each `k` of the candidates."""
        stack, seed = training.stack, study.request.random_state
        labels = training.labels(study, labellings, n_in_all)
        labels = replace(labels, groups=method.groups(study.data)[training.rows])
        self.chosen = chosen
        self.stages: list[list[Stage]] = []
        self._nested: Model | None = None
        if study.request.feature_selection is None:
            path = [candidate.settings for candidate in candidates]
            self.stages.append([Stage(method.fit(stack, labels, path, seed), stack)])
            return
        self.chosen = chosen or _choose(study, training, labels, labellings, _sizes(candidates))
        orders = [each.order for each in self.chosen if each.order is not None]
        if orders and fits_sizes_at_once(method, study, candidates):
            widths = [order.shape[1] for order in orders]
            self._nested = method.fit_nested(stack, labels, orders[-1], widths)
            if self._nested is not None:
                return
        all_labels = SelectedLabels.of(stack, labels)
        by_size = groupby(candidates, key=lambda candidate: candidate.k)
        for (_, same_k), features in zip(by_size, self.chosen, strict=True):
            path, stages = [candidate.settings for candidate in same_k], []
            for team, columns in features.by_width():
                narrowed = SelectedStack(stack, columns)
                own = all_labels if len(team) == len(labellings) else all_labels.take(team)
                stages.append(Stage(method.fit(narrowed, own, path, seed), narrowed, columns, team))
            self.stages.append(stages)

    @property
    def ranking(self) -> Indices | None:
        """The features that the first labelling selects for the last candidate, best first."""
        return self.chosen[-1].ranking if self.chosen else None

    def predict(self, queries: Queries) -> Iterator[Output]:
        """An output per candidate."""
        if self._nested is not None:
            yield from self._nested.predict(queries)
        for stages in self.stages:
            for outputs in zip(*(stage.predict(queries) for stage in stages), strict=True):
                yield _join(stages, outputs) if stages[1:] else outputs[0]


def fits_sizes_at_once(method: Method, study: Study, candidates: Sequence[Candidate]) -> bool:
    """Whether the candidates differ only in how far down one list of features they go."""
    return (
        study.selector is not None
        and study.selector.keeps_exactly_k
        and 1 < len(candidates) == len(_sizes(candidates))
        and method.nests([candidate.settings for candidate in candidates], study.most_selected)
        and bool(study.context.units.members[1].all())
    )


def _join(stages: list[Stage], outputs: Sequence[Output]) -> Output:
    order = np.argsort(np.concatenate([s.labellings for s in stages if s.labellings is not None]))
    scores = np.concatenate([each.scores for each in outputs], axis=1)[:, order]
    if all(each.verdicts is None for each in outputs):
        return Output(scores)
    return Output(scores, np.concatenate([each.predicted for each in outputs], axis=1)[:, order])


def _sizes(candidates: Sequence[Candidate]) -> list[int]:
    return sorted({candidate.k or 0 for candidate in candidates})


def _choose(
    study: Study, training: Training, labels: Labels, labellings: Targets, sizes: list[int]
) -> list[Chosen]:
    assert study.selector is not None and study.request.feature_selection is not None
    if study.request.feature_selection.scope == "all_rows":
        if np.array_equal(labellings, study.data.y[None]):
            return [study.once(choose_on_all_rows)[k] for k in sizes]
        training = study.once(_train_on_all_rows)
        labels = training.labels(study, labellings, labels.n_in_all)
    return _select(study, training, labels, sizes)


def _select(study: Study, training: Training, labels: Labels, sizes: list[int]) -> list[Chosen]:
    assert study.selector is not None
    if study.selector.holds_rows_out:
        labels = replace(labels, groups=study.independent[training.rows])
    return study.selector.choose(training.stack, labels, sizes, study.context)


def _train_on_all_rows(study: Study) -> Training:
    return train_alone(study, all_rows(len(study.data)))


def choose_on_all_rows(study: Study) -> dict[int, Chosen]:
    whole, sizes = study.once(_train_on_all_rows), _sizes(study.candidates)
    labels = whole.labels(study, study.data.y[None], 1)
    return dict(zip(sizes, _select(study, whole, labels, sizes), strict=True))
