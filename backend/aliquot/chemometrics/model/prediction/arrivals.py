"""A table of new samples, made ready for a model: averaged, filled in, labelled and processed."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.chemometrics.data.dataset import Dataset, prepare
from aliquot.chemometrics.model.prediction.drift import without_drift
from aliquot.chemometrics.model.prediction.labels import read_labels
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.preprocessing.recipe import kept_features
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError, listing
from aliquot.phrases import count, name_rows
from aliquot.tables.table import Table

MOST_MISSING = 0.25
"""Filled values look ordinary, so a row with more gaps than this is outside the domain."""
LARGEST_VALUE = 1e30
"""Scaled. Past it, the single precision that trees work in would soon overflow."""


class Arrivals:
    """Every list and array has an entry per row of `data`, except `processed`: per usable one."""

    def __init__(self, model: StoredModel, table: Table) -> None:
        self._model, self.table = model, table
        self.notices: list[Notice] = []
        self._is_present: Mask = np.isin(model.feature_names, table.feature_names)
        self._is_kept = kept_features(model.predictor.recipe, model.signals(model.medians[None]))
        self._is_kept &= model.whole.features
        self.lacks_dropped_features = not self._is_present[self._is_kept].all()
        self.reach = model.needed if self.lacks_dropped_features else model.whole
        self.rows_of_sample: dict[str, list[int]] = defaultdict(list)
        """In the table, also those that are in no average."""
        corrected, remarks = without_drift(model, self._widen(table))
        self.notices += remarks
        self.data = self._prepare(corrected)
        self.labels, problems = read_labels(table, self.data, model.card)
        for code, message in problems.items():
            self._warn(code, message)
        self._count_gaps()
        self.usable, self.processed = self._process(self._fill(self.data.signals))
        if fewest := model.card.fewest_averaged:
            self._compare_replicates(fewest)

    def _warn(self, code: str, message: str) -> None:
        self.notices.append(Notice(code=code, level="warning", message=message))

    def _widen(self, table: Table) -> Table:
        """With the training features. Those that the model can do without may be empty."""
        names, is_missing = (
            self._model.feature_names,
            self._model.needed.features & ~self._is_present,
        )
        if is_missing.any():
            missing = listing(compress(names, is_missing))
            raise InputError(f"The new samples lack features of the model: {missing}.")
        if table.feature_names == names:
            return table
        column_of = {name: column for column, name in enumerate(table.feature_names)}
        values = table.features[:, [column_of.get(name, 0) for name in names]]
        values[:, ~self._is_present] = np.nan
        return replace(table, feature_names=names, features=np.ascontiguousarray(values), axis=None)

    def _prepare(self, table: Table) -> Dataset:
        def dataset(rows: Indices | None = None) -> Dataset:
            listed = None if rows is None else rows.tolist()
            request = AnalysisRequest(method="pca", rows=listed, average_replicates=bool(listed))
            return replace(prepare(table, request), positions=self._model.positions)

        single = dataset()
        for row, code in zip(single.first_rows.tolist(), single.samples.tolist(), strict=True):
            self.rows_of_sample[single.sample_names[code]].append(row)
        if not self._model.card.fewest_averaged:
            return single
        # A blank or broken replicate would hide in its sample's average.
        is_empty = np.isnan(single.X[:, self._is_kept]).all(axis=1)
        is_sound = ~is_empty & self._find_usable(self._fill(single.signals))
        has_sound = np.isin(single.samples, single.samples[is_sound])
        return dataset(single.first_rows[is_sound | ~has_sound])

    def _count_gaps(self) -> None:
        used, usual = self._is_kept & self.reach.features, self.reach.usual_gaps
        self.n_filled: Indices = np.isnan(self.data.X[:, used]).sum(axis=1)
        self.is_incomplete: Mask = self.n_filled > usual + MOST_MISSING * (used.sum() - usual)
        if total := int(self.n_filled.sum()):
            rows = name_rows(self.data.first_rows[self.n_filled > 0])
            message = (
                f"Filled in from the training rows: {count(total, 'missing value')} in {rows}."
            )
            self._warn("filled", message)

    def _fill(self, signals: Signals) -> Signals:
        """With the training medians, unless the recipe fills gaps before any step needs them."""
        recipe = self._model.predictor.recipe
        first = next((s for s in recipe if s.mixes_features or s.fills_gaps), None)
        if (first and first.fills_gaps) or not np.isnan(signals.values).any():
            return signals
        filled = np.where(np.isnan(signals.values), self._model.medians, signals.values)
        return replace(signals, values=filled)

    def _process(self, signals: Signals) -> tuple[Indices, Floats]:
        """A blank or broken row costs only its own prediction."""
        try:
            return np.arange(len(self.data)), self._transform(signals)
        except InputError as refusal:
            usable = np.flatnonzero(self._find_usable(signals))
            if not len(usable):
                raise
            left_out = name_rows(np.delete(self.data.first_rows, usable))
            # The refusal's advice is about changing the recipe, which is too late here.
            cause = str(refusal).partition(". ")[0].removesuffix(".")
            self._warn("unusable", f"There is no prediction for {left_out}. {cause}.")
            return usable, self._transform(signals.take(usable))

    def _transform(self, signals: Signals) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            processed = self._model.predictor.process(signals)
            is_wild = ~(np.abs(self._model.predictor.scale(processed)) < LARGEST_VALUE).all(axis=1)
        if is_wild.any():
            raise InputError(f"The values in {name_rows(signals.rows[is_wild])} are too large.")
        return processed

    def _find_usable(self, signals: Signals) -> Mask:
        """By halving, as few rows fail."""
        rows = np.arange(len(signals.rows))
        try:
            self._transform(signals)
        except InputError:
            if len(rows) == 1:
                return np.array([False])
            halves = np.array_split(rows, 2)
            return np.concatenate([self._find_usable(signals.take(half)) for half in halves])
        return rows >= 0

    def _compare_replicates(self, fewest: int) -> None:
        data = self.data
        if short := [i for i, rows in enumerate(data.table_rows) if len(rows) < fewest]:
            self._warn(
                "fewer_replicates",
                f"The model was fitted on averages of at least {fewest} replicates. With fewer, "
                f"{listing(data.sample_names[code] for code in data.samples[short])} may be "
                "noisier than it expects.",
            )
