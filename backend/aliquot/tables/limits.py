"""How large an import may be. docs/importing.md states the same figures."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from aliquot.errors import InputError

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE
MAX_CELLS = 20_000_000
MAX_STACKED_CELLS = 2 * MAX_CELLS
"""Of many files together: 5,000 infrared spectra have 7,500 points each."""
MAX_ROWS = 1_000_000
MAX_COLUMNS = 200_000
MAX_FILES = 5_000
MAX_TOTAL_BYTES = 1_000 * MEGABYTE
MAX_JOINED_COLUMNS = 5_000
TOO_MANY_FILES = f"There are too many files: the limit is {MAX_FILES:,}."
MAX_PIXELS = 80_000_000
MOST_REFUSALS = 5
"""Of many files that cannot be read, so many are named."""
MANY_FILES = 10
"""Fewer are read sooner than a process starts."""
_SMALL = {
    "bytes": MEGABYTE,
    "files": MANY_FILES - 1,
    "rows": 50_000,
    "columns": 20_000,
    "cells": 250_000,
}
ONLY_SMALL = ContextVar("only small", default=False)


class NotSmall(Exception):
    """Within `only_small`, raised wherever a limit is checked, and so before memory is taken."""


@contextmanager
def only_small() -> Iterator[None]:
    token = ONLY_SMALL.set(True)
    try:
        yield
    finally:
        ONLY_SMALL.reset(token)


def check_small(n: int, things: str) -> None:
    if ONLY_SMALL.get() and n > _SMALL[things]:
        raise NotSmall


def check_bytes(size: int, subject: str = "The file") -> None:
    check_small(size, "bytes")
    if size > MAX_BYTES:
        raise InputError(
            f"{subject} is {size / MEGABYTE:,.0f} MB; the limit is {MAX_BYTES // MEGABYTE} MB.",
            "file",
        )


def check_files(n_files: int, n_bytes: int) -> None:
    check_small(n_files, "files")
    check_small(n_bytes, "bytes")
    if n_files > MAX_FILES:
        raise InputError(TOO_MANY_FILES, "file")
    if n_bytes > MAX_TOTAL_BYTES:
        raise InputError(
            f"Together, the files hold {n_bytes / MEGABYTE:,.0f} MB; "
            f"the limit is {MAX_TOTAL_BYTES // MEGABYTE:,} MB.",
            "file",
        )


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(
            f"The picture has {width:,} x {height:,} pixels; the limit is "
            f"{MAX_PIXELS // 10**6} megapixels. Crop it or scale it down.",
            "file",
        )


def check_cells(n_cells: int) -> None:
    _check(n_cells, MAX_CELLS, "cells")


def check_stacked_cells(n_cells: int) -> None:
    _check(n_cells, MAX_STACKED_CELLS, "cells")


def check_shape(n_rows: int, n_columns: int, most_cells: int = MAX_CELLS) -> None:
    _check(n_rows, MAX_ROWS, "rows")
    _check(n_columns, MAX_COLUMNS, "columns")
    _check(n_rows * n_columns, most_cells, "cells")


def _check(n: int, limit: int, things: str) -> None:
    check_small(n, things)
    if n > limit:
        raise InputError(f"The table has {n:,} {things}; the limit is {limit:,}.", "file")
