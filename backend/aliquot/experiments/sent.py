"""Files that a request brought, as an errand gets them: they are still in their spool."""

from dataclasses import dataclass, replace

from aliquot.jobs.computation import Shelf
from aliquot.jobs.spool import Kept, Spooled
from aliquot.processes.child import ask_parent
from aliquot.tables.combine.folders import Folder, unpack
from aliquot.tables.combine.opening import ON_PROGRESS
from aliquot.tables.formats.source import Source
from aliquot.tables.limits import check_small
from aliquot.tables.plate_schemas import PlateMap
from aliquot.tables.plates.finding import read_map


@dataclass(frozen=True)
class SentFile:
    filename: str
    content: Kept

    def source(self, shelf: Shelf) -> Source:
        return Source(self.filename, shelf.read(self.content))

    def plate_map(self, shelf: Shelf) -> PlateMap:
        return read_map(self.source(shelf))


@dataclass(frozen=True)
class Sent:
    files: list[SentFile]
    unpacked: Folder | None = None
    """Without its files, if these are they."""

    def folder(self, shelf: Shelf) -> Folder:
        check_small(len(self.files), "files")
        sources = [each.source(shelf) for each in self.files]
        if self.unpacked is None:
            return unpack(sources)
        if isinstance(first := self.files[0].content, Spooled):
            ON_PROGRESS.set(lambda n_read: ask_parent((first.spool, n_read)))
        return replace(self.unpacked, files=sources)

    def copy_unpacked(self, shelf: Shelf) -> "Sent":
        folder = self.folder(shelf)
        files = [SentFile(f.filename, shelf.keep(f.content, anew=True)) for f in folder.files]
        return Sent(files, replace(folder, files=[]))
