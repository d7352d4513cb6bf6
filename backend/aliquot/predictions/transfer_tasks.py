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
from aliquot.released.computation import NewModel, Training, stored_model, training_request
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
    options: ImportOptions | None
    """Those of its training table, if it has one."""

    def _table(self, shelf: Shelf) -> bytes:
        return shelf.read(stored_model(self.model_id, "training_table"))

    def _request(self, shelf: Shelf) -> AnalysisRequest:
        return AnalysisRequest.model_validate_json(shelf.read(training_request(self.model_id)))

    def suggest(self, count: int, shelf: Shelf) -> list[SuggestedStandard]:
        training = (load_table(self._table(shelf)), self._request(shelf)) if self.options else None
        return suggest(load_file(shelf.read(stored_model(self.model_id))), training, count)

    def transfer(
        self, new: SentSamples, old: SentSamples | None, request: TransferRequest, shelf: Shelf
    ) -> tuple[NewModel, TransferPreview]:
        first = old.draft(shelf).accepted().table if old else None
        reading, opened, training = new.draft(shelf).accepted(), None, None
        if self.options:
            table, trained_by = self._table(shelf), self._request(shelf)
            opened = load_table(table), trained_by
            training = Training(shelf.keep(table), trained_by, self.options)
        file = load_file(shelf.read(stored_model(self.model_id)))
        file, report = transfer(file, reading.table, request, opened, first)
        figure = before_and_after(report)
        said = TransferPreview(transfer=report, figure=figure, notes=reading.notes)
        return NewModel.of(pack(file), training, shelf), said
