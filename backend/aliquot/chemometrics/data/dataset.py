"""The rows, features, labels and groups that a request picks from a table."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import (
    Floats,
    Indices,
    Ragged,
    Targets,
    count_distinct,
    first_of,
    varies_within,
)
from aliquot.chemometrics.data import columns
from aliquot.chemometrics.data.quality.injections import settle_columns
from aliquot.chemometrics.data.quality.screening import Screening, screen
from aliquot.chemometrics.data.rows import Controls, labelled_rows, sample_column, unlabelled_rows
from aliquot.chemometrics.preprocessing.drop_sparse import DropSparse, has_few_gaps
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest, Task
from aliquot.errors import InputError, listing
from aliquot.tables.infer.levels import Finding
from aliquot.tables.infer.recordings import clock_of_log
from aliquot.tables.table import Quantity, Table


@dataclass(frozen=True, eq=False)
class Dataset:
    """Every array has an entry per row of X: a table row, or a sample's averaged replicates."""

    X: Floats
    feature_names: list[str]
    sensors: list[str]
    """For each feature."""
    positions: Floats | None
    """Of the features, on the spectral axis."""
    y: Targets
    """Codes into `classes`, or a quantity. In a PCA, -1 or NaN for an empty label."""
    classes: list[str] | None
    table_rows: Ragged
    averaged: bool
    samples: Indices
    """Codes into `sample_names`."""
    sample_names: list[str]
    has_sample_column: bool
    groups: Indices
    """Rows with one code never sit on both sides of a grouped split."""
    twins: Indices
    """One code for a sample and its exact copies. The groups, unless a column names those."""
    time: Indices
    n_unlabelled: int = 0
    label_copies: tuple[str, ...] = ()
    """Features dropped because they only recode the label."""
    controls: Controls | None = None
    replicates: Finding = field(default_factory=Finding)
    quantity: Quantity | None = None
    """The features' kind of value."""
    quality: Screening | None = None
    sparse: tuple[str, ...] = ()
    """The features that the recipe drops for their gaps, when it learns from all rows."""
    clock: str | None = None
    """The time column, if the rows are consecutive readings of one log."""

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def n_samples(self) -> int:
        return count_distinct(self.samples)

    @cached_property
    def n_groups(self) -> int:
        return count_distinct(self.groups)

    @cached_property
    def first_rows(self) -> Indices:
        return self.table_rows.firsts

    @property
    def signals(self) -> Signals:
        return Signals(self.X, self.first_rows, self.feature_names, self.positions, self.quantity)

    @cached_property
    def mixed_samples(self) -> list[str]:
        """The samples whose rows carry more than one label."""
        labels = np.unique(self.y, return_inverse=True)[1]
        return [self.sample_names[code] for code in varies_within(labels, self.samples)]

    @cached_property
    def each_class_is_one_sample(self) -> bool:
        return self.classes is not None and not len(varies_within(self.samples, self.y))

    @cached_property
    def lone_classes(self) -> Indices:
        """The classes that lie within a single group."""
        codes = self.y if self.classes else np.empty(0, dtype=np.intp)
        return np.setdiff1d(codes, varies_within(self.groups, self.y)).astype(np.intp)

    def class_sizes(self, units: Indices) -> dict[str, int]:
        """How many units, such as groups, each class has."""
        codes, sizes = np.unique(self.y[np.unique(units, return_index=True)[1]], return_counts=True)
        return {str(self.label(code)): int(size) for code, size in zip(codes, sizes, strict=True)}

    @cached_property
    def loose_units(self) -> Indices:
        """What row-wise schemes deal out: rows, with unnamed identical ones together."""
        return np.arange(len(self)) if self.has_sample_column else first_of(self.twins)

    def label(self, value: float) -> str | float | None:
        """A class code or quantity as the user knows it."""
        if self.classes is None:
            return None if np.isnan(value) else float(value)
        return self.classes[int(value)] if value >= 0 else None

    def take(self, rows: Indices) -> "Dataset":
        return replace(
            self,
            X=self.X[rows],
            y=self.y[rows],
            table_rows=self.table_rows.take(rows),
            samples=self.samples[rows],
            groups=self.groups[rows],
            twins=self.twins[rows],
            time=self.time[rows],
        )


