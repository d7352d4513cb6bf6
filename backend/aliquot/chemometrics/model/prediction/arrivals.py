"""A table of new samples, made ready for a model: averaged, filled in, labelled and processed."""

from dataclasses import replace

import numpy as np

from aliquot.chemometrics.algebra.stack import Queries
from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.phrases import count, name_rows
from aliquot.chemometrics.preprocessing.impute import MEDIANS
from aliquot.chemometrics.preprocessing.recipe import Recipe, kept_features
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import Notice
from aliquot.errors import InputError, listing
from aliquot.tables.cells.notation import parse_number
from aliquot.tables.table import Annotation, Table

MOST_MISSING = 0.25
"""Filled values look ordinary, so a row with more gaps than this is outside the domain."""
LARGEST_VALUE = 1e30
"""Scaled. Past it, the single precision that trees work in would soon overflow."""

Label = str | float | None


class Arrivals:
    """Every list and array has an entry per row of `data`, except `queries`: per usable one."""

    def __init__(self, model: StoredModel, table: Table) -> None:
        self._model, request = model, model.result.request
        self.notices: list[Notice] = []
        unlabelled = AnalysisRequest(method="pca", average_replicates=request.average_replicates)
        self.data = replace(prepare(table, unlabelled), positions=model.data.positions)
        self.labels = self._read_labels(table)
        self._count_gaps()
        self.usable, self.queries = self._process(self._fill(self.data.signals))
        if self.data.averaged:
            self._compare_replicates()

    def _warn(self, code: str, message: str) -> None:
        self.notices.append(Notice(code=code, level="warning", message=message))

    def _count_gaps(self) -> None:
        training = self._model.data
        used = kept_features(self._model.result.request.preprocessing, training.signals)
        self.n_filled: Indices = np.isnan(self.data.X[:, used]).sum(axis=1)
        usual = np.quantile(np.isnan(training.X[:, used]).sum(axis=1), 0.95)
        self.is_incomplete = self.n_filled > usual + MOST_MISSING * (used.sum() - usual)
        if total := int(self.n_filled.sum()):
            rows = name_rows(self.data.first_rows[self.n_filled > 0])
            message = (
                f"Filled in from the training rows: {count(total, 'missing value')} in {rows}."
            )
            self._warn("filled", message)

    def _fill(self, signals: Signals) -> Signals:
        """With the training medians, unless the recipe fills gaps before any step needs them."""
        recipe = self._model.result.request.preprocessing
        first = next((s for s in recipe if s.mixes_features or s.fills_gaps), None)
        if (first and first.fills_gaps) or not np.isnan(signals.values).any():
            return signals
        return Recipe([MEDIANS], self._model.data.signals).transform(signals)

    def _process(self, signals: Signals) -> tuple[Indices, Queries]:
        """A blank or broken row costs only its own prediction."""
        rows = np.arange(len(self.data))
        try:
            return rows, self._transform(signals)
        except InputError as refusal:
            usable = rows[[self._is_usable(signals.take(rows[row, None])) for row in rows]]
            if not len(usable):
                raise
            left_out = name_rows(np.delete(self.data.first_rows, usable))
            # The refusal's advice is about changing the recipe, which is too late here.
            cause = str(refusal).partition(". ")[0].removesuffix(".")
            self._warn("unusable", f"There is no prediction for {left_out}. {cause}.")
            return usable, self._transform(signals.take(usable))

    def _transform(self, signals: Signals) -> Queries:
        with np.errstate(over="ignore", invalid="ignore"):
            queries = self._model.fitted.unselected(signals)
            is_wild = ~(np.abs(queries.scaled[0]) < LARGEST_VALUE).all(axis=1)
        if is_wild.any():
            raise InputError(f"The values in {name_rows(signals.rows[is_wild])} are too large.")
        return queries

    def _is_usable(self, row: Signals) -> bool:
        try:
            self._transform(row)
        except InputError:
            return False
        return True

    def _compare_replicates(self) -> None:
        fewest = min(len(rows) for rows in self._model.data.table_rows)
        data = self.data
        if short := [i for i, rows in enumerate(data.table_rows) if len(rows) < fewest]:
            self._warn(
                "fewer_replicates",
                f"The model was fitted on averages of at least {fewest} replicates. With fewer, "
                f"{listing(data.sample_names[code] for code in data.samples[short])} may be "
                "noisier than it expects.",
            )

    def _read_labels(self, table: Table) -> list[Label]:
        """None where the file gives none, or gives the replicates of an average different ones."""
        wanted = self._model.result.request.label_column or ""
        names = sorted(table.annotations, key=lambda name: name != wanted)
        name = next((name for name in names if name.casefold() == wanted.casefold()), None)
        if name is None:
            return [None] * len(self.data)
        column = table.annotations[name]
        cells: list[Label] = [text or None for text in column.text]
        if self._model.data.classes is None:
            cells = self._read_quantity(name, column)
        found = [{cells[row] for row in rows} - {None} for rows in self.data.table_rows]
        if torn := [index for index, labels in enumerate(found) if len(labels) > 1]:
            samples = listing(self.data.sample_names[code] for code in self.data.samples[torn])
            self._warn(
                "mixed_labels", f"Not scored, as their replicates' labels differ: {samples}."
            )
        return [labels.pop() if len(labels) == 1 else None for labels in found]

    def _read_quantity(self, name: str, column: Annotation) -> list[Label]:
        if column.numbers is not None:
            return [None if np.isnan(value) else value for value in column.numbers.tolist()]
        values: list[Label] = [parse_number(text) for text in column.text]
        if odd := [row for row, text in enumerate(column.text) if text and values[row] is None]:
            rows = name_rows(np.array(odd))
            self._warn("text_labels", f"Not scored, as “{name}” holds no number there: {rows}.")
        return values
