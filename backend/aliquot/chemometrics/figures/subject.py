"""What the figures of an analysis are drawn from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.figures.description import Style
from aliquot.chemometrics.figures.style import nth_style, palette
from aliquot.chemometrics.schemas.diagnostics import Contributions, Diagnostics, OutOfFold
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.tables.table import Table


@dataclass(frozen=True, eq=False)
class Subject:
    """A figure that needs one of the optional parts is left out without it."""

    table: Table
    result: AnalysisResult
    diagnostics: Diagnostics | None = None
    out_of_fold: OutOfFold | None = None
    contributions: Contributions | None = None
    prediction: PredictionResult | None = None

    @property
    def label(self) -> str:
        return self.result.request.label_column or ""

    @cached_property
    def styles(self) -> dict[str, Style]:
        """Of the result's classes, in the order in which figures list them."""
        classes = set(self.result.classes or ())
        every = palette(self.table, self.label).classes if classes else []
        return {name: nth_style(index) for index, name in enumerate(every) if name in classes}

    def parameter_label(self, name: str) -> str:
        """As in the dialog."""
        search = self.result.search
        if search and name in ("recipe", "method"):
            return name.capitalize()
        methods = search.methods if search else [self.result.request.method]
        settings = (each for method in methods for each in find_offer(method).parameters)
        unit = self.result.feature_selection.unit if self.result.feature_selection else "feature"
        kept = f"{unit.capitalize()}s kept"
        return next((each.label for each in settings if each.name == name), kept)

    def held_out(self, folds: OutOfFold) -> tuple[Predictions, str]:
        """The rows that `folds` places, and what a caption must add about them."""
        note = " The first repeat is shown." * (self.result.request.cv_repeats > 1)
        if folds.merged_folds:
            note += f" To keep this quick, the folds were merged into {folds.n_folds} larger ones."
        return self.result.training_predictions.take(np.array(folds.indices)), note
