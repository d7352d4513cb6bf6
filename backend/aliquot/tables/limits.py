"""How large an import may be. docs/importing.md states the same figures."""

from aliquot.errors import InputError

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE
MAX_CELLS = 20_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 200_000
MAX_FILES = 500
MAX_JOINED_COLUMNS = 5_000


def check_bytes(size: int, subject: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{subject} is {size / MEGABYTE:,.0f} MB; the limit is {MAX_BYTES // MEGABYTE} MB.",
            "file",
        )


def check_cells(n_cells: int) -> None:
    _check(n_cells, MAX_CELLS, "cells")


def check_shape(n_rows: int, n_columns: int) -> None:
    _check(n_rows, MAX_ROWS, "rows")
    _check(n_columns, MAX_COLUMNS, "columns")
    check_cells(n_rows * n_columns)


def _check(n: int, limit: int, things: str) -> None:
    if n > limit:
        raise InputError(f"The table has {n:,} {things}; the limit is {limit:,}.", "file")
