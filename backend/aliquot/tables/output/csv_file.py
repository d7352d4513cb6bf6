"""CSV that is safe to open in a spreadsheet and that the reader reads back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from aliquot.tables.table import Table

Cell = str | float | None

_FORMULA = re.compile(r"'*[=+\-@]")
_NUMBER = re.compile(r"[+-][0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_CHUNK_CELLS = 20_000


def guard_formula(text: str) -> str:
    """An apostrophe makes a spreadsheet show `=1+1` and not compute it."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def to_csv(lines: Iterable[Iterable[Cell]], quotes_all_text: bool = True) -> str:
    text = io.StringIO()
    quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if quotes_all_text else csv.QUOTE_MINIMAL
    csv.writer(text, quoting=quoting).writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    # The byte-order mark tells Excel that the text is UTF-8.
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def _field(text: str) -> str:
    text = guard_formula(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def csv_chunks(table: Table, with_roles: bool = False) -> Iterator[str]:
    """A whole table, its numbers written exactly and without a call for each."""
    yield "\ufeff" * _has_accents(table) + ",".join(map(_field, table.column_names)) + "\r\n"
    if with_roles:
        yield ",".join(map(table.role, table.column_names)) + "\r\n"
    position = {name: index for index, name in enumerate(table.feature_names)}
    runs = [
        (is_feature, list(run))
        for is_feature, run in groupby(table.column_names, position.__contains__)
    ]
    step = max(1, _CHUNK_CELLS // len(table.column_names))
    for start in range(0, table.n_rows, step):
        rows = slice(start, start + step)
        pieces: list[list[str]] = []
        for is_feature, names in runs:
            if is_feature:
                values = table.features[rows, [position[name] for name in names]].tolist()
                pieces.append([",".join(map(repr, row)).replace("nan", "") for row in values])
            else:
                pieces += [list(map(_field, table.annotations[name].text[rows])) for name in names]
        yield "".join(",".join(row) + "\r\n" for row in zip(*pieces, strict=True))


def _has_accents(table: Table) -> bool:
    texts = [table.column_names, *(column.text for column in table.annotations.values())]
    return not all("".join(text).isascii() for text in texts)