def prepare(
    table: Table,
    request: AnalysisRequest,
    task: Task = "exploration",
    keeps_unlabelled: bool = True,
) -> Dataset:
    """Settle rows with an empty label, build the groups, and average replicates if asked."""
    rows, n_unlabelled, controls = labelled_rows(table, request, task)
    y, classes = _read_label(table, request.label_column, rows, task)
    if n_unlabelled and request.include_unlabelled and keeps_unlabelled and task == "exploration":
        rows = np.concatenate([rows, unlabelled_rows(table, request)])
        y = np.concatenate([y, np.full(n_unlabelled, -1 if classes else np.nan)])
        rows, y, n_unlabelled = np.sort(rows), y[np.argsort(rows)], 0
    features = _choose_features(table, request)
    X, quality = table.features, None
    if asked := settle_columns(table, request.quality_control):
        quality = screen(table, request, asked, features, rows)
        X = X.copy()
        X[:, features], features = quality.values, features[quality.kept]
    X = X if len(rows) == table.n_rows else X[rows]
    copies = () if task == "exploration" else _find_label_copies(X, y, classes, features)
    features = features[~np.isin(features, copies)]
    named = sample_column(table, request)
    samples, sample_names = columns.encode(named, rows) if named else _name_rows(table, rows, y)
    groups = twins = _find_twins(table, rows, samples)
    if (name := request.group_column) is not None:
        groups = columns.encode(columns.complete_column(table, name, rows, "group_column"), rows)[0]
    label = request.label_column if request.label_column in table.annotations else None
    data = Dataset(
        X=X if len(features) == X.shape[1] else X[:, features],
        feature_names=[table.feature_names[index] for index in features],
        sensors=[table.sensors[index] for index in features],
        positions=None if table.axis is None else table.axis.positions[features],
        quantity=None if table.axis is None else table.axis.quantity,
        y=y,
        classes=classes,
        table_rows=Ragged.singly(rows),
        averaged=False,
        samples=samples,
        sample_names=sample_names,
        has_sample_column=named is not None,
        groups=groups,
        twins=twins,
        time=columns.read_time(table, request.order_column, rows) if request.order_column else rows,
        n_unlabelled=n_unlabelled,
        controls=controls,
        quality=quality,
        clock=clock_of_log(table, rows, label) if label and task == "regression" else None,
        label_copies=tuple(table.feature_names[index] for index in copies),
    )
    data = _average_replicates(data, request) if request.average_replicates else data
    return _note_sparse(data, request)


def _note_sparse(data: Dataset, request: AnalysisRequest) -> Dataset:
    """With nothing held out, the step learns from all rows, so its features can go for good."""
    step = next(iter(request.preprocessing), None)
    if not isinstance(step, DropSparse):
        return data
    kept = step.chosen({"kept_": has_few_gaps(data.X, step.percent)})
    data = replace(data, sparse=tuple(data.signals.narrow(~kept).names))
    if request.cv_method != "none" or request.holdout:
        return data
    left = data.signals.narrow(kept)
    return replace(data, X=left.values, feature_names=left.names, positions=left.positions)


def _read_label(
    table: Table, name: str | None, rows: Indices, task: Task
) -> tuple[Targets, list[str] | None]:
    if name is None:
        return np.zeros(len(rows)), None
    column = table.column(name)
    if task == "regression" or (task == "exploration" and columns.is_quantity(column, rows)):
        return columns.read_quantity(column, name, rows), None
    return columns.encode(column, rows)


