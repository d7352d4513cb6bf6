"""Tables from files and from DataFrames, read as an upload is."""

import re
import secrets
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from html import escape
from itertools import chain, groupby
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic_core import to_json

from aliquot.errors import InputError
from aliquot.library.arguments import parse
from aliquot.phrases import count
from aliquot.portable.intake import settled_options
from aliquot.tables import reader, table
from aliquot.tables.combine.folders import in_natural_order, is_litter, unpack
from aliquot.tables.combine.sorting import sort_files
from aliquot.tables.formats.source import Source
from aliquot.tables.limits import check_bytes, check_files, check_shape
from aliquot.tables.notes import Note
from aliquot.tables.options import ImportOptions, JoinOptions
from aliquot.tables.plates.finding import read_map, with_map

File = str | PathLike[str]

_AS_WRITTEN = {"encoding": "utf-8", "delimiter": ",", "decimal": ".", "keep_summary_rows": True}
_LONG_RUN = 30
_ONE_HEADER = {"orientation": "rows", "skip_rows": 0, "header_rows": 1}


@dataclass(frozen=True, eq=False, repr=False)
class Table(table.Table):
    name: str = "table"
    notes: Sequence[Note] = ()
    """What was assumed in reading it, each with the options that would change that."""
    options: ImportOptions = field(default_factory=ImportOptions)
    """Those that a model's new samples follow."""

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, **options: Any) -> "Table":
        """A row per measurement, with roles found as in a file. An index of names is a column."""
        source, written = frame_source(frame)
        return _read([source], chosen_options(written | options), [])

    def to_frame(self) -> pd.DataFrame:
        """Every column. Names stay text, also where they look like numbers."""
        described = {
            name: each.text if name == self.sample_column else _typed(each)
            for name, each in self.annotations.items()
        }
        features = pd.DataFrame(self.features, columns=self.feature_names)
        return pd.concat([pd.DataFrame(described), features], axis=1)[self.column_names]

    def __repr__(self) -> str:
        sizes = {"row": self.n_rows, "sample": self.n_samples, "feature": len(self.feature_names)}
        return f"{self.name}: {', '.join(count(n, noun) for noun, n in sizes.items())}"

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{escape(note.message)}</li>" for note in self.notes)
        cells = self.to_frame().to_html(max_rows=10, max_cols=12)
        return f"<p><b>{escape(repr(self))}</b></p><ul>{notes}</ul>{cells}"


def frame_source(frame: pd.DataFrame) -> tuple[Source, dict[str, Any]]:
    """As a file, with the options that say how that is written."""
    if not isinstance(frame, pd.DataFrame) or frame.columns.nlevels > 1:
        raise InputError("from_frame takes a DataFrame with one level of column names.")
    check_shape(*frame.shape)
    return Source("frame", _as_csv(frame)), _AS_WRITTEN | _ONE_HEADER


def _as_csv(frame: pd.DataFrame) -> bytes:
    """pandas is slow to write numbers, so a JSON encoder writes a long run of their columns."""
    has_names = any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index)
    start, stop, end = 0, 0, 0
    for dtype, run in groupby(frame.dtypes):
        end += (n := len(list(run)))
        if isinstance(dtype, np.dtype) and dtype.kind in "fiu" and n > stop - start:
            start, stop = end - n, end
    if stop - start < _LONG_RUN:
        return frame.to_csv(index=has_names).encode(errors="replace")
    numbers, gap = frame.iloc[:, start:stop], secrets.token_hex()
    others = frame.iloc[:, np.r_[:start, stop:end]].copy()
    others.insert(start, gap, gap)
    headings = numbers.iloc[:0].to_csv(index=False).rstrip("\r\n").encode(errors="replace")
    rows = (to_json(row.tolist())[1:-1].replace(b"NaN", b"") for row in numbers.to_numpy())
    around = others.to_csv(index=has_names).encode(errors="replace").split(gap.encode())
    return b"".join(chain(*zip(around, [headings, *rows, b""], strict=True)))


def _typed(column: table.Annotation) -> Any:
    """Whole numbers stay whole, so that the class 1 does not come back as 1.0."""
    if column.numbers is None:
        return column.text
    is_whole = all(re.fullmatch(r"-?\d{1,15}", cell) for cell in column.text)
    return column.numbers.astype(int) if is_whole else column.numbers


def read_table(
    files: File | Iterable[File],
    /,
    join: File | Iterable[File] | Mapping[File, Mapping[str, Any]] = (),
    plate_map: File | None = None,
    **options: Any,
) -> Table:
    """A file, a folder, a zip, or several of them. `options` are those of an upload.

    `join` names files of labels or reference values, or maps each to its options.
    `plate_map` names a file that says what each well of the plates holds.
    """
    own: Mapping[File, Mapping[str, Any]] = join if isinstance(join, Mapping) else {}
    joined = [(open_file(each), parse(JoinOptions, own.get(each, {}))) for each in _listed(join)]
    return _read(open_files(files), chosen_options(options, plate_map), joined)


def chosen_options(options: Mapping[str, Any], plate_map: File | None = None) -> ImportOptions:
    chosen = parse(ImportOptions, options)
    return chosen if plate_map is None else with_map(chosen, read_map(open_file(plate_map)))


def open_files(files: File | Iterable[File]) -> list[Source]:
    return [source for each in _listed(files) for source in _open_all(each)]


def _listed(files: File | Iterable[File]) -> list[File]:
    listed = list(files) if isinstance(files, Iterable) and not isinstance(files, str) else [files]
    if isinstance(files, pd.DataFrame) or not all(isinstance(f, str | PathLike) for f in listed):
        raise InputError("Name files by their paths. For a DataFrame, use Table.from_frame.")
    return listed


def _open_all(file: File) -> list[Source]:
    path = Path(file).expanduser()
    if not path.is_dir():
        return [open_file(file)]
    root, found, n_bytes = path.resolve(), {}, 0
    for each in root.rglob("*"):
        name = each.relative_to(root).as_posix()
        if each.is_file() and not is_litter(name):
            found[f"{root.name.lstrip('.')}/{name}"] = each
            n_bytes += each.stat().st_size
            check_files(len(found), n_bytes)
    if not found:
        raise InputError(f"{path} holds no files of measurements.", "file")
    return [open_file(found[name], name) for name in sorted(found, key=in_natural_order)]


def open_file(file: File, name: str | None = None) -> Source:
    path = Path(file).expanduser()
    try:
        check_bytes(path.stat().st_size)
        return Source(name or path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.", "file") from None


def _read(
    sources: list[Source], chosen: ImportOptions, joined: list[tuple[Source, JoinOptions]]
) -> Table:
    folder = unpack(sources)
    files = sort_files(folder.files, chosen)
    first, *others = files.measurements
    appended = [(each, chosen) for each in others]
    reading = reader.read_table(first, chosen, appended, [*files.references, *joined])
    reading.raise_errors()
    for note in reading.notes:
        if note.level == "warning":
            warnings.warn(note.spelled_out(), stacklevel=3)
    found = {each.name: getattr(reading.table, each.name) for each in fields(reading.table)}
    followed = settled_options(chosen, reading.layouts[0], reading.former_names)
    return Table(**found, name=folder.name, notes=[*reading.notes, *files.notes], options=followed)
