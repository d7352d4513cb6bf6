"""Cutting an analysis into parts. The cut depends on the table and the request alone."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

import numpy as np

from aliquot.chemometrics.arrays import Indices, first_of, members_of
from aliquot.chemometrics.data.splitting import INNER_FOLDS, count_placements
from aliquot.chemometrics.methods.base import Cost, Method
from aliquot.chemometrics.planning.costs import final_seconds, fold_cost, recipe_seconds
from aliquot.chemometrics.planning.variants import variants
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.study import Study

FINAL, OBSERVED, PERMUTED = "final", "observed", "permuted"

QUICK_SECONDS = 0.12
SHORTEST_PART, LONGEST_PART = 0.4, 2.0
USUAL_PARTS, MOST_PARTS = 16, 4000
SHUFFLING_SECONDS = 1e-7
"""Per row and permutation."""
SPLITTING_SECONDS = 3e-4
"""Per fold, for a permutation that needs folds of its own."""
PLACEMENT_SECONDS = 4e-5
NEGLIGIBLE = 0.05


@dataclass(frozen=True)
class Work:
    run: str
    """The final model, the real labels, the permutations, or a variant's name."""
    folds: range
    permutations: range
    seconds: float


@dataclass(frozen=True)
class Run:
    name: str
    n_folds: int
    n_labellings: int
    cost: Cost
    n_fits: int
    """Per fold and labelling."""
    searches: Indices | None = None

    def seconds(self, n_folds: int, n_labellings: int) -> float:
        prepare = self.cost.prepare if self.n_labellings > 1 else self.cost.prepare_alone
        return n_folds * (prepare + n_labellings * self.cost.per_labelling)

    def blocks(self, longest: float) -> list[range]:
        """As few as fit a part fold by fold, since a fold's preparation serves a whole block."""
        share = max(longest, 4 * self.seconds(1, 0))
        # A labelling with folds of its own is split again in each part that it lies in. Blocks of a
        # quarter of a part, over all folds, seldom lie in two. So too with work that folds share.
        together = (
            1 if self.cost.prepare > NEGLIGIBLE * self.cost.per_labelling else 4 * self.n_folds
        )
        count = min(self.n_labellings, ceil(self.seconds(together, self.n_labellings) / share))
        edges = [self.n_labellings * index // count for index in range(count + 1)]
        return [range(start, stop) for start, stop in pairwise(edges)]


def _fits_per_fold(study: Study, is_final: bool = False) -> int:
    share = 1 if is_final else study.searches_per_fold
    return 1 + round(INNER_FOLDS * len(study.candidates) * study.is_tuned * share)


def _fold_run(name: str, study: Study, n_labellings: int, cost: Cost) -> Run:
    n_folds = len(study.splits)
    return Run(
        name, n_folds, n_labellings, cost, _fits_per_fold(study), study.search_of(range(n_folds))
    )


def permutation_run(method: Method, study: Study, n_permutations: int) -> Run:
    cost = fold_cost(method, study)
    cost = replace(cost, per_labelling=cost.per_labelling + SHUFFLING_SECONDS * study.shape.n_test)
    if study.once(design_shuffle).splits_again:
        search = PLACEMENT_SECONDS * count_placements(study.data, study.request) / len(study.splits)
        cost = Cost(0, search + SPLITTING_SECONDS + cost.prepare_alone + cost.per_labelling)
    return _fold_run(PERMUTED, study, n_permutations, cost)


def runs(study: Study, method: Method) -> list[Run]:
    others = {
        name: each for name, each in study.once(variants, method).items() if each is not study
    }
    found = [Run(FINAL, 1, 1, Cost(final_seconds(method, study), 0), _fits_per_fold(study, True))]
    found += [
        _fold_run(name, each, 1, fold_cost(method, each))
        for name, each in {OBSERVED: study, **others}.items()
        if each.splits
    ]
    if study.request.n_permutations:
        found.append(permutation_run(method, study, study.request.n_permutations))
    return found


def count_models(method: Method, study: Study) -> int:
    return sum(run.n_folds * run.n_labellings * run.n_fits for run in study.once(runs, method))


def estimate_seconds(method: Method, study: Study) -> float:
    materials = dict.fromkeys([study.material, *(arm.study.material for arm in study.arms)])
    once = sum(recipe_seconds(each.recipe, len(study.data), each.n_features) for each in materials)
    return once + sum(
        run.seconds(run.n_folds, run.n_labellings) for run in study.once(runs, method)
    )


def permutes_apart(study: Study, method: Method) -> bool:
    """Permutations that take a while get parts of their own, so that the answer need not wait."""
    last = study.once(runs, method)[-1]
    return last.name == PERMUTED and last.seconds(last.n_folds, last.n_labellings) > SHORTEST_PART


def plan_parts(study: Study, method: Method) -> list[list[Work]]:
    all_runs = study.once(runs, method)
    if permutes_apart(study, method):  # The first parts are then those of no permutations at all.
        return _cut(all_runs[:-1]) + _cut(all_runs[-1:])
    return _cut(all_runs)


def _cut(all_runs: list[Run]) -> list[list[Work]]:
    """Lays all folds end to end, and cuts them into an even number of equal parts."""
    total = sum(run.seconds(run.n_folds, run.n_labellings) for run in all_runs)
    longest = max(min(total / USUAL_PARTS, LONGEST_PART), SHORTEST_PART, total / MOST_PARTS)
    length = total / (1 if total <= QUICK_SECONDS else 2 * ceil(total / longest / 2))
    parts: dict[int, list[Work]] = defaultdict(list)
    start = 0.0
    for run in all_runs:
        for block in run.blocks(length * (1 + 1e-9)):
            each = run.seconds(1, len(block))
            part_of_fold = ((start + each * (np.arange(run.n_folds) + 0.5)) / length).astype(
                np.intp
            )
            if run.searches is not None:  # Folds that share a search stay in one part.
                part_of_fold = part_of_fold[first_of(run.searches)]
            for folds in members_of(part_of_fold):
                work = Work(run.name, range(folds[0], folds[-1] + 1), block, each * len(folds))
                parts[int(part_of_fold[folds[0]])].append(work)
            start += each * run.n_folds
    return list(parts.values())
