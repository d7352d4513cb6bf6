"""Finding the rows of one revision in another. A row is known by its file and its place there."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from aliquot.experiments.computation import outline, stored_file
from aliquot.experiments.schemas import FileRecord
from aliquot.jobs.computation import Shelf
from aliquot.tables.table import Table

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class _Block:
    """The rows that one file gave."""

    rows: slice
    sheet: str | None
    cut: object
    """If two readings agree in this, they cut the file into the same rows."""


class _Side:
    def __init__(self, shelf: Shelf, revision_id: str) -> None:
        record = outline(revision_id, shelf)
        self.shelf, self.revision_id, self.options = shelf, revision_id, record.options
        self.n_rows = record.summary.n_rows
        self.files = {each.id: each for each in record.files if each.use != "join"}
        self.has_plates = record.summary.n_plates > 0

    @cached_property
    def table(self) -> Table:
        return self.shelf.table(self.revision_id)

    def blocks(self) -> dict[str, _Block]:
        sizes = self._sizes()
        ends = accumulate(sizes)
        return {
            key: _Block(slice(end - size, end), file.layout.sheet, (size, self._cut(file)))
            for (key, file), size, end in zip(self.files.items(), sizes, ends, strict=True)
        }

    def _sizes(self) -> list[int]:
        sizes = [each.n_rows for each in self.files.values() if each.n_rows is not None]
        if len(self.files) == 1:
            return [self.n_rows]
        if len(sizes) == len(self.files):
            return sizes
        # Release 0.1.0 did not count them, but its last column of text names each row's file.
        for column in reversed(self.table.annotations.values()):
            counts = Counter(column.text)
            pairs = zip(counts, self.files.values(), strict=False)
            if len(counts) == len(self.files) and all(n.startswith(f.filename) for n, f in pairs):
                return list(counts.values())
        return [0] * len(self.files)

    def _cut(self, file: FileRecord) -> object:
        layout, options = file.layout, file.options or self.options
        first_row = layout.skip_rows + layout.header_rows
        hidden = options.hidden, self.options.hidden
        return layout.orientation, layout.pivot, first_row, options.keep_summary_rows, hidden

    def wells(self) -> Iterator[tuple[Hashable, int]]:
        """Each well that went into a row, known by its file and its plate's place in that."""
        by_name = {file.filename: key for key, file in reversed(self.files.items())}
        seen: Counter[str] = Counter()
        for plate in self.table.plates.plates if self.table.plates else []:
            if key := by_name.get(plate.files[0]):
                seen[key] += 1
                sheet = self.files[key].options or self.options
                for well, row in plate.table_rows.items():
                    yield (key, sheet.sheet, seen[key], well), row


def follow(chosen: Mask, source: str, target: str, shelf: Shelf) -> tuple[Mask, int]:
    """The rows of revision `target` that are the chosen rows of `source`, and how many it lacks."""
    old, new = _Side(shelf, source), _Side(shelf, target)
    _recognise_files(shelf, old, new)
    if old.has_plates or new.has_plates:
        before, after = _same_wells(old, new)
    else:
        before, after = _same_rows(old, new)
    found = np.zeros(new.n_rows, bool)
    found[after] = True
    # A row that combines several wells is chosen only if all of them were.
    found[after[~chosen[before]]] = False
    return found, int(chosen.sum()) - len(np.unique(before[found[after]]))


def _recognise_files(shelf: Shelf, old: _Side, new: _Side) -> None:
    """A file that was removed and sent again, byte for byte, is the same file."""

    def content(file_id: str) -> bytes:
        return shelf.read(stored_file(file_id))

    removed = [file for key, file in old.files.items() if key not in new.files]
    files = {}
    for key, file in new.files.items():
        like = (f for f in removed if (f.filename, f.size) == (file.filename, file.size))
        twins = (f for f in like if key not in old.files and content(f.id) == content(key))
        if twin := next(twins, None):
            removed.remove(twin)
        files[twin.id if twin else key] = file
    new.files = files


def _same_wells(old: _Side, new: _Side) -> NDArray[np.intp]:
    rows = dict(new.wells())
    pairs = [(row, rows[well]) for well, row in old.wells() if well in rows]
    return np.array(pairs, np.intp).reshape(-1, 2).T


def _same_rows(old: _Side, new: _Side) -> NDArray[np.intp]:
    """Shape (2, n): rows of the old table, and the same rows in the new."""
    blocks, pairs = new.blocks(), [np.empty((2, 0), np.intp)]
    for key, before in old.blocks().items():
        after = blocks.get(key)
        if after is None or after.sheet != before.sheet:
            continue
        if after.cut == before.cut:
            places = np.tile(np.arange(before.rows.stop - before.rows.start), (2, 1))
        else:
            shared = set(old.table.feature_names) & set(new.table.feature_names)
            known = _by_values(new.table, after.rows, shared)
            earlier = _by_values(old.table, before.rows, shared)
            matches = [
                (place, known[values]) for values, place in earlier.items() if values in known
            ]
            places = np.array(matches, np.intp).reshape(-1, 2).T
        pairs.append(places + np.array([[before.rows.start], [after.rows.start]]))
    return np.hstack(pairs)


def _by_values(table: Table, rows: slice, shared: Collection[str]) -> dict[Hashable, int]:
    """Places within a file, by readings. Under another header no name is shared, so all count."""
    names = table.feature_names
    columns = sorted((c for c, name in enumerate(names) if name in shared), key=names.__getitem__)
    alike = defaultdict(list)
    for place, row in enumerate(table.features[rows][:, columns or slice(None)]):
        alike[row.tobytes()].append(place)
    # Rows with equal readings are told apart by their order, unless their number has changed.
    return {
        (values, len(places), nth): place
        for values, places in alike.items()
        for nth, place in enumerate(places)
    }
