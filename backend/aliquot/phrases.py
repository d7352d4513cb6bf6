"""Numbers and lists as they stand in sentences."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import floor

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import listing


def figure(value: float) -> str:
    """Three significant digits, without an exponent where that stays short."""
    if 100 <= abs(value) < 1e7:
        return f"{float(f'{value:.3g}'):,.0f}"
    return f"{value:#.3g}".removesuffix(".")


def percent(share: float, beside: Sequence[float] = ()) -> str:
    """Whole percents, or up to two decimals to tell apart the shares that it is compared with."""
    shares = {round(each, 9) for each in (share, *beside)}
    enough = (n for n in (0, 1) if len({_percent(each, n) for each in shares}) == len(shares))
    return _percent(share, next(enough, 2))


def _percent(share: float, decimals: int) -> str:
    """With a decimal under 10%. Never 100% for less than all, nor 0% for some."""
    if 1e-9 < share < 0.0005:
        return "<0.1%"
    is_part = 1e-9 < share < 1 - 1e-9
    decimals = max(decimals, is_part and not 0.0995 <= share < 0.995)
    whole = 100 * 10**decimals
    steps = floor(whole * share + 0.5)
    return f"{100 * (min(steps, whole - 1) if is_part else steps) / whole:.{decimals:d}f}%"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def join(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def name_rows(rows: NDArray[np.intp] | list[int]) -> str:
    return ("row " if len(rows) == 1 else "rows ") + listing(np.add(rows, 1))


def as_ranges(positions: Iterable[int]) -> str:
    """0-based positions as people count them: `1-12, 19`."""
    runs = groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0])
    numbers = ([position + 1 for _, position in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in numbers)
