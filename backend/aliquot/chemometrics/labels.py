"""The labels that go with a stack of folds: the real ones, or a batch of permutations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Targets
from aliquot.chemometrics.stack import FoldStack


@dataclass(frozen=True, eq=False)
class Labels:
    values: Targets
    """(F or 1, B, n) A class code or quantity for each row of the stack's pool."""
    n_classes: int
    """0 for a quantity."""
    groups: Indices
    """(n,) For a method that holds rows out by itself."""
    n_in_all: int = 1
    """How many labellings this stack will meet in all, which decides what is worth preparing."""

    @property
    def n_labellings(self) -> int:
        return int(self.values.shape[1])

    @cached_property
    def responses(self) -> Floats:
        """(F or 1, B * K, n) A 0/1 row per class, or the quantity, less `_origin`."""
        if not self.n_classes:
            return np.asarray(self.values - self._origin)
        one_hot = self.values[:, :, None] == np.arange(self.n_classes)[:, None]
        return np.asarray(one_hot.reshape(len(one_hot), -1, one_hot.shape[-1]), dtype=float)

    @cached_property
    def _origin(self) -> float:
        """Taken off a quantity, so that sums of it do not cancel beside a large offset."""
        return 0.0 if self.n_classes else float(np.median(self.values[0, 0]))

    def by_labelling(self, array: Floats) -> Floats:
        """(F, B * K, ...) as (F, B, K, ...)."""
        return array.reshape(len(array), self.n_labellings, -1, *array.shape[2:])

    def means(self, stack: FoldStack) -> Floats:
        """(F, B, K) Each class's share of the training rows, or the quantity's training mean."""
        shares = stack.totals(self.responses) / stack.n_train[:, None]
        return self.by_labelling(shares + self._origin)

    def training(self, stack: FoldStack, fold: int, labelling: int) -> Targets:
        values: Targets = self.values[fold % len(self.values), labelling]
        return values[stack.training_rows(fold)]
