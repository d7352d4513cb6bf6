"""How labels may be shuffled under the null hypothesis, and the p-value that follows."""

from collections import Counter
from dataclasses import dataclass, replace
from math import exp, lgamma

import numpy as np

from aliquot.chemometrics.arrays import (
    Floats,
    Indices,
    Targets,
    count_distinct,
    first_of,
    linked,
    members_of,
    varies_within,
)
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError, listing

ENOUGH_ARRANGEMENTS = 1000


@dataclass(frozen=True, eq=False)
class Shuffle:
    """Labels move between whole units, and only within a block."""

    labels: Targets
    """Per unit, the units sorted by block."""
    blocks: Indices
    unit_of_row: Indices
    description: str
    splits_again: bool = False
    """The folds depend on the labels, so each permutation needs its own."""

    @classmethod
    def of(cls, y: Targets, units: Indices, blocks: Indices, description: str) -> "Shuffle":
        """From each row's label, unit and block."""
        _, first, unit_of_row = np.unique(units, return_index=True, return_inverse=True)
        order = np.argsort(blocks[first], kind="stable")
        first = first[order]
        return cls(y[first], blocks[first], np.argsort(order)[unit_of_row], description)

    def labellings(self, seed: int, numbers: range) -> Targets:
        """(permutations, rows) Permutation i depends on the seed and i alone."""
        stream = np.random.PCG64(seed).advance(numbers.start * len(self.labels))
        keys = np.random.Generator(stream).random((len(numbers), len(self.labels)))
        return self.labels[np.argsort(keys + 2 * self.blocks, axis=1)][:, self.unit_of_row]

    def smallest_p_value(self, is_classes: bool) -> float:
        """The share of all arrangements that are the real one, or it with equal classes renamed."""
        codes = np.unique(self.labels, return_inverse=True)[1]
        log_share, footprints = 0.0, dict[int, list[tuple[int, int]]]()
        for block, members in enumerate(members_of(self.blocks)):
            log_share -= lgamma(len(members) + 1)
            for code, count in Counter(codes[members].tolist()).items():
                log_share += lgamma(count + 1)
                footprints.setdefault(code, []).append((block, count))
        if is_classes:
            twins = Counter(tuple(footprint) for footprint in footprints.values())
            log_share += sum(lgamma(count + 1) for count in twins.values())
        return exp(log_share)


def design_shuffle(study: Study) -> Shuffle:
    request, data = study.request, study.data
    if request.cv_method == "none":
        raise InputError("The permutation test needs cross-validation.", "n_permutations")
    if request.cv_method == "time_series":
        raise InputError(
            "The permutation test is not valid under walk-forward validation: labels that drift "
            "with time cannot be shuffled as if their order did not matter.",
            "n_permutations",
        )
    if count_distinct(data.y) < 2:
        raise InputError("A single class leaves no labels to shuffle.", "n_permutations")
    units, blocks, description = _exchangeable(data, request.group_column, request.label_column)
    free = Shuffle.of(data.y, units, blocks, description)
    is_stratified = request.cv_method in ("stratified", "stratified_group")
    is_grouped = request.cv_method in ("group", "stratified_group")
    if is_grouped and request.cv_folds == data.n_groups:
        return free
    # Unshuffled Group K-Fold deals by name, which stratifies too when names follow the labels.
    can_confine = request.cv_repeats == 1 and not len(varies_within(study.fold_of_row, units))
    if can_confine and (is_stratified or is_grouped):
        blocks = blocks * study.n_folds + study.fold_of_row
        confined = Shuffle.of(data.y, units, blocks, f"{description}, within each fold")
        smallest = confined.smallest_p_value(data.classes is not None)
        if is_stratified or smallest * ENOUGH_ARRANGEMENTS <= 1:
            return confined
    if not is_stratified:
        return free
    return replace(free, splits_again=True, description=f"{description}, with new folds each time")


def _exchangeable(
    data: Dataset, group_column: str | None, label_column: str | None
) -> tuple[Indices, Indices, str]:
    """For each row its unit and its block, and the same in words."""
    rows, one_block = np.arange(len(data)), np.zeros(len(data), dtype=np.intp)
    groups, whole_groups = data.groups, f"whole groups of “{group_column}”"
    has_pure_groups = not len(varies_within(data.y, groups))
    if data.each_class_is_one_sample:
        if group_column is None:
            return rows, one_block, "between rows"
        if has_pure_groups:
            return groups, one_block, f"between {whole_groups}"
        return rows, groups, f"between rows of the same “{group_column}”"
    if len(data.mixed_samples) == data.n_samples:
        # The rows of a sample that share a label are replicates of each other.
        replicates = first_of(data.samples * len(data) + first_of(data.y))
        if has_pure_groups:
            description = f"between {whole_groups} that share samples"
            return linked(replicates, groups), linked(data.samples, groups), description
        return replicates, data.samples, "within each sample, replicates moving together"
    if data.mixed_samples:
        raise InputError(
            f"The permutation test moves labels between whole samples, but the rows of "
            f"{listing(data.mixed_samples)} differ in “{label_column}”. Is that a typing error?",
            "n_permutations",
        )
    is_nested = not len(varies_within(groups, data.samples))
    if has_pure_groups and not is_nested:
        description = f"between {whole_groups}, those that share a sample moving together"
        return linked(data.samples, groups), one_block, description
    if has_pure_groups:
        return groups, one_block, f"between {whole_groups if group_column else 'whole samples'}"
    if is_nested and group_column:
        return data.samples, groups, f"between whole samples of the same “{group_column}”"
    return data.samples, one_block, "between whole samples"


def p_value(observed: float, null: Floats) -> float:
    """(b + 1) / (B + 1). A score equal to the observed one but for rounding counts towards b."""
    return float((np.count_nonzero(null >= observed - 1e-9) + 1) / (len(null) + 1))
