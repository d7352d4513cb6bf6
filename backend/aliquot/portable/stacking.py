"""Several files of new samples, each read in its own way, as one table."""

from collections import Counter

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.combine.file_names import FILE_COLUMN
from aliquot.tables.combine.file_notes import by_level, gather_notes
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import Note, info, warning
from aliquot.tables.reader import Reading
from aliquot.tables.table import Annotation, Table


def stack_readings(files_read: list[tuple[Sheet, Reading | None]]) -> Reading:
    """Rows with one sample name are one sample, whichever files they come from."""
    readings = {sheet.source.filename: reading for sheet, reading in files_read if reading}
    tables = {name: reading.table for name, reading in readings.items()}
    first, *_ = tables.values()
    shared = set.intersection(*(set(table.feature_names) for table in tables.values()))
    features = [name for name in first.feature_names if name in shared]
    named = (table.sample_column for table in tables.values() if table.sample_column)
    sample_column = next(named, "Sample, by file")
    samples = [each for name, table in tables.items() for each in _sample_names(name, table)]
    files = [name for name, table in tables.items() for _ in range(table.n_rows)]
    own = {sample_column: Annotation(samples)}
    own.setdefault(FILE_COLUMN, Annotation(files))
    annotations = own | _metadata(list(tables.values()), own, len(features))
    values = [
        table.features[:, np.isin(table.feature_names, features)] for table in tables.values()
    ]
    table = Table(
        [*annotations, *features],
        features,
        np.ascontiguousarray(np.vstack(values)),
        annotations,
        sample_column,
    )
    layouts = [sheet.layout for sheet, _ in files_read]
    generated = [FILE_COLUMN, *(name for each in readings.values() for name in each.generated)]
    by_file = [(sheet.source.filename, (reading or sheet).notes) for sheet, reading in files_read]
    notes = by_level(gather_notes(by_file, len(by_file)) + _describe(tables, samples, files))
    return Reading(table, notes, layouts, {}, list(dict.fromkeys(generated)))


def _sample_names(filename: str, table: Table) -> list[str]:
    if table.sample_column is not None:
        return table.sample_names
    if table.n_samples == 1:
        return [filename] * table.n_rows
    return [f"{filename}, {name.lower()}" for name in table.sample_names]


def _metadata(
    tables: list[Table], own: dict[str, Annotation], n_features: int
) -> dict[str, Annotation]:
    """Columns are matched whatever their case, and are empty in a file that lacks them."""
    spelling = {name.casefold(): name for table in tables[::-1] for name in table.annotations}
    keys = dict.fromkeys(name.casefold() for table in tables for name in table.annotations)
    wanted = [key for key in keys if spelling[key] not in own]
    check_shape(sum(table.n_rows for table in tables), n_features + len(wanted))
    by_key = [{n.casefold(): each for n, each in table.annotations.items()} for table in tables]
    empty = [Annotation([""] * table.n_rows, np.full(table.n_rows, np.nan)) for table in tables]
    stacked = {}
    for key in wanted:
        parts = [columns.get(key, absent) for columns, absent in zip(by_key, empty, strict=True)]
        numbers = [part.numbers for part in parts if part.numbers is not None]
        stacked[spelling[key]] = Annotation(
            [text for part in parts for text in part.text],
            np.concatenate(numbers) if len(numbers) == len(parts) else None,
        )
    return stacked


def _describe(tables: dict[str, Table], samples: list[str], files: list[str]) -> list[Note]:
    sizes = listing(f"{name} ({count(table.n_rows, 'row')})" for name, table in tables.items())
    notes = [info("files_stacked", f"Rows are numbered through {len(tables)} files: {sizes}.")]
    n_files = Counter(sample for sample, _ in dict.fromkeys(zip(samples, files, strict=True)))
    if spanning := [sample for sample, n in n_files.items() if n > 1]:
        message = f"In several files, and taken as replicates of one sample: {listing(spanning)}."
        notes.append(warning("samples_span_files", message))
    return notes
