"""Spectral axes in column names: `900 nm`, `nm900`, `X1005.35`, or a smooth numbered series."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.cells.notation import MAX_MAGNITUDE, PLAIN_MINUS
from aliquot.tables.table import Axis

MIN_POINTS = 8
_LONG_SERIES = 20
_POSITION = re.compile(
    r"(\D*?)((?:(?<![^\W_])-)?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?)(\D*(?:-1|\.1)?\W?)"
)
_MINUS_MARKS = ("-", ".", "m", "neg", "minus")
"""After a letter, or where a name may hold no sign: R turns `-0.9` into `X.0.9`."""
_COPY = re.compile(r" \(\d{1,3}\)$")
_UNITS = [
    (re.compile(pattern, re.IGNORECASE), name, unit)
    for pattern, name, unit in [
        (r"(?<![a-z])nm(?![a-z])", "Wavelength", "nm"),
        (r"(?<![a-z])[µμu]m(?![a-z])", "Wavelength", "µm"),
        (r"raman", "Raman shift", "cm⁻¹"),
        (r"cm\W{0,2}[1¹]|1/cm|wave ?number|(?<![a-z])wn(?![a-z])", "Wavenumber", "cm⁻¹"),
        (r"wave ?length|(?<![a-z])wl(?![a-z])", "Wavelength", None),
        (r"^\W*ppm\W*$|chemical shift", "Chemical shift", "ppm"),
        (r"^\W*m[/.]?z[\W_]*$", "m/z", None),
    ]
]


@dataclass(frozen=True)
class Band:
    """Columns that together form a spectrum, in the order of their positions."""

    columns: list[int]
    axis: Axis


def is_regular(positions: NDArray[np.float64]) -> bool:
    """In order, and with steps that change slowly, which a list of peaks does not have."""
    steps = np.diff(positions)
    if len(steps) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    return bool((np.abs(np.log(steps[1:] / steps[:-1])) < 0.75).mean() >= 0.8)


def is_swept(positions: NDArray[np.float64]) -> bool:
    """There and back in even steps, as the potential of a cyclic voltammogram."""
    steps = np.diff(positions)
    steps = steps[steps != 0]
    n_turns = np.count_nonzero(np.diff(steps > 0))
    is_long = 0 < n_turns < len(steps) / (2 * _LONG_SERIES) and len(steps) > 0.9 * len(positions)
    return bool(is_long and np.ptp(np.abs(steps)) < 0.3 * np.abs(steps).mean())


def is_axis_like(column: NDArray[np.float64]) -> bool:
    return is_regular(column) or is_swept(column)


def is_smooth(values: NDArray[np.float64]) -> bool:
    """Whether, along each row, neighbours are much closer than points far apart."""
    values = values[:50]
    near, far = (np.abs(values[:, k:] - values[:, :-k]) for k in (1, max(1, values.shape[1] // 3)))
    near, far = near[np.isfinite(near)], far[np.isfinite(far)]
    if not near.size or not far.size:
        return False
    return bool(near.mean() < 0.4 * far.mean() and np.median(near) < 0.5 * np.median(far))


def log_sizes(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The typical power of ten in each column; 0 for one without values."""
    return np.asarray(np.ma.log10(np.ma.masked_invalid(np.abs(values))).mean(axis=0).filled(0))


def find_bands(
    names: Sequence[str], numbers: NDArray[np.float64] | None, hints: Iterable[str] = ()
) -> list[Band]:
    """`hints` are other headings, which may name the axis, such as `Wavenumbers`."""
    series: dict[tuple[str, str, str], dict[int, float]] = defaultdict(dict)
    previous = None
    for column, name in enumerate(names):
        name, _, copy = name.rpartition(" (") if _COPY.search(name) else (name, "", "")
        name = name if name.isascii() else name.translate(PLAIN_MINUS)
        match = _POSITION.fullmatch(name) if len(name) < 80 else None
        if match and abs(position := float(match[2].replace(",", "."))) < MAX_MAGNITUDE:
            # Rounding can give neighbours one name. Elsewhere a repeat starts a second spectrum.
            if name != previous:
                key = match[1].casefold(), match[3].casefold().strip(), copy
            series[key][column] = position
            previous = name

    _join_negative_halves(series)
    bands = []
    for (prefix, suffix, _), members in series.items():
        if len(members) < MIN_POINTS:
            continue
        columns, positions = np.array(list(members)), np.array(list(members.values()))
        label = _label([prefix, suffix])
        if not (np.diff(positions) <= 0).all():
            order = np.argsort(positions, kind="stable")
            columns, positions = columns[order], positions[order]
        distinct = positions[np.r_[True, np.diff(positions) != 0]]
        if len(distinct) < MIN_POINTS or not is_regular(distinct):
            continue
        numbered = positions.min() in (0, 1, 2, 3) and np.ptp(positions) == len(positions) - 1
        if label is None and (numbered or prefix.strip("x_. ") or suffix):
            # Sensors are numbered too. Only the values tell them from the channels of a spectrum.
            if len(columns) < _LONG_SERIES or numbers is None:
                continue
            if not is_smooth(numbers[:50, columns]):
                continue
        label = label or (("Channel", None) if numbered else _label(hints) or ("Position", None))
        bands.append(Band(columns.tolist(), Axis(positions, *label)))
    return bands


def _join_negative_halves(series: dict[tuple[str, str, str], dict[int, float]]) -> None:
    """In `E-0.2` the hyphen is a minus if the names run on through zero: `E-0.1`, `E0`, `E0.1`."""
    for key in list(series):
        for mark in _MINUS_MARKS:
            if key in series and (marked := (key[0] + mark, *key[1:])) in series:
                negative = {column: -position for column, position in series[marked].items()}
                joined = dict(sorted((series[key] | negative).items()))
                if is_regular(np.array(list(joined.values()))):
                    series[key] = joined
                    del series[marked]


def _label(texts: Iterable[str]) -> tuple[str, str | None] | None:
    texts = list(texts)
    found = ((name, unit) for rule, name, unit in _UNITS for text in texts if rule.search(text))
    return next(found, None)
