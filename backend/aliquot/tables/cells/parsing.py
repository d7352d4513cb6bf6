"""Rows of text as two matrices: the value and the kind of every cell."""

import csv
import io
from array import array
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aliquot.tables.cells import notation
from aliquot.tables.cells.notation import SEPARATOR
from aliquot.tables.options import DecimalMark

Parsed = tuple[NDArray[np.float64], NDArray[np.uint8]]

_BLOCK_CELLS = 250_000
_FEW_CELLS = 2_000
_USUAL_MISSING = ["NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "-", "?"]
_HEADER_ROWS = 3
"""The first rows are a block of their own, so that their text slows no other."""


def parse_rows(lines: list[str], width: int, decimal: DecimalMark) -> Parsed:
    """Block by block, which bounds the memory and lets other threads run."""
    numbers = np.empty((len(lines), width))
    kinds = np.empty(numbers.shape, np.uint8)
    edges = {0, *range(_HEADER_ROWS, len(lines), max(1, _BLOCK_CELLS // width)), len(lines)}
    span = slice(0, 0)
    for start, end in pairwise(sorted(edges)):
        block = lines[start:end]
        parts = _parse_around(block, span, width, decimal)
        if not parts and len(block) * width > _FEW_CELLS and start:
            tried, span = span, _longest_plain_run(block[0], decimal)
            parts = _parse_around(block, span, width, decimal) if span != tried else []
        whole = slice(0, width)
        for columns, (values, found) in parts or [
            (whole, _parse_any(SEPARATOR.join(block), decimal))
        ]:
            shape = (end - start, columns.stop - columns.start)
            numbers[start:end, columns] = values.reshape(shape)
            kinds[start:end, columns] = found.reshape(shape)
    return numbers, kinds


def _longest_plain_run(line: str, decimal: DecimalMark) -> slice:
    is_plain = np.r_[False, _parse_any(line, decimal)[1] != notation.TEXT, False]
    runs = np.flatnonzero(np.diff(is_plain)).reshape(-1, 2).tolist()
    return slice(*max(runs, key=lambda run: run[1] - run[0], default=(0, 0)))


def _parse_around(
    lines: list[str], span: slice, width: int, decimal: DecimalMark
) -> list[tuple[slice, Parsed]]:
    """Most tables are names, then numbers, then perhaps a class. pandas reads the middle.

    Empty if it cannot.
    """
    if span.start == span.stop:
        return []
    middles, before, after = _cut(lines, span.start, width - span.stop)
    if not (middle := _parse_plain(middles, decimal)):
        return []
    return [
        (slice(0, span.start), _parse_names(before, decimal)),
        (span, middle),
        (slice(span.stop, width), _parse_names(after, decimal)),
    ]


def _cut(lines: list[str], n_before: int, n_after: int) -> tuple[list[str], list[str], list[str]]:
    """The middle of each line, and the cells before and after the middles."""
    before = [part for line in lines for part in line.split(SEPARATOR, n_before)]
    middles = before[n_before :: n_before + 1]
    del before[n_before :: n_before + 1]
    if not n_after:
        return middles, before, []
    after = [part for line in middles for part in line.rsplit(SEPARATOR, n_after)]
    middles = after[:: n_after + 1]
    del after[:: n_after + 1]
    return middles, before, after


def _parse_names(texts: list[str], decimal: DecimalMark) -> Parsed:
    """Names and classes recur, so each is looked at once."""
    codes, distinct = pd.factorize(np.array(texts, dtype=object))
    numbers, kinds = _parse_any(SEPARATOR.join(distinct), decimal)
    return numbers[codes], kinds[codes]


def _parse_plain(rows: list[str], decimal: DecimalMark) -> Parsed | None:
    """As one long column, which spares pandas its cost for each column. None if there is text."""
    text = SEPARATOR.join(["0", *rows, ""]).encode()
    try:
        column = pd.read_csv(
            io.BytesIO(text),
            sep="\x01",
            lineterminator=SEPARATOR,
            header=None,
            dtype=np.float64,
            decimal=decimal,
            quoting=csv.QUOTE_NONE,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=["", *_USUAL_MISSING],
            low_memory=False,
        )
    except ValueError:
        return None
    numbers = column.to_numpy()[1:, 0]
    if max(np.fmax.reduce(numbers), -np.fmin.reduce(numbers)) > notation.MAX_MAGNITUDE:
        return None
    kinds = np.full(len(numbers), notation.NUMBER, np.uint8)
    if len(gaps := np.flatnonzero(np.isnan(numbers))):
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(SEPARATOR))
        kinds[gaps] = np.where(ends[gaps + 1] - ends[gaps] > 1, notation.MISSING, notation.EMPTY)
    return numbers, kinds


def _parse_any(block: str, decimal: DecimalMark) -> Parsed:
    """`float` takes the plain numbers at the speed of C; only what it refuses is classified."""
    # Hide what `float` would take wrongly: the name 1_2, and 1.234 among decimal commas.
    block = block.replace("_", "\x01")
    if decimal == ",":
        block = block.replace(".", "\x02").replace(",", ".")
    texts = block.split(SEPARATOR)
    values = array("d")
    other_kinds: dict[int, int] = {}
    remaining = map(float, texts)
    while len(values) < len(texts):
        try:
            values.extend(remaining)
        except ValueError:
            index = len(values)
            other_kinds[index], value = _classify_hidden(texts[index].strip()[:100], decimal)
            values.append(value)

    numbers = np.frombuffer(values)
    kinds = np.full(len(numbers), notation.NUMBER, np.uint8)
    kinds[np.isnan(numbers)] = notation.MISSING
    huge = np.abs(numbers) > notation.MAX_MAGNITUDE
    kinds[huge], numbers[huge] = notation.TEXT, np.nan
    kinds[list(other_kinds)] = list(other_kinds.values())
    return numbers, kinds


@lru_cache(maxsize=4096)
def _classify_hidden(text: str, decimal: DecimalMark) -> tuple[int, float]:
    if decimal == ",":
        text = text.replace(".", ",").replace("\x02", ".")
    return notation.classify(text.replace("\x01", "_"), decimal)
