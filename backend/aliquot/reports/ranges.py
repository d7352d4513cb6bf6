"""Many row or column numbers in little text."""

from collections.abc import Iterable
from itertools import groupby


def as_ranges(positions: Iterable[int]) -> str:
    """0-based positions as people count them: `1-12, 19`."""
    runs = groupby(enumerate(sorted(positions)), key=lambda pair: pair[1] - pair[0])
    numbers = ([position + 1 for _, position in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in numbers)
