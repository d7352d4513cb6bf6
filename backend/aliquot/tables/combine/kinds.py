"""What kind of value a file holds: what it says, what the user says, or else a question."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.notes import Note, error, fix
from aliquot.tables.options import FileOptions
from aliquot.tables.table import Quantity

_MOST_ROWS = 200
_MOST_ABSORBANCE = 6


@dataclass(frozen=True)
class Look:
    """Enough of some spectra to tell percentages from absorbances, and peaks from dips."""

    mean: NDArray[np.float64]
    median: float
    highest: float

    @classmethod
    def of(cls, values: NDArray[np.float64]) -> "Look":
        values = values[:: 1 + len(values) // _MOST_ROWS]
        known = np.sort(values[np.isfinite(values)])
        if not known.size:
            return cls(values[0], np.nan, np.nan)
        return cls(values.mean(axis=0), known[len(known) // 2], known[int(0.98 * len(known))])

    @property
    def is_percent(self) -> bool:
        return self.median > 15 and self.highest < 120

    @property
    def is_share(self) -> bool:
        return self.median > 0.15 and self.highest < 1.2

    @property
    def is_small(self) -> bool:
        return self.median > -0.1 and self.highest < _MOST_ABSORBANCE


def apparent_kinds(own: Look, usual: Look) -> tuple[Quantity, Quantity] | None:
    """Of these spectra and of the usual ones, if they cannot well be of one kind."""
    both = np.isfinite(own.mean) & np.isfinite(usual.mean)
    if both.sum() < 3:
        return None
    a, b = (each.mean[both] - each.mean[both].mean() for each in (own, usual))
    correlation = a @ b / (np.sqrt((a @ a) * (b @ b)) or 1)
    for high, low, order in (own, usual, 1), (usual, own, -1):
        if high.is_percent and low.is_small:
            is_share = correlation > 0.8 and low.is_share
            kinds: list[Quantity] = [
                "% transmittance",
                "transmittance" if is_share else "absorbance",
            ]
        elif correlation < -0.8 and high.is_share and low.is_small and high.median > low.median:
            kinds = ["transmittance", "absorbance"]
        else:
            continue
        first, second = kinds[::order]
        return first, second
    return None


def settle_kinds(
    stated: Quantity | None,
    wanted: Quantity | None,
    apparent: tuple[Quantity, Quantity] | None,
    options: FileOptions,
    owner: str,
) -> tuple[Quantity | None, Quantity | None, Note | None]:
    """The file's kind, the kind that it must become, and the question if those are open."""
    own, wanted = stated or options.quantity, wanted or options.quantity
    is_known = own and wanted and (stated or own != wanted)
    if is_known or not apparent or options.unlike_quantity == "same":
        return own, wanted, None
    if wanted and options.unlike_quantity:
        return options.unlike_quantity, wanted, None
    guess, usual = stated or apparent[0], wanted or apparent[1]
    if guess == usual:
        guess, usual = (guess, apparent[1]) if stated else (apparent[0], usual)
    if guess == usual:
        return own, wanted, None
    message = (
        f"The values look like {guess}, and those of {owner} like {usual}, but not all files say "
        "what they hold. Different kinds of value cannot share a table."
    )
    convert = fix(f"Convert them from {guess} to {usual}", quantity=usual, unlike_quantity=guess)
    same = fix("They are the same kind", unlike_quantity="same")
    return None, None, error("unlike_values", message, convert, same)
