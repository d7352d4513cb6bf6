"""An analysis run in this process, and its result as attributes, DataFrames and figures."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from aliquot.chemometrics import analysis
from aliquot.chemometrics.descriptive.calibration import unknowns
from aliquot.chemometrics.figures import registry as figures
from aliquot.chemometrics.figures.complete_set import every_figure
from aliquot.chemometrics.figures.description import Figure as Description
from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.printing.settings import Look, Printing
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.chemometrics.planning.check import check_request, default_name, suited_method
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.diagnostics import Diagnostics
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.errors import InputError
from aliquot.library.arguments import parse
from aliquot.library.predicting import Model, NewSamples, Predictions
from aliquot.library.reading import File, Table
from aliquot.reports.figure_files import zip_figures
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import Publication
from aliquot.reports.release import model_file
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

    def __getstate__(self) -> dict[str, Any]:
        """Without what has been worked out on demand."""
        kept = {name: vars(self)[name] for name in ("table", "fields", "_predictor")}
        return kept | {"_plain": replace(self._plain)}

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

    def _described(self, name: str, options: dict[str, Any]) -> tuple[Description, Printing]:
        of_print = {key: options.pop(key) for key in Printing.model_fields if key in options}
        asked, subject = parse(FigureOptions, options), self._plain.subject
        if figures.uses_diagnostics(subject, name, asked):
            subject = self._whole.subject
        described = figures.describe(subject, name, asked)
        if described is None:
            known = ", ".join(self.figure_names())
            raise InputError(f"This analysis has no figure “{name}”. It has {known}.", "name")
        return described, parse(Printing, of_print)

    def figure(self, name: str, **options: Any) -> "Figure":
        """`options` are those of the API's figure of that name, and of its printing."""
        from aliquot.chemometrics.figures.printing.drawing import draw, to_svg  # Slow import.
        from aliquot.chemometrics.figures.printing.files import lost_names

        described, printing = self._described(name, options)
        drawn = draw(described, printing=printing)
        if message := lost_names(drawn):
            warnings.warn(message, stacklevel=2)
        # A notebook shows Matplotlib's figures by itself only once pyplot has been used.
        vars(drawn)["_repr_svg_"] = partial(to_svg, drawn)
        return drawn

    def save_figure(self, name: str, path: str | PathLike[str], **options: Any) -> None:
        """As the page exports it. The format is that of the path's ending."""
        from aliquot.chemometrics.figures.printing.files import figure_file

        ending = Path(path).suffix[1:].lower()
        options = {"format": "tiff" if ending == "tif" else ending} | options
        Path(path).write_bytes(figure_file(*self._described(name, options)))

    def save_figures(self, path: str | PathLike[str], **look: Any) -> None:
        """A zip of every figure, with its numbers and its caption."""
        every = list(every_figure(self._whole.subject))
        Path(path).write_bytes(zip_figures(every, parse(Look, look)))

    def read_back(self, new: Table | Iterable[float], analyte: str | None = None) -> pd.DataFrame:
        """Concentrations off a calibration curve, for a table of new samples or for signals."""
        curves = unknowns.require_curves(self.fields)
        if isinstance(new, Table):
            study = find_study(self.table, self.fields.request)
            found = unknowns.read_rows(curves, self.table, study, new)
        else:
            found = unknowns.read_signals(curves, [float(each) for each in new], analyte)
        return pd.DataFrame([each.model_dump() for each in found])

    @cached_property
    def final_model(self) -> Model:
        """As `load_model` would give it, and with the training samples for a transfer."""
        named = replace(self._plain, name=self._plain.name[:200])
        file = model_file(named, self.table.options, self._predictor)
        return Model(file, (self.table, self.fields.request))

    def predict(
        self, new: NewSamples, /, plate_map: File | None = None, **options: Any
    ) -> Predictions:
        """As `Model.predict`. The first call works out the model's domain."""
        return self.final_model.predict(new, plate_map, **options)

    def save_model(self, path: File, name: str | None = None) -> None:
        """The final model as one file. Warns if that holds training rows."""
        self.final_model.save(path, name)

    def methods_paragraph(self) -> str:
        return describe_methods(self._plain)

    def report(self) -> str:
        """The self-contained HTML page."""
        from aliquot.reports.report import write_report  # Imports Matplotlib.

        return write_report(self._whole)

    def __repr__(self) -> str:
        warned = [each.message for each in self.fields.notices if each.level == "warning"]
        return "\nWarning: ".join([f"{self._plain.name}. {self.fields.summary}", *warned])

    def _repr_html_(self) -> str:
        from aliquot.reports.report import write_summary  # Imports Matplotlib.

        return write_summary(self._plain)
