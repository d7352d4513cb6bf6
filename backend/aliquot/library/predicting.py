"""A model's file, loaded in this process, and its predictions."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from aliquot.chemometrics.schemas.advice import Specification
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.chemometrics.schemas.transfer import USUAL_STANDARDS, TransferReport, TransferRequest
from aliquot.errors import InputError
from aliquot.library.arguments import parse
from aliquot.library.reading import File, Table, chosen_options, frame_source, open_file, open_files
from aliquot.portable.export import Level, prediction_csv, prediction_table
from aliquot.portable.file import ModelFile, dump_file, exported, load_file
from aliquot.portable.monitoring.advice import Standing
from aliquot.portable.monitoring.specification import check_limits
from aliquot.portable.reading import NewFiles
from aliquot.portable.skipping import without_unreadable
from aliquot.portable.transfer import Training, suggest, transfer
from aliquot.schema import Name, Schema
from aliquot.tables import table
from aliquot.tables.combine.folders import unpack
from aliquot.tables.notes import Note

NewSamples = Table | pd.DataFrame | File | Iterable[File]


class Predictions:
    """Has the attributes of `fields`, the API's result: `predictions.samples[0].predicted`."""

    def __init__(self, fields: PredictionResult, notes: list[Note]) -> None:
        self.fields, self.notes = fields, notes

    def __getattr__(self, name: str) -> Any:
        if name not in PredictionResult.model_fields:
            raise AttributeError(f"Predictions have no attribute {name!r}")
        return getattr(self.fields, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *PredictionResult.model_fields]

    def frame(self, level: Level = "samples") -> pd.DataFrame:
        """The columns of the CSV, with a line for each sample or each row."""
        header, *lines = prediction_table(self.fields, _checked(level))
        frame = pd.DataFrame(lines, columns=header)
        return frame.assign(in_domain=frame["in_domain"] == "true")

    def to_csv(self, level: Level = "samples") -> str:
        return prediction_csv(self.fields, _checked(level))

    @property
    def warnings(self) -> list[str]:
        read = [each.spelled_out() for each in self.notes if each.level == "warning"]
        return read + [each.message for each in self.fields.notices if each.level == "warning"]

    def __repr__(self) -> str:
        return "\nWarning: ".join([self.fields.summary, *self.warnings])


def _checked(level: Level) -> Level:
    if level not in ("samples", "rows"):
        raise InputError(f"The level is samples or rows, not “{level}”.", "level")
    return level


class Model:
    def __init__(
        self,
        file: ModelFile,
        training: Training | None = None,
        report: TransferReport | None = None,
    ) -> None:
        self._file, self._training = file, training
        self.report = report
        """Of the transfer that has just made it, standard by standard."""
        self.name, self.version, self.card = file.name, file.version, file.card
        self.training_rows = file.training_rows
        """Why its file holds training rows; None if it holds none."""

    def predict(
        self,
        new: NewSamples,
        /,
        plate_map: File | None = None,
        *,
        limits: dict[str, Any] | None = None,
        skip_unreadable: bool = False,
        **options: Any,
    ) -> Predictions:
        """Files and DataFrames are read as the training files were. `options` are an upload's."""
        standing = Standing(parse(Specification, limits or {}))
        check_limits(self.card, standing.limits)
        ready, notes = self._read(new, plate_map, options, skip_unreadable)
        return Predictions(self._file.predict(ready, standing=standing), notes)

    def suggest_standards(self, count: int = USUAL_STANDARDS) -> pd.DataFrame:
        """The training samples to measure on another instrument, most useful first."""
        return pd.DataFrame([dict(each) for each in suggest(self._file, self._training, count)])

    def transfer(
        self,
        standards: NewSamples,
        /,
        original: NewSamples | None = None,
        plate_map: File | None = None,
        **options: Any,
    ) -> "Model":
        """For the instrument that measured them. `options` are a transfer's and an upload's."""
        asked = {key: options.pop(key) for key in TransferRequest.model_fields if key in options}
        request, new = parse(TransferRequest, asked), self._read(standards, plate_map, options)[0]
        first = None if original is None else self._read(original, plate_map, options)[0]
        file, report = transfer(self._file, new, request, self._training, first)
        for each in report.notices:
            if each.level == "warning":
                warnings.warn(each.message, stacklevel=2)
        # Through its file, since the order of an array in memory changes the last digits.
        return Model(load_file(dump_file(file)), self._training, report)

    def _read(
        self,
        new: NewSamples,
        plate_map: File | None,
        options: dict[str, Any],
        skip_unreadable: bool = False,
    ) -> tuple[table.Table, list[Note]]:
        if isinstance(new, Table):
            if not (options or plate_map) and (ready := self._as_it_is(new)):
                return ready, []
            stated = {
                "quantity": new.axis and new.axis.quantity,
                "sample_column": new.sample_column,
            }
            new, options = new.to_frame(), stated | options
        if isinstance(new, pd.DataFrame):
            source, written = frame_source(new)
            sources, options = [source], written | options
        else:
            sources = unpack(open_files(new)).files
        files = NewFiles.of(self._file.intake, sources, chosen_options(options, plate_map))
        files = without_unreadable(files) if skip_unreadable else files
        reading = files.reading
        reading.raise_errors()
        return reading.table, reading.notes + files.files.notes

    def _as_it_is(self, new: Table) -> table.Table | None:
        """A table that has the model's features, and its kind of value."""
        intake = self._file.intake
        if new.feature_names != intake.features:
            return None
        if not intake.spectra:
            return new
        is_alike = new.axis is not None and (
            (new.axis.quantity, new.axis.unit) == (intake.spectra.quantity, intake.spectra.unit)
            and new.axis.quantity is not None
        )
        return new if is_alike else None

    def save(self, path: File, name: str | None = None) -> None:
        """The file that `load_model`, `aliquot predict` and the Models page take."""
        file = replace(self._file, name=parse(_Naming, {"name": name or self.name}).name)
        if self.training_rows:
            warnings.warn(self.training_rows, stacklevel=2)
        Path(path).expanduser().write_bytes(exported(file))

    def __repr__(self) -> str:
        lead = f"{self.name}, version {self.version}. {self.card.summary}"
        return "\nWarning: ".join([lead, *self.card.warnings])


class _Naming(Schema):
    name: Name


def load_model(path: File) -> Model:
    """Runs no code from the file. One that is damaged, too large or newer is an InputError."""
    return Model(load_file(open_file(path).content))
