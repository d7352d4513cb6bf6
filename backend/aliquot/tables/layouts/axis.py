"""Spectral axes in column names: `900 nm`, `nm900`, `X1005.35`, or a smooth numbered series."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.cells.notation import MAX_MAGNITUDE, PLAIN_MINUS
from aliquot.tables.options import AxisTitle
from aliquot.tables.table import Axis

Values = NDArray[np.float64]
MIN_POINTS = 8
_LONG_SERIES = 20
_POSITION = re.compile(
    r"(\D*?)((?:(?<![^\W_])-)?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?)(\D*(?:-1|\.1)?\W?)"
)
_MINUS_MARKS = ("-", ".", "m", "neg", "minus")
"""After a letter, or where a name may hold no sign: R turns `-0.9` into `X.0.9`."""
_COPY = re.compile(r" \(\d{1,3}\)$")
_UNITS = [
    (r"(?<![a-z])nm(?![a-z])", "Wavelength", "nm"),
    (r"(?<![a-z])[µμu]m(?![a-z])", "Wavelength", "µm"),
    (r"raman", "Raman shift", "cm⁻¹"),
    (r"cm\W{0,2}[1¹]|1/cm|wave ?number|(?<![a-z])wn(?![a-z])", "Wavenumber", "cm⁻¹"),
    (r"wave ?length|(?<![a-z])wl(?![a-z])", "Wavelength", None),
    (r"^\W*ppm\W*$|chemical shift", "Chemical shift", "ppm"),
    (r"^\W*m[/.]?z[\W_]*$", "m/z", None),
]


@dataclass(frozen=True)
class Band:
    """Columns that together form a spectrum, in the order of their positions."""

    columns: list[int]
    axis: Axis


def is_regular(positions: Values) -> bool:
    """In order, and with steps that change slowly, which a list of peaks does not have."""
    steps = np.diff(positions)
    if len(steps) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    return bool((np.abs(np.log(steps[1:] / steps[:-1])) < 0.75).mean() >= 0.8)


def is_even(values: Values) -> bool:
    """As a clock's steps are, but for a pause or two. A sensor's shrink as it settles."""
    short, long = np.quantile(np.abs(np.diff(values)), [0.1, 0.9])
    return bool(long < 3 * short) and is_regular(values)


def is_swept(positions: Values) -> bool:
    """There and back in even steps, as the potential of a cyclic voltammogram."""
    steps = np.diff(positions[~np.isnan(positions)])
    steps = steps[steps != 0]
    n_turns, sizes = np.count_nonzero(np.diff(steps > 0)), np.abs(steps)
    is_long = 0 < n_turns < len(steps) / 10 and len(steps) > max(40, 0.9 * len(positions))
    if not is_long:
        return False
    # A measured potential jitters, and may skip a few steps. A clock that starts again skips all.
    is_skip = (sizes > np.sort(sizes)[-3]) & (sizes < 8 * np.median(sizes))
    sizes = np.convolve(sizes[~is_skip], np.ones(3), "valid")
    return bool(sizes.max() < 2 * sizes.mean() and sizes.std() < 0.25 * sizes.mean())


def in_order(values: Values) -> bool:
    """Rising or falling, by whatever steps."""
    signs = np.sign(np.diff(values))
    return len(signs) > 1 and bool(abs(signs.sum()) == np.count_nonzero(signs) > len(signs) / 2)


def counts_rows(values: Values) -> bool:
    """Whole numbers that lie side by side, in any order, without the repeats that chance gives."""
    steps = np.diff(np.sort(values))
    is_serial = len(steps) and (steps >= 1).all() and not (values % 1).any()
    share = 0.3 if len(values) >= 30 else 0.5 if in_order(values) else 0.7
    return bool(is_serial and np.mean(steps == 1) > share)


def is_smooth(values: Values) -> bool:
    """Whether, along each row, neighbours are much closer than points far apart."""
    values = values[:50]
    near, far = (np.abs(values[:, k:] - values[:, :-k]) for k in (1, max(1, values.shape[1] // 3)))
    near, far = near[np.isfinite(near)], far[np.isfinite(far)]
    is_closer = near.size and far.size and near.mean() < 0.4 * far.mean()
    return bool(is_closer and np.median(near) < 0.5 * np.median(far))


def log_sizes(values: Values) -> Values:
    """The typical power of ten in each column; 0 for one without values."""
    return np.asarray(np.ma.log10(np.ma.masked_invalid(np.abs(values))).mean(axis=0).filled(0))


def find_bands(
    names: list[str], numbers: Values | None, hints: Sequence[str] = (), is_stated: bool = False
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

    # In `E-0.2` the hyphen is a minus if the names run on through zero: `E-0.1`, `E0`, `E0.1`.
    for key, mark in product(list(series), _MINUS_MARKS):
        if key in series and (marked := (key[0] + mark, *key[1:])) in series:
            negative = {column: -position for column, position in series[marked].items()}
            joined = dict(sorted((series[key] | negative).items()))
            if is_regular(np.array(list(joined.values()))):
                series[key], series[marked] = joined, {}

    bands = []
    for (prefix, suffix, _), members in series.items():
        columns, positions = np.array(list(members)), np.array(list(members.values()))
        if len(members) >= MIN_POINTS and not (np.diff(positions) <= 0).all():
            order = np.argsort(positions, kind="stable")
            columns, positions = columns[order], positions[order]
        distinct = list(dict.fromkeys(positions.tolist()))
        if len(distinct) < MIN_POINTS or not is_regular(np.array(distinct)):
            continue
        label = _label([prefix, suffix])
        numbered = positions.min() in (0, 1, 2, 3) and np.ptp(positions) == len(positions) - 1
        # Sensors are numbered too. Only the values tell them from the channels of a spectrum.
        is_known = is_stated or label or not (numbered or prefix.strip("x_. ") or suffix)
        head = None if numbers is None or len(columns) < _LONG_SERIES else numbers[:50]
        if not (is_known or (head is not None and is_smooth(head[:, columns]))):
            continue
        label = label or (("Channel", None) if numbered else _label(hints) or ("Position", None))
        bands.append(Band(columns.tolist(), Axis(positions, *label)))
    return bands


def titled_bands(names: list[str], bands: list[Band], title: AxisTitle | None) -> list[Band]:
    """A title also says that there is an axis, where the names alone left that in doubt."""
    if title is None:
        return bands
    bands = bands or find_bands(names, None, is_stated=True)
    return [replace(band, axis=replace(band.axis, **title.model_dump())) for band in bands]


def _label(texts: Sequence[str]) -> tuple[str, str | None] | None:
    return next((u[1:] for u in _UNITS for text in texts if re.search(u[0], text, re.I)), None)