def _choose_features(table: Table, request: AnalysisRequest) -> Indices:
    wanted = set(table.feature_names if request.features is None else request.features)
    if unknown := wanted - set(table.feature_names):
        raise InputError(f"Not a feature of this table: {listing(sorted(unknown))}.", "features")
    wanted -= {request.label_column, request.group_column, request.order_column}
    wanted -= {request.holdout and request.holdout.column}
    wanted -= {request.analyte_column}
    if asked := settle_columns(table, request.quality_control):
        wanted -= {asked.order_column, asked.batch_column}
    if not wanted:
        raise InputError("No feature is left to model with.", "features")
    return np.flatnonzero([name in wanted for name in table.feature_names])


def _find_label_copies(
    X: Floats, y: Targets, classes: list[str] | None, features: Indices
) -> tuple[int, ...]:
    """Features that are a class code, or the quantity in other units."""
    n_values = count_distinct(y)
    if n_values < 2 or len(y) < (3 if classes is None else n_values + 1):
        return ()
    if classes is None:
        low, high = np.argmin(y), np.argmax(y)
        fraction = (y - y[low]) / (y[high] - y[low])
        span = X[high] - X[low]
        suspects = features[span[features] != 0]
        for row in range(len(y)):
            miss = X[row, suspects] - X[low, suspects] - fraction[row] * span[suspects]
            suspects = suspects[np.abs(miss) <= 1e-9 * np.abs(span[suspects])]
            if not len(suspects):
                break
        return tuple(suspects) if len(suspects) < len(features) else ()
    steady, firsts = features, first_of(y)
    for rows in np.flatnonzero(firsts != np.arange(len(y)))[:1], np.arange(len(y)):
        # One row rules out nearly every feature, which spares a large table the comparison.
        steady = steady[(X[np.ix_(firsts[rows], steady)] == X[np.ix_(rows, steady)]).all(axis=0)]
    if len(steady) == len(features):
        raise InputError(
            "There is no spread within the classes: all rows of a class hold the same values, "
            "so there is nothing to test a model on.",
            "label_column",
        )
    return tuple(index for index in steady if count_distinct(X[:, index]) == n_values)


def _name_rows(table: Table, rows: Indices, y: Targets) -> tuple[Indices, list[str]]:
    # Identical rows are one sample only if they also agree on the label.
    label_codes = np.unique(y, return_inverse=True)[1]
    twins = first_of(table.first_identical_row[rows] * len(rows) + label_codes)
    first, samples = np.unique(twins, return_inverse=True)
    return samples, [f"Row {row + 1}" for row in rows[first].tolist()]


def _find_twins(table: Table, rows: Indices, samples: Indices) -> Indices:
    contents = table.first_identical_row[rows]
    if count_distinct(contents) == len(rows):
        return samples
    # A sample that repeats another under a new name would be tested by a model that has seen it.
    members = Ragged.by_code(samples)
    first_with: dict[frozenset[int], int] = {}
    group_of = [
        first_with.setdefault(frozenset(own), sample)
        for sample, own in enumerate(Ragged(contents[members.values], members.edges))
    ]
    return np.array(group_of)[samples]


def _average_replicates(data: Dataset, request: AnalysisRequest) -> Dataset:
    if data.mixed_samples:
        raise InputError(
            f"Replicates cannot be averaged, because those of {listing(data.mixed_samples)} "
            f"differ in “{request.label_column}”.",
            "average_replicates",
        )
    if len(spanning := varies_within(data.groups, data.samples)):
        raise InputError(
            "Replicates cannot be averaged, because those of "
            f"{listing(data.sample_names[code] for code in spanning)} "
            f"differ in “{request.group_column}”.",
            "average_replicates",
        )
    members = Ragged.by_code(first_of(data.samples))
    return replace(
        data.take(members.firsts),
        X=pd.DataFrame(data.X).groupby(data.samples, sort=False).mean().to_numpy(),
        table_rows=data.table_rows.joined(members),
        averaged=True,
        # An average exists only once its last replicate is measured.
        time=np.maximum.reduceat(data.time[members.values], members.edges[:-1]),
    )
