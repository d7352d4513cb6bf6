import io
import textwrap

import numpy as np
import openpyxl
import pytest

from aliquot.errors import InputError
from aliquot.tables.formats.source import Source
from aliquot.tables.options import FileOptions, ImportOptions, JoinOptions
from aliquot.tables.reader import read_table


def as_bytes(content):
    """Text, rows of cells, or bytes."""
    if isinstance(content, list):
        content = "\n".join(",".join(map(str, row)) for row in content)
    if isinstance(content, str):
        content = textwrap.dedent(content).lstrip("\n").encode()
    return content


def preview(content, filename="table.csv", append=(), join=None, join_options=None, **options):
    return read_table(
        Source(filename, as_bytes(content)),
        ImportOptions(**options),
        [(Source(f"more{n}.csv", as_bytes(c)), FileOptions()) for n, c in enumerate(append)],
        [(Source("labels.csv", as_bytes(join)), JoinOptions(**join_options or {}))] if join else [],
    )


def read(content, **options):
    reading = preview(content, **options)
    reading.raise_errors()
    return reading.table


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    return " ".join(problem.message for problem in caught.value.problems)


def note(reading, code):
    return next((note for note in reading.notes if note.code == code), None)


def noise(n_rows, n_columns, seed=0):
    return np.random.default_rng(seed).normal(5, 1, (n_rows, n_columns)).round(4)


def spectra(n_rows, n_points, seed=0):
    random = np.random.default_rng(seed)
    peak = np.exp(-(np.linspace(-2, 3, n_points) ** 2))
    return (
        random.uniform(0.5, 1, (n_rows, 1)) * peak + random.uniform(0.1, 0.2, (n_rows, 1))
    ).round(5)


def with_features(**columns):
    """Rows of a table with these columns and then three features."""
    rows = list(zip(*columns.values(), strict=True))
    values = noise(len(rows), 3)
    return [
        [*columns, "Fe", "Cu", "Zn"],
        *([*row, *x] for row, x in zip(rows, values, strict=True)),
    ]


def xlsx(merge=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
        for cells in merge or []:
            sheet.merge_cells(cells)
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()
