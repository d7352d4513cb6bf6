"""Cutting rows into folds: the outer schemes and the inner tuning loop."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from sklearn.model_selection import (
    GroupKFold,
    RepeatedKFold,
    RepeatedStratifiedKFold,
    StratifiedGroupKFold,
)

from aliquot.chemometrics.arrays import Indices, Targets, count_distinct, members_of
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.schemas.request import AnalysisRequest

ROW_WISE = ("stratified", "kfold", "leave_one_out")
INNER_FOLDS = 5
MOST_PLACEMENTS = 10_000
"""Groups times folds times repeats. `StratifiedGroupKFold` tries each, in about half a second."""


@dataclass(frozen=True, eq=False)
class Split:
    """Holds the rows left out of training, since they are usually far fewer than those in it."""

    n_rows: int
    left_out: Indices
    test: Indices
    repeat: int = 0

    @property
    def n_train(self) -> int:
        return self.n_rows - len(self.left_out)

    @property
    def train(self) -> Indices:
        return np.delete(np.arange(self.n_rows), self.left_out)


def all_rows(n_rows: int) -> Split:
    """The final model's split: nothing is left out."""
    nothing = np.empty(0, dtype=np.intp)
    return Split(n_rows, nothing, nothing)


def outer_splits(data: Dataset, request: AnalysisRequest, y: Targets) -> list[Split]:
    """The folds of a resolved request. Only stratified schemes look at `y`."""
    n_folds, seed = request.cv_folds or 0, request.random_state
    if request.cv_method == "none":
        return []
    if request.cv_method == "time_series":
        return _walk_forward(data, request, np.arange(len(data)), n_folds)
    tests: Iterable[Indices]
    if request.cv_method == "leave_one_out":
        tests = members_of(data.loose_units)
        n_folds = count_distinct(data.loose_units)
    elif request.cv_method in ("group", "stratified_group"):
        repeats = range(request.cv_repeats)
        tests = (test for repeat in repeats for test in _group_tests(data, request, y, repeat))
    else:
        units, unit_of_row = np.unique(data.loose_units, return_inverse=True)
        kind = RepeatedStratifiedKFold if request.cv_method == "stratified" else RepeatedKFold
        splitter = kind(n_splits=n_folds, n_repeats=request.cv_repeats, random_state=seed)
        tests = _tests(splitter, y[units])
        if len(units) < len(data):
            tests = [np.flatnonzero(np.isin(unit_of_row, test, kind="table")) for test in tests]
    splits = [Split(len(data), test, test, index // n_folds) for index, test in enumerate(tests)]
    if request.search and (request.search.n_searches or n_folds) < n_folds:
        # Neighbouring folds share a search, and in a table's order they tend to be of one class.
        order = np.random.default_rng(seed).permutation(len(splits))
        return sorted((splits[fold] for fold in order), key=lambda split: split.repeat)
    return splits


def _tests(splitter: Any, y: Targets, groups: Indices | None = None) -> list[Indices]:
    # A class with fewer rows than folds is refused or explained elsewhere, in the user's words.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return [test for _, test in splitter.split(y, y, groups)]


@lru_cache(maxsize=8)
def _search(groups: bytes, classes: bytes | None, n_folds: int, seed: int | None) -> list[Indices]:
    """Cached: it loops over the groups in Python, and the dialog asks again at every change."""
    kind = GroupKFold if classes is None else StratifiedGroupKFold
    splitter = kind(n_folds, shuffle=seed is not None, random_state=seed)
    y, codes = (np.frombuffer(each, np.intp) for each in (classes or groups, groups))
    return _tests(splitter, y, codes)


def _are_alike(groups: Indices) -> bool:
    sizes = np.bincount(groups)
    return bool(np.ptp(sizes[sizes > 0]) == 0)


def _group_tests(data: Dataset, request: AnalysisRequest, y: Targets, repeat: int) -> list[Indices]:
    n_folds, seed = request.cv_folds or 0, request.random_state + repeat
    groups = data.groups.astype(np.intp).tobytes()
    if request.cv_method == "group" and request.cv_repeats == 1 and _are_alike(data.groups):
        # Where `GroupKFold` would put them, one after another in Python.
        turns = np.unique(data.groups, return_inverse=True)[1]
        return members_of((turns.max() - turns) % n_folds)
    if request.cv_method == "group":
        return _search(groups, None, n_folds, seed if request.cv_repeats > 1 else None)
    if count_placements(data, request) and n_folds <= np.bincount(y).max():
        tests = _search(groups, y.astype(np.intp).tobytes(), n_folds, seed)
        if all(len(test) for test in tests):
            return tests
    shuffled = np.random.default_rng(seed).permutation(data.groups.max() + 1)[data.groups]
    if data.classes is not None:
        return deal(shuffled, y, n_folds)
    # Each run of neighbouring values gives one group to every fold.
    _, first, group_of_row = np.unique(shuffled, return_index=True, return_inverse=True)
    runs = np.argsort(np.argsort(y[first], kind="stable")) // n_folds
    return deal(shuffled, runs[group_of_row], n_folds)


def count_placements(data: Dataset, request: AnalysisRequest) -> int:
    """How many `StratifiedGroupKFold` tries. 0 where dealing the groups out takes its place."""
    placements = data.n_groups * (request.cv_folds or 0) * request.cv_repeats
    is_searched = request.cv_method == "stratified_group" and data.classes is not None
    return placements * (is_searched and placements <= MOST_PLACEMENTS)


def start_times(data: Dataset) -> Indices:
    """For each row, when its group was first measured."""
    earliest = np.full(data.groups.max() + 1, data.time.max())
    np.minimum.at(earliest, data.groups, data.time)
    return earliest[data.groups]


def most_walk_forward_folds(n_time_points: int, gap: int) -> int:
    """The most folds that leave the first one a time point to train on."""
    return n_time_points - gap - 1


def _walk_forward(
    data: Dataset, request: AnalysisRequest, rows: Indices, n_folds: int
) -> list[Split]:
    """A group is tested whole, in the block where it starts; training stops before that block."""
    start = start_times(data)[rows]
    points = np.unique(start)
    n_folds = min(n_folds, most_walk_forward_folds(len(points), request.gap))
    if n_folds < 1:
        return []
    # The blocks of `TimeSeriesSplit`, which cannot make the single one that a short past allows.
    size = min(len(points) // (n_folds + 1), (len(points) - request.gap - 1) // n_folds)
    splits = []
    for first in range(len(points) - n_folds * size, len(points), size):
        end = first - request.gap
        begin = max(0, end - (request.window or end))
        is_past = (start >= points[begin]) & (data.time[rows] < points[end])
        is_tested = (start >= points[first]) & (start <= points[first + size - 1])
        left_out = np.delete(np.arange(len(data)), rows[is_past])
        splits.append(Split(len(data), left_out, rows[is_tested]))
    return [split for split in splits if split.n_train]


def inner_splits(data: Dataset, request: AnalysisRequest, outer: Split, y: Targets) -> list[Split]:
    """The tuning folds of one training set. They keep to its groups, or its order in time."""
    rows = outer.train
    # A past too short to walk through is dealt out by groups like any other training set.
    if request.cv_method == "time_series" and (
        steps := _walk_forward(data, request, rows, INNER_FOLDS)
    ):
        return steps
    if data.each_class_is_one_sample and request.group_column is None:
        units = rows
    elif np.ptp(data.groups[rows]) > 0:
        units = data.groups[rows]
    else:
        units = data.samples[rows]
    tests = deal(units, y[rows] if data.classes else None, INNER_FOLDS)
    if not data.classes and gathers_levels(units, y[rows], tests):
        tests = deal(units, y[rows], INNER_FOLDS)
    return [
        Split(len(data), np.concatenate([outer.left_out, rows[test]]), rows[test])
        for test in tests
        if len(tests) > 1
    ]


def deal(units: Indices, strata: Targets | None, n_folds: int) -> list[Indices]:
    """Positions per fold, when whole units are dealt out like cards, one stratum after another.

    This stratifies as `StratifiedGroupKFold` does, whose search would outlast the fits.
    """
    _, first, unit_of_row = np.unique(units, return_index=True, return_inverse=True)
    turn = np.arange(len(first))
    if strata is not None:
        turn = np.argsort(np.argsort(strata[first], kind="stable"))
    return members_of((turn % n_folds)[unit_of_row])


def gathers_levels(units: Indices, y: Targets, tests: Sequence[Indices]) -> bool:
    """Whether units with like values of a quantity mostly share a fold, as levels in rotation do.

    Each fold's model must then predict a level that it has never seen.
    """
    folds = np.empty(len(units), dtype=np.intp)
    for fold, test in enumerate(tests):
        folds[test] = fold
    first = np.unique(units, return_index=True)[1]
    shares_fold = np.diff(folds[first[np.argsort(y[first], kind="stable")]]) == 0
    # Halfway from chance to always.
    return bool(2 * shares_fold.sum() > (1 + 1 / len(tests)) * len(shares_fold))
