"""Kinds of value, converted through the share of the light that reached the detector."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.table import Quantity

Values = NDArray[np.float64]
_Rule = Callable[[Values], Values]

_TO_AND_FROM_SHARE: dict[Quantity, tuple[_Rule, _Rule]] = {
    "absorbance": (lambda a: 10.0**-a, lambda share: -np.log10(share)),
    "transmittance": (np.asarray, np.asarray),
    "% transmittance": (lambda t: t / 100, lambda share: share * 100),
    "reflectance": (np.asarray, np.asarray),
    "% reflectance": (lambda r: r / 100, lambda share: share * 100),
    "Kubelka-Munk": (
        lambda f: 1 + f - np.sqrt(f * f + 2 * f),
        lambda share: np.where(share > 0, (1 - share) ** 2 / (2 * share), np.nan),
    ),
}
_FAMILIES: list[set[Quantity]] = [
    {"absorbance", "transmittance", "% transmittance"},
    {"absorbance", "reflectance", "% reflectance", "Kubelka-Munk"},
]
"""The absorbance of a reflecting sample is log(1/R). Transmitted light is not reflected light."""


def is_convertible(own: Quantity | None, wanted: Quantity | None) -> bool:
    """Also where there is nothing to convert."""
    return not own or not wanted or own == wanted or any({own, wanted} <= f for f in _FAMILIES)


def convert(values: Values, own: Quantity | None, wanted: Quantity | None) -> tuple[Values, int]:
    """Also how many values became missing, as a transmittance of 0 or less does in absorbance."""
    if not own or not wanted or own == wanted:
        return values, 0
    with np.errstate(all="ignore"):
        converted = _TO_AND_FROM_SHARE[wanted][1](_TO_AND_FROM_SHARE[own][0](values))
    is_lost = ~np.isfinite(converted)
    return np.where(is_lost, np.nan, converted), int((is_lost & np.isfinite(values)).sum())


def lost_values(n: int, wanted: Quantity | None) -> str:
    """The end of a note on a conversion."""
    return f" Missing, since they have no {wanted}: {n:,} of the values." if n else ""
