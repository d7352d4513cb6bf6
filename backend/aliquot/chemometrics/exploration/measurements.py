"""The rows that a view shows, raw or after a recipe, and what every view says about them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from pydantic import Field

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.data import columns
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.figures.description import Figure, FigureAxis, Style
from aliquot.chemometrics.figures.style import Palette, nth_style, palette, spectral_axis
from aliquot.chemometrics.preprocessing.recipe import Recipe, complete_recipe
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import MAX_STEPS, AnalysisRequest
from aliquot.schema import LongList, Schema
from aliquot.tables.table import Quantity, Table


class ViewRequest(Schema):
    rows: LongList[int] | None = None
    """0-based rows of the table; all by default."""
    label_column: str | None = None
    """The column to colour by."""


class ProcessedViewRequest(ViewRequest):
    preprocessing: list[AnyStep] = Field([], max_length=MAX_STEPS)


class Overview(Schema):
    n_rows: int
    n_features: int
    preprocessing: list[AnyStep]
    """The steps that ran, with any filling of missing values that they needed. Empty if raw."""
    label_scale: dict[str, float] | None
    """The number behind each label, where the column is a quantity and not a set of classes."""
    palette: Palette | None
    """Where the column is a set of classes."""
    spectral_axis: FigureAxis | None

    @property
    def provenance(self) -> str:
        """The first sentence of a caption."""
        steps = " → ".join(step.label for step in self.preprocessing)
        return f"Processed data: {steps}." if steps else "Raw data."


class ViewFigure(Overview):
    figure: Figure


@dataclass(frozen=True)
class Measurements:
    X: Floats
    rows: Indices
    """In the table."""
    samples: list[str]
    labels: list[str]
    """Empty where a row has no label."""
    label_scale: dict[str, float] | None
    palette: Palette | None
    spectral_axis: FigureAxis | None
    feature_names: list[str]
    positions: Floats | None
    preprocessing: Sequence[AnyStep] = ()
    quantity: Quantity | None = None
    """The kind of the raw values."""

    @property
    def styles(self) -> dict[str, Style]:
        classes = self.palette.classes if self.palette else []
        return {name: nth_style(index) for index, name in enumerate(classes)}

    def overview(self) -> Overview:
        return Overview.like(
            self,
            n_rows=len(self.X),
            n_features=len(self.feature_names),
            preprocessing=list(self.preprocessing),
        )

    def shown_as(self, figure: Figure) -> ViewFigure:
        overview = self.overview()
        figure.caption = f"{overview.provenance} {figure.caption}"
        return ViewFigure(**dict(overview), figure=figure)

    def take(self, indices: Indices) -> "Measurements":
        return replace(
            self,
            X=self.X[indices],
            rows=self.rows[indices],
            samples=[self.samples[index] for index in indices],
            labels=[self.labels[index] for index in indices],
        )

    def processed(self, recipe: Sequence[AnyStep], keeps_gaps: bool = False) -> "Measurements":
        """After the recipe, as an analysis would complete it: by default with no value missing."""
        for step in recipe:
            step.check_view(len(self.X))
        signals = Signals(self.X, self.rows, self.feature_names, self.positions, self.quantity)
        recipe = complete_recipe(recipe, signals, keeps_gaps)
        output = Recipe(recipe, signals).narrow_output
        return replace(
            self,
            X=output.values,
            feature_names=output.names,
            positions=output.positions,
            preprocessing=recipe,
        )


def measurements(table: Table, request: ViewRequest) -> Measurements:
    """The raw values of the requested rows. Unlike an analysis, a view keeps unlabelled rows."""
    data = prepare(table, AnalysisRequest(method="", rows=request.rows))
    rows = data.first_rows
    labels = dict.fromkeys(rows.tolist(), "")
    label_scale = classes = None
    if request.label_column is not None:
        column = columns.find_column(table, request.label_column, "label_column")
        filled = columns.filled_rows(column, rows)
        labels.update((row, column.text[row]) for row in filled.tolist())
        if column.numbers is not None and columns.is_quantity(column, filled):
            label_scale = {column.text[row]: float(column.numbers[row]) for row in filled}
        else:
            classes = palette(table, request.label_column)
    return Measurements(
        X=data.X,
        rows=rows,
        samples=[data.sample_names[code] for code in data.samples],
        labels=list(labels.values()),
        label_scale=label_scale,
        palette=classes,
        spectral_axis=spectral_axis(table),
        feature_names=data.feature_names,
        positions=data.positions,
        quantity=data.quantity,
    )


def for_display(values: Floats) -> list[float | None]:
    """Seven significant digits, which halves the size of an answer, and null for a gap."""
    digits = np.log10(np.abs(values), out=np.zeros(len(values)), where=values != 0)
    places = 6 - np.floor(digits).clip(-300, 300)
    # Positive powers of ten are exact, so the result is the double nearest to a short decimal.
    up, down = 10 ** places.clip(0), 10 ** (-places).clip(0)
    rounded = np.rint(values * up / down) * down / up
    return [None if math.isnan(x) else x for x in rounded.tolist()]
