"""Numbers and lists as they stand in sentences."""

from collections.abc import Sequence
from math import floor

from aliquot.chemometrics.arrays import Indices
from aliquot.errors import listing


def figure(value: float) -> str:
    """Three significant digits, without an exponent where that stays short."""
    if 100 <= abs(value) < 1e7:
        return f"{float(f'{value:.3g}'):,.0f}"
    return f"{value:#.3g}".removesuffix(".")


def percent(share: float) -> str:
    """Whole percents, with a decimal under 10%. Never 100% for less than all, nor 0% for some."""
    if 1e-9 < share < 0.0005:
        return "<0.1%"
    if 0.0005 <= share < 0.0995 or 0.995 <= share < 1 - 1e-9:
        return f"{min(floor(1000 * share + 0.5), 999) / 10:.1f}%"
    return f"{floor(100 * share + 0.5)}%"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def join(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def name_rows(rows: Indices) -> str:
    return ("row " if len(rows) == 1 else "rows ") + listing(rows + 1)
