"""What a parser finds in a file, still in the file's own words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError


@dataclass(frozen=True, eq=False)
class Block:
    """Spectra on one axis."""

    positions: NDArray[np.float64]
    values: NDArray[np.float64]
    """Shape (spectra, points)."""
    x_label: str
    """Such as `NANOMETERS` or `Wavenumber (cm-1)`."""
    y_label: str
    """Such as `Abs` or `%T`; empty if the file does not say."""
    titles: Sequence[str] = ()
    """One for each spectrum, one for all, or none. Likewise `times`."""
    times: Sequence[str] = ()
    columns: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)
    """Further numbers for each spectrum, such as its place in a map."""
    is_peak_list: bool = False
    """Between its positions the signal is zero, as in a mass spectrum."""
    trace: str = ""
    """Which of several detectors gave it. One trace of a file is read at a time."""
    remark: str = ""
    """What the user should know about how it was read."""


def damaged(reason: str) -> InputError:
    return InputError(f"The file is damaged or cut off: {reason}.", "file")


def check_count(n_found: int, n_stated: int) -> None:
    if n_found != n_stated:
        raise damaged(f"it holds {n_found:,} points, but its header states {n_stated:,}")


def c_string(stored: bytes) -> str:
    return stored.partition(b"\0")[0].decode("cp1252", "replace").strip()


def year_first(date: str, time: str) -> str:
    """JCAMP-DX, and the exports modelled on it, write 1996 and 2023 as 96/11/04 and 23/01/11."""
    if short := re.fullmatch(r"(\d\d)/([ \d]?\d/[ \d]?\d)", date.strip()):
        date = f"{19 if int(short[1]) > 68 else 20}{short[1]}/{short[2].replace(' ', '')}"
    return f"{date} {time}"
