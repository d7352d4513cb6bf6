"""Errands that read files of new samples, as a draft, which gives their preview and fixes."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from cachetools import LRUCache, cached

from aliquot.chemometrics.descriptive.calibration.unknowns import (
    read_rows,
    read_signals,
    require_curves,
)
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.curves import ReadBack
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import listing
from aliquot.experiments.computation import inherited_options
from aliquot.experiments.drafts import Draft, draft_files
from aliquot.experiments.sent import Sent
from aliquot.jobs.computation import Shelf, Stored
from aliquot.portable.intake import Intake, intake_of
from aliquot.portable.reading import NewFiles
from aliquot.portable.skipping import without_unreadable
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.codec import dump_table
from aliquot.tables.reader import Reading


@cached(LRUCache(16), key=lambda revision_id, result, shelf: result, lock=threading.Lock())
def analysis_intake(revision_id: str, result: Stored, shelf: Shelf) -> Intake:
    table, options = shelf.table(revision_id), inherited_options(revision_id, shelf)
    return intake_of(table, load_result(shelf.read(result)), options)


@dataclass(frozen=True)
class NewSamples(Draft):
    new: NewFiles = field(kw_only=True)

    @cached_property
    def reading(self) -> Reading:
        return self.new.reading

    def accepted(self) -> Reading:
        """With the notes that are stored. Raises those that are errors."""
        reading = replace(self.reading, notes=[*self.offered(self.reading.notes), *self.remarks])
        reading.raise_errors()
        return reading


@dataclass(frozen=True)
class SentSamples:
    intake: Callable[[Shelf], Intake]
    sent: Sent
    options: ImportOptions
    skip_unreadable: bool = False

    def draft(self, shelf: Shelf) -> NewSamples:
        folder = self.sent.folder(shelf)
        new = NewFiles.of(self.intake(shelf), folder.files, self.options)
        new = without_unreadable(new) if self.skip_unreadable else new
        files = draft_files(new.files, None)
        name = folder.name if folder.is_whole else listing((f.source.filename for f in files), 1)
        return NewSamples(self.options, files, remarks=new.files.notes, new=new, name=name)

    def for_prediction(self, shelf: Shelf) -> tuple[dict[str, object], int]:
        """The columns of its row, and the number of readings."""
        new = self.draft(shelf)
        reading = new.accepted()
        columns = {
            "name": new.name,
            "filenames": [each.source.filename for each in new.files],
            "n_rows": reading.table.n_rows,
            "n_samples": reading.table.n_samples,
            "notes": [note.model_dump(mode="json") for note in reading.notes],
            "content": shelf.keep(dump_table(reading.table)),
        }
        return columns, reading.table.features.size

    def read_back(self, revision_id: str, stored: Stored, shelf: Shelf) -> list[ReadBack]:
        result = load_result(shelf.read(stored))
        curves, new = require_curves(result), self.draft(shelf).accepted()
        table = shelf.table(revision_id)
        return read_rows(curves, table, find_study(table, result.request), new.table)


def read_back_typed(
    result: Stored, signals: list[float], analyte: str | None, shelf: Shelf
) -> list[ReadBack]:
    return read_signals(require_curves(load_result(shelf.read(result))), signals, analyte)
