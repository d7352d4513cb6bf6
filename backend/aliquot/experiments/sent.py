"""Files that a request brought, as an errand gets them: they are still in their spool."""

from dataclasses import dataclass, replace

from aliquot.jobs.computation import Shelf
from aliquot.jobs.spool import Kept, Spool, Spooled
from aliquot.processes.child import ask_parent
from aliquot.tables.combine.folders import Folder, unpack
from aliquot.tables.combine.opening import ON_PROGRESS, expect_files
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

    @property
    def spools(self) -> set[Spool]:
        return {each.content.spool for each in self.files if isinstance(each.content, Spooled)}

    def folder(self, shelf: Shelf) -> Folder:
        check_small(len(self.files), "files")
        expect_files(len(self.files))
        sources = [each.source(shelf) for each in self.files]
        if self.unpacked is None:
            return unpack(sources)
        if spools := self.spools:
            ON_PROGRESS.set(lambda n_read: ask_parent((next(iter(spools)), n_read)))
        return replace(self.unpacked, files=sources)

    def keep_unpacked(self, shelf: Shelf) -> "Sent":
        folder = self.folder(shelf)
        files = [SentFile(f.filename, shelf.keep(f.content, for_later=True)) for f in folder.files]
        return Sent(files, replace(folder, files=[]))
