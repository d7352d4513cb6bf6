"""Transfers, as an errand works them out."""

from dataclasses import dataclass

from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.transfer import before_and_after
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.transfer import SuggestedStandard, TransferReport, TransferRequest
from aliquot.jobs.computation import Shelf
from aliquot.portable.file import load_file, pack
from aliquot.portable.transfer import suggest, transfer
from aliquot.predictions.reading import SentSamples
from aliquot.released.computation import NewModel, Training, stored_model
from aliquot.schema import Schema
from aliquot.tables.notes import Note
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.codec import load_table


class TransferPreview(Schema):
    transfer: TransferReport
    figure: Figure
    notes: list[Note]
    """What the reader assumed about the files."""


@dataclass(frozen=True)
class Original:
    model_id: str
    trained_by: tuple[AnalysisRequest, ImportOptions] | None
    """None for a model that has no training table."""

    def _table(self, shelf: Shelf) -> bytes:
        return shelf.read(stored_model(self.model_id, "training_table"))

    def suggest(self, count: int, shelf: Shelf) -> list[SuggestedStandard]:
        training = self.trained_by and (load_table(self._table(shelf)), self.trained_by[0])
        return suggest(load_file(shelf.read(stored_model(self.model_id))), training, count)

    def transfer(
        self, new: SentSamples, old: SentSamples | None, request: TransferRequest, shelf: Shelf
    ) -> tuple[NewModel, TransferPreview]:
        first = old.draft(shelf).accepted().table if old else None
        reading, opened, training = new.draft(shelf).accepted(), None, None
        if self.trained_by:
            table = self._table(shelf)
            opened = load_table(table), self.trained_by[0]
            training = Training(shelf.keep(table), *self.trained_by)
        file = load_file(shelf.read(stored_model(self.model_id)))
        file, report = transfer(file, reading.table, request, opened, first)
        figure = before_and_after(report)
        said = TransferPreview(transfer=report, figure=figure, notes=reading.notes)
        return NewModel.of(pack(file), training, shelf), said
