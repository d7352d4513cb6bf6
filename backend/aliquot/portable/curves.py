"""Calibration curves that stand alone, and answer as any other model does."""

from dataclasses import dataclass, replace

from aliquot.chemometrics.archive import Array, Saved
from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.descriptive.calibration.standards import analyte_column
from aliquot.chemometrics.descriptive.calibration.unknowns import Reader, read_table, usual_share
from aliquot.chemometrics.model.prediction.labels import numbers_in
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.preprocessing.recipe import Recipe, replay, replay_all
from aliquot.chemometrics.preprocessing.registry import AnyStep
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.curves import FittedCurve, ReadBack
from aliquot.chemometrics.schemas.prediction import NewPrediction, PredictionResult
from aliquot.chemometrics.schemas.records import Interval
from aliquot.chemometrics.schemas.result import CurveResult
from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.combine.file_names import FILE_COLUMN
from aliquot.tables.table import Annotation, Table


@dataclass(frozen=True, eq=False)
class StoredCurves:
    curves: list[FittedCurve]
    """Without their standards."""
    usual_shares: list[float]
    feature_names: list[str]
    positions: Array | None
    recipe: list[AnyStep]
    learned: list[Saved]
    label_column: str | None
    analyte_column: str | None

    def process(self, values: Floats, rows: Indices) -> Floats:
        signals = Signals(values, rows, self.feature_names, self.positions)
        return replay_all(self.recipe, self.learned, signals)

    def _read(self, readers: list[Reader], table: Table) -> list[ReadBack]:
        return read_table(readers, table, self.feature_names, self.process, self.analyte_column)

    def _read_singly(self, readers: list[Reader], table: Table) -> list[ReadBack]:
        column, numbers = table.sample_column or "Row", list(map(str, range(table.n_rows)))
        annotations = table.annotations | {column: Annotation(numbers)}
        found = self._read(readers, replace(table, annotations=annotations, sample_column=column))
        for each in found:
            each.sample = table.sample_names[each.rows[0]]
        return found

    def predict(self, table: Table) -> PredictionResult:
        readers = [Reader(*each) for each in zip(self.curves, self.usual_shares, strict=True)]
        found = singly = self._read(readers, table)
        if table.n_samples < table.n_rows:
            singly = self._read_singly(readers, table)
        column = table.annotations.get(self.label_column or "")
        labels: list[float | None] = numbers_in(column) if column else [None] * table.n_rows
        entries = [_as_prediction(each, table, labels) for each in found]
        n_read = sum(each.in_domain for each in entries)
        return PredictionResult(
            task="regression",
            summary=f"Within the calibrated range: {n_read:,} of {count(len(found), 'reading')}.",
            label_column=self.label_column,
            classes=None,
            score_kind=None,
            rows=[_as_prediction(each, table, labels) for each in singly],
            samples=entries,
            n_filled=0,
            n_calibration_samples=min(each.n_standards for each in self.curves),
            n_training_rows=0,
            external_test=None,
            notices=[],
        )


def curves_of(table: Table, result: CurveResult) -> StoredCurves:
    request, standards = result.request, find_study(table, result.request).data.signals
    learned, signals = Recipe(request.preprocessing, standards).save(), standards
    for step, saved in zip(request.preprocessing, learned, strict=True):
        if step.needs_training_rows:
            saved["training"] = signals.values
        signals = replay(step, saved, signals)
    return StoredCurves(
        curves=without_standards(result.curves),
        usual_shares=[usual_share(each) for each in result.curves],
        feature_names=standards.names,
        positions=standards.positions,
        recipe=request.preprocessing,
        learned=learned,
        label_column=request.label_column,
        analyte_column=analyte_column(table, request),
    )


def without_standards(curves: list[FittedCurve]) -> list[FittedCurve]:
    return [each.model_copy(update={"standards": []}) for each in curves]


def _as_prediction(read: ReadBack, table: Table, labels: list[float | None]) -> NewPrediction:
    files, known = table.annotations.get(FILE_COLUMN), {labels[row] for row in read.rows} - {None}
    is_read, interval = read.concentration is not None, None
    if read.low is not None and read.high is not None:
        interval = Interval(low=read.low, high=read.high)
    beyond = {"predicted": read.extrapolated, "scores": None, "accepted": None, "interval": None}
    return NewPrediction(
        predicted=read.concentration,
        scores=None,
        accepted=None,
        interval=interval,
        row=None,
        rows=read.rows,
        sample=read.sample,
        analyte=read.analyte,
        remark=read.remark or None,
        file=files and listing(dict.fromkeys(files.text[row] for row in read.rows)),
        true=known.pop() if len(known) == 1 else None,
        extrapolated=None if read.extrapolated is None else beyond,
        expected_error=None,
        in_domain=is_read,
        distance=None,
        reason=None if is_read else "unusable" if read.signal is None else "extreme",
        n_filled=0,
        coordinates=None,
    )
