"""The rows that a view shows, raw or after a recipe, and what every view says about them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.data import columns
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.preprocessing.recipe import Recipe, Signals, complete_recipe
from aliquot.chemometrics.preprocessing.steps import Impute, Step
from aliquot.chemometrics.schemas.request import MAX_STEPS, AnalysisRequest
from aliquot.errors import InputError
from aliquot.schema import Schema
from aliquot.tables.table import Table

MAX_ROWS_FOR_NEIGHBOURS = 5_000
"""Filling gaps from neighbours compares every pair of rows, and a view is made while one waits."""


class ViewRequest(Schema):
    rows: list[int] | None = None
    """0-based rows of the table; all by default."""
    label_column: str | None = None
    """The column to colour by."""


class ProcessedViewRequest(ViewRequest):
    preprocessing: list[Step] = Field([], max_length=MAX_STEPS)


class Overview(Schema):
    n_rows: int
    n_features: int
    preprocessing: list[Step]
    """The steps that ran, with any filling of missing values that they needed. Empty if raw."""
    label_scale: dict[str, float] | None
    """The number behind each label, where the column is a quantity and not a set of classes."""


@dataclass(frozen=True)
class Measurements:
    X: Floats
    rows: Indices
    """In the table."""
    samples: list[str]
    labels: list[str]
    """Empty where a row has no label."""
    label_scale: dict[str, float] | None
    feature_names: list[str]
    positions: Floats | None
    preprocessing: Sequence[Step] = ()

    def overview(self) -> Overview:
        return Overview(
            n_rows=len(self.X),
            n_features=len(self.feature_names),
            preprocessing=list(self.preprocessing),
            label_scale=self.label_scale,
        )

    def take(self, indices: Indices) -> "Measurements":
        return replace(
            self,
            X=self.X[indices],
            rows=self.rows[indices],
            samples=[self.samples[index] for index in indices],
            labels=[self.labels[index] for index in indices],
        )

    def processed(self, recipe: Sequence[Step]) -> "Measurements":
        """After the recipe, as an analysis would complete it: so with no value missing."""
        by_neighbours = Impute(step="impute", strategy="knn") in recipe
        if by_neighbours and len(self.X) > MAX_ROWS_FOR_NEIGHBOURS:
            raise InputError(
                f"A plot can fill gaps from neighbours for up to {MAX_ROWS_FOR_NEIGHBOURS:,} rows. "
                "Select fewer rows or fill with the median; an analysis has no such limit.",
                "preprocessing",
            )
        signals = Signals(self.X, self.rows, self.feature_names, self.positions)
        recipe = complete_recipe(recipe, signals)
        output = Recipe(recipe, signals).output
        return replace(
            self,
            X=output.values,
            feature_names=output.names,
            positions=output.positions,
            preprocessing=recipe,
        )


def measurements(table: Table, request: ViewRequest) -> Measurements:
    """The raw values of the requested rows. Unlike an analysis, a view keeps unlabelled rows."""
    data = prepare(table, AnalysisRequest(method="pca", rows=request.rows))
    rows = data.first_rows
    labels = dict.fromkeys(rows.tolist(), "")
    label_scale = None
    if request.label_column is not None:
        column = columns.find_column(table, request.label_column, "label_column")
        filled = columns.filled_rows(column, rows)
        labels.update((row, column.text[row]) for row in filled.tolist())
        if column.numbers is not None and columns.is_quantity(column, filled):
            label_scale = {column.text[row]: float(column.numbers[row]) for row in filled}
    return Measurements(
        X=data.X,
        rows=rows,
        samples=[data.sample_names[code] for code in data.samples],
        labels=list(labels.values()),
        label_scale=label_scale,
        feature_names=data.feature_names,
        positions=data.positions,
    )


def for_display(values: Floats) -> list[float | None]:
    """Seven significant digits, which halves the size of an answer, and null for a gap."""
    return [None if math.isnan(x) else float(f"{x:.7g}") for x in values.tolist()]
