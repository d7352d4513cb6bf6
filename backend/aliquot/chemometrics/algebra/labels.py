"""The labels that go with a stack of folds: the real ones, or a batch of permutations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats, Indices, Targets
from aliquot.chemometrics.memo import Memo


class Replicates:
    """Rows that carry one label under every labelling, so that they can be summed beforehand."""

    def __init__(self, samples: Indices) -> None:
        codes, self.first_rows = np.unique(samples, return_index=True)
        self.membership = (samples == codes[:, None]).astype(float)[None]
        """(1, samples, n)"""


@dataclass(frozen=True, eq=False)
class Labels(Memo):
    values: Targets
    """(F or 1, B, n) A class code or quantity for each row of the stack's pool."""
    n_classes: int
    """0 for a quantity."""
    groups: Indices
    """(n,) For a method that holds rows out by itself."""
    n_in_all: int = 1
    """How many labellings this stack will meet in all, which decides what is worth preparing."""
    replicates: Replicates | None = None

    @property
    def n_labellings(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def responses(self) -> Floats:
        """(F or 1, B * K, n) A 0/1 row per class, or the quantity less `_origin`."""
        return self._respond(self.values)

    @cached_property
    def sample_responses(self) -> Floats:
        """(1, B * K, samples) The same with one column for all replicates of a sample."""
        assert self.replicates is not None
        return self._respond(self.values[..., self.replicates.first_rows])

    def _respond(self, values: Targets) -> Floats:
        if not self.n_classes:
            return np.asarray(values - self._origin)
        one_hot = values[:, :, None] == np.arange(self.n_classes)[:, None]
        return np.asarray(one_hot.reshape(len(one_hot), -1, one_hot.shape[-1]), dtype=float)

    @cached_property
    def _origin(self) -> float:
        """Taken off a quantity, so that sums of it do not cancel beside a large offset."""
        middle = self.values.shape[-1] // 2
        return 0.0 if self.n_classes else float(np.partition(self.values[0, 0], middle)[middle])

    def by_labelling(self, array: Floats) -> Floats:
        """(F, B * K, ...) as (F, B, K, ...)."""
        return array.reshape(len(array), self.n_labellings, -1, *array.shape[2:])

    def means(self, stack: FoldStack) -> Floats:
        """(F, B, K) Each class's share of the training rows, or the quantity's training mean."""
        if self.replicates is None:
            totals = stack.totals(self.responses)
        else:
            totals = stack.once(_sample_sizes, self.replicates) @ self.sample_responses[0].T
        return self.by_labelling(totals / stack.n_train[:, None] + self._origin)

    def sums(self, stack: FoldStack) -> Floats:
        """(F, B, K, p) The responses times Z."""
        if self.replicates is None:
            return self.by_labelling(stack.sums(self.responses))
        return self.by_labelling(self.sample_responses @ stack.once(_sample_sums, self.replicates))

    def training(self, stack: FoldStack, fold: int, labelling: int) -> Targets:
        values: Targets = self.values[fold % len(self.values), labelling]
        return values[stack.training_rows(fold)]


def _sample_sums(stack: FoldStack, replicates: Replicates) -> Floats:
    return stack.sums(replicates.membership)


def _sample_sizes(stack: FoldStack, replicates: Replicates) -> Floats:
    return stack.totals(replicates.membership)
