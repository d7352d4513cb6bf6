"""Numbers and lists as they stand in sentences."""

from collections.abc import Sequence

from aliquot.chemometrics.arrays import Indices
from aliquot.errors import listing


def figure(value: float) -> str:
    """Three significant digits, without an exponent where that stays short."""
    if 100 <= abs(value) < 1e7:
        return f"{float(f'{value:.3g}'):,.0f}"
    return f"{value:#.3g}".removesuffix(".")


def percent(share: float) -> str:
    """Whole percents, but never 100% for less than all."""
    return f"{share:.0%}" if not 0.995 <= share < 1 else f"{min(share, 0.999):.1%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def join(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def name_rows(rows: Indices) -> str:
    return ("row " if len(rows) == 1 else "rows ") + listing(rows + 1)
