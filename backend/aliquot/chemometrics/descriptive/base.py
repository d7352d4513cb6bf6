"""What a method must provide that has no folds, no stored model and nothing to predict with."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from aliquot.chemometrics.methods.base import Grids, Offer, Shape
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.validation.study import Study
from aliquot.tables.table import Table


class DescriptiveMethod(Offer):
    """It works once, on all chosen rows: `study.data`, preprocessed in `material.processed`."""

    task = "exploration"
    keeps_unlabelled = False
    recomputed_table: str
    """The table of the workbook that `reference` repeats, in the columns that both have."""

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        usual: Grids = {p.name: [p.default] for p in self.parameters if p.default is not None}
        return usual | given

    def check(self, table: Table, study: Study) -> None:
        """Raises what cannot run. The dialog asks at every keystroke, so it must be quick."""

    def notices(self, table: Table, study: Study) -> Iterator[Notice]:
        """Those that follow from the design: said in the dialog, and again with the result."""
        yield from ()

    def seconds(self, study: Study) -> float:
        """Roughly, on one core."""
        return 0.01 + 2e-7 * study.data.X.size + 2e-5 * len(study.data)

    @abstractmethod
    def describe(self, table: Table, study: Study, common: dict[str, Any]) -> AnalysisResult:
        """A result of its own kind. `common` holds the fields that every result has."""

    @abstractmethod
    def paragraph(self, study: Study, result: AnalysisResult) -> Iterator[str]:
        """What was computed, in the words of a paper."""

    @abstractmethod
    def reference(self, table: Table, study: Study) -> partial[pd.DataFrame]:
        """For the script: a plain function of the preprocessed, scaled rows, their labels (None
        without a label column) and their sample numbers, all indexed by table row."""
