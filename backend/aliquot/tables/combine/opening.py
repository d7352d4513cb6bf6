"""Many files parsed side by side in limited processes, and kept for the preview's next look."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from aliquot.errors import InputError, Problem
from aliquot.processes.supervisor import TaskFailed
from aliquot.tables.cells.notation import BELOW_LIMIT, NUMBER, TEXT
from aliquot.tables.formats import isolation
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.plate import Plates
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.roles import propose_roles
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.maps import map_in_spectra
from aliquot.tables.layouts.odd_cells import check_values
from aliquot.tables.layouts.sheet import Sheet, read_sheet
from aliquot.tables.limits import MANY_FILES, MEGABYTE, ONLY_SMALL
from aliquot.tables.options import FileOptions
from aliquot.tables.plates.finding import FileContent, could_be_map, find_plates
from aliquot.tables.table import Axis

_BATCH_FILES = 50
_BATCH_BYTES = 16 * MEGABYTE
_MOST_TEXT_CELLS = 50_000
_NAME_BYTES = 70
_AFTER_PARSING = {"quantity", "unlike_quantity"}

ON_PROGRESS: ContextVar[Callable[[int], None]] = ContextVar("progress", default=lambda n: None)
"""Is told how many files have been parsed, and cancels the reading by raising."""


@dataclass(frozen=True)
class Opened:
    """Plain data, so that it can come back from another process."""

    content: Measured | Sheet | None = None
    """None for a table that must be read beside its cells, as when some of them are odd."""
    problem: Problem | None = None
    features: Sequence[str] = ()
    """Of a table that is no spectrum."""
    names: Sequence[str] = ()
    """Whatever could name one of its features, if it were read in another way."""
    is_spectrum: bool = False
    n_values: int = 0
    n_bytes: int = 1000
    plates: Plates | None = None
    could_be_map: bool = False
    is_unfolded: bool = False

    def sheet(self, source: Source, options: FileOptions) -> Sheet | None:
        if isinstance(self.content, Measured):
            return read_sheet(source, self.content, options)
        kept = self.content
        return kept and replace(kept, source=source, options=options, notes=[*kept.notes])


_Key = tuple[bytes, str, str]
# A process that reads only small files keeps a tenth as much.
_kept: TTLCache[_Key, Opened] = TTLCache(
    400 * MEGABYTE, 900, getsizeof=lambda each: each.n_bytes * (10 if ONLY_SMALL.get() else 1)
)
_lock = threading.Lock()


def forget_parsed() -> None:
    with _lock:
        _kept.clear()


def expect_files(n_files: int) -> None:
    """So that their readers start while the files are still being fetched."""
    if n_files >= MANY_FILES:
        isolation.READERS.expect(1 + (n_files - 1) // _BATCH_FILES, __name__)


def open_all(files: Sequence[tuple[Source, FileOptions]]) -> Iterator[Opened]:
    """In order. Each file is read by itself, so no option about the whole table reads it again."""
    parsing = {id(own): own for _, own in files}
    for key, own in parsing.items():
        fields = FileOptions.model_fields.keys() - _AFTER_PARSING
        parsing[key] = FileOptions(**own.model_dump(include=fields))
    asked = [(source, parsing[id(own)]) for source, own in files]
    if len(files) < MANY_FILES:
        yield from _kept_or(_open_each, asked)
        return
    n_done = 0
    threads = ThreadPoolExecutor(isolation.N_PROCESSES)
    try:
        for batch in threads.map(partial(_kept_or, _open_apart), _batches(asked)):
            n_done += len(batch)
            ON_PROGRESS.get()(n_done)
            yield from batch
    finally:
        threads.shutdown(cancel_futures=True)


_Batch = list[tuple[Source, FileOptions]]


def _batches(files: _Batch) -> Iterator[_Batch]:
    batch: _Batch = []
    for each in files:
        batch.append(each)
        if len(batch) == _BATCH_FILES or _size(batch) > _BATCH_BYTES:
            yield batch
            batch = []
    yield batch


def _size(batch: _Batch) -> int:
    return sum(len(source.content) for source, _ in batch)


def _kept_or(open_batch: Callable[[_Batch], list[Opened]], batch: _Batch) -> list[Opened]:
    keys = [(source.digest, source.stem, own.model_dump_json()) for source, own in batch]
    with _lock:
        found = {key: kept for key in keys if (kept := _kept.get(key))}
    if new := {key: each for key, each in zip(keys, batch, strict=True) if key not in found}:
        for key, opened in zip(new, open_batch(list(new.values())), strict=True):
            found[key] = opened
            if not opened.problem and _kept.getsizeof(opened) <= _kept.maxsize:
                with _lock:
                    _kept[key] = opened
    return [found[key] for key in keys]


def _open_apart(batch: _Batch) -> list[Opened]:
    """If the process is lost, halving finds the file that did it."""
    try:
        return isolation.run_isolated(partial(_open_inside, batch), _size(batch) + _BATCH_BYTES)
    except TaskFailed:
        if half := len(batch) // 2:
            return _open_apart(batch[:half]) + _open_apart(batch[half:])
        message = "The file is damaged, or too large for the limits on time and memory."
        return [Opened(problem=Problem(field="file", message=message))]


def _open_inside(batch: _Batch) -> list[Opened]:
    isolation.IS_INSIDE.set()
    return _open_each(batch)


def _open_each(batch: _Batch) -> list[Opened]:
    opened = []
    for source, options in batch:
        try:
            opened.append(_open(source, options))
        except InputError as refusal:
            opened.append(Opened(problem=refusal.problems[0]))
    return opened


def _open(source: Source, options: FileOptions) -> Opened:
    found = open_file(source, options)
    if plates := find_plates(source, found, options):
        n_values = sum(read.values.size for plate in plates.plates for read in plate.reads)
        return Opened(plates=plates, n_values=n_values, n_bytes=9 * n_values + 20_000)
    return replace(_outline(source, found, options), could_be_map=could_be_map(found))


def _outline(source: Source, found: FileContent, options: FileOptions) -> Opened:
    if isinstance(found, Measured):
        # A copy, since a view would keep the whole file in memory.
        found = replace(found, values=found.values.copy(), axis=_with_shared_positions(found.axis))
        size = found.values.nbytes + found.axis.positions.nbytes // 4 + 1000 * len(found.values)
        whole = Opened(found, is_spectrum=True, n_values=found.values.size, n_bytes=size)
        as_map = None if options.orientation else map_in_spectra(found)
        return replace(whole, is_unfolded=bool(as_map and as_map.is_fluorescence))
    sheet = read_sheet(source, found, options)
    frame, is_map = sheet.frame, sheet.layout.orientation == "map"
    band, features, described = None, frame.names[1:], [0]
    if not is_map:
        proposal = propose_roles(frame)
        band = proposal.bands[0] if len(proposal.bands) == 1 else None
        features = [frame.names[column] for column in np.flatnonzero(proposal.is_feature)]
        described = sorted(set(range(len(frame.names))).difference(band.columns if band else []))
    n_values = int(np.count_nonzero(frame.kinds >= NUMBER))
    outline = Opened(is_spectrum=True, n_values=n_values, is_unfolded=is_map)
    if not (band or is_map):
        may_be_turned = frame.n_rows < _MOST_TEXT_CELLS and not (frame.kinds[:, 1:] == TEXT).any()
        names = [*frame.names, *(frame.text(0) if may_be_turned else [])]
        outline = Opened(None, None, features, names, False, n_values, _NAME_BYTES * len(names))
    is_odd = (frame.kinds == BELOW_LIMIT).any() or any(check_values(sheet, features, {}))
    if is_odd or len(described) * frame.n_rows > _MOST_TEXT_CELLS:
        return outline
    texts = dict(zip(described, frame.fetch(described), strict=True))
    names = _shared_names(tuple(frame.names))
    is_first_with_names = names[-1] is frame.names[-1]
    n_texts = len(described) * frame.n_rows + len(names) // (1 if is_first_with_names else 50)
    if band:
        band = Band(_shared_columns(tuple(band.columns)), _with_shared_positions(band.axis))
    numbers = frame.numbers.copy()
    fetch = partial(text_or_numbers, texts, numbers)
    plain = replace(
        frame,
        names=names,
        numbers=numbers,
        kinds=frame.kinds.copy(),
        fetch=fetch,
        band=band,
        origin=None,
    )
    kept = Sheet(Source(source.filename, b""), options, sheet.layout, plain, sheet.notes)
    return replace(
        outline,
        content=kept,
        n_bytes=outline.n_bytes + 9 * numbers.size + _NAME_BYTES * n_texts + 2000,
    )


def text_or_numbers(
    texts: dict[int, list[str]], numbers: NDArray[np.float64], wanted: Sequence[int]
) -> list[list[str]]:
    """What a frame fetches once it has left its file's cells behind."""
    return [
        [*texts[column]]
        if column in texts
        else ["" if np.isnan(x) else f"{x:.15g}" for x in numbers[:, column]]
        for column in wanted
    ]


def _with_shared_positions(axis: Axis) -> Axis:
    return replace(axis, positions=_shared_axis(np.asarray(axis.positions, np.float64).tobytes()))


# The files of a batch share one copy of each, also when they are pickled.
_shared_names: Callable[[tuple[str, ...]], list[str]] = lru_cache(maxsize=4)(list)
_shared_columns: Callable[[tuple[int, ...]], list[int]] = lru_cache(maxsize=4)(list)
_shared_axis: Callable[[bytes], NDArray[np.float64]] = lru_cache(maxsize=4)(np.frombuffer)
