"""An analysis run in this process, and its result as attributes, DataFrames and figures."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from aliquot.chemometrics import analysis
from aliquot.chemometrics.figures import registry as figures
from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.chemometrics.planning.check import check_request, default_name, suited_method
from aliquot.chemometrics.schemas.diagnostics import Diagnostics
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.errors import InputError
from aliquot.library.arguments import parse
from aliquot.library.reading import Table
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import Publication
from aliquot.reports.tables import registry as tables

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def analyse(table: Table, method: str | None = None, **fields: Any) -> "Result":
    """`fields` are those of the API's request. The method is by default what suits the label."""
    if not isinstance(table, Table):
        raise InputError("analyse takes a table from read_table or Table.from_frame.", "table")
    request = parse(AnalysisRequest, {"method": method or "", **fields})
    request.method = request.method or suited_method(table, request.label_column)
    check = check_request(table, request)
    if check.errors:
        raise InputError.of(check.errors)
    return Result(table, *analysis.analyse_and_save(table, check.request), default_name(check))


class Result:
    """Has the attributes of `fields`, the API's result: `result.cv.pooled.accuracy`."""

    def __init__(self, table: Table, fields: AnalysisResult, predictor: bytes, name: str) -> None:
        self.table, self.fields, self._predictor = table, fields, predictor
        self._plain = Publication(
            name=name,
            finished_at=datetime.now(UTC),
            experiment_name=table.name,
            table=table,
            result=fields,
        )

    def __getattr__(self, name: str) -> Any:
        # Copying and unpickling ask before there are any fields.
        if name == "fields" or name not in type(self.fields).model_fields:
            raise AttributeError(f"A result has no attribute {name!r}")
        return getattr(self.fields, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *type(self.fields).model_fields]

    @cached_property
    def diagnostics(self) -> Diagnostics:
        """Loadings, T² and Q, ROC curves and SIMCA's acceptance, worked out on first use."""
        return diagnose(self.table, self.fields, self._predictor)

    @cached_property
    def _whole(self) -> Publication:
        if not self.fields.has_model:
            return self._plain
        return replace(self._plain, diagnostics=self.diagnostics)

    def frame_names(self) -> list[str]:
        return list(tables.build_tables(self._whole))

    def frame(self, name: str) -> pd.DataFrame:
        """A sheet of the workbook. Rows count from 1, as on the pages."""
        publication = self._whole if name in tables.USING_DIAGNOSTICS else self._plain
        table = tables.find_table(publication, name)
        frame = pd.DataFrame(table.rows, columns=list(table.header))
        frame.attrs = {"title": table.title, "note": table.note}
        return frame

    def figure_names(self) -> list[str]:
        return [name for name in figures.FIGURES if figures.describe(self._whole.subject, name)]

    def figure(self, name: str, **options: Any) -> "Figure":
        """As in the report. `options` are those of the API's figure of that name."""
        from aliquot.chemometrics.figures.drawing import draw, to_svg  # Slow to import.

        publication = self._whole if name in figures.USING_DIAGNOSTICS else self._plain
        described = figures.describe(publication.subject, name, parse(FigureOptions, options))
        if described is None:
            known = ", ".join(self.figure_names())
            raise InputError(f"This analysis has no figure “{name}”. It has {known}.", "name")
        drawn = draw(described)
        # A notebook shows Matplotlib's figures by itself only once pyplot has been used.
        vars(drawn)["_repr_svg_"] = partial(to_svg, drawn)
        return drawn

    def methods_paragraph(self) -> str:
        return describe_methods(self._plain)

    def report(self) -> str:
        """The self-contained HTML page."""
        from aliquot.reports.report import write_report  # Imports Matplotlib.

        return write_report(self._whole)

    def __repr__(self) -> str:
        warnings = [each.message for each in self.fields.notices if each.level == "warning"]
        return "\nWarning: ".join([f"{self._plain.name}. {self.fields.summary}", *warnings])

    def _repr_html_(self) -> str:
        from aliquot.reports.report import write_summary  # Imports Matplotlib.

        return write_summary(self._plain)
