"""Numbers and lists as they stand in sentences."""

from collections.abc import Sequence
from math import copysign, floor

from aliquot.chemometrics.arrays import Indices
from aliquot.errors import listing


def figure(value: float) -> str:
    """Three significant digits, without an exponent where that stays short."""
    if 100 <= abs(value) < 1e7:
        return f"{float(f'{value:.3g}'):,.0f}"
    return f"{value:#.3g}".removesuffix(".")


def percent(share: float) -> str:
    """Two significant digits with halves rounded up, but never 100% for less than all."""
    size = abs(share)
    if 0 < size < 0.0995 or 0.995 <= size < 1:
        return f"{copysign(min(floor(1000 * size + 0.5), 999) / 10, share):z.1f}%"
    return f"{copysign(floor(100 * size + 0.5), share):z.0f}%"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def join(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def name_rows(rows: Indices) -> str:
    return ("row " if len(rows) == 1 else "rows ") + listing(rows + 1)
