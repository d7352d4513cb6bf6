"""The two colour features to which the plain formula does not apply."""

from collections.abc import Callable, Container
from dataclasses import replace

import numpy as np

from aliquot.tables.formats.colour import DELTA_E, SPACES
from aliquot.tables.plate_schemas import PlateOptions
from aliquot.tables.plates.design import Design
from aliquot.tables.plates.readings import Floats
from aliquot.tables.plates.signal import Signals, compute

_LAB, _HSV = SPACES["lab"].channels, SPACES["hsv"].channels


def colour_signal(
    read: str,
    reads: Container[str],
    readings: Callable[[str], Floats],
    design: Design,
    options: PlateOptions,
) -> Signals | None:
    """ΔE is a distance from the reference, and hue lies on a circle. None for any other read."""
    if read == DELTA_E and options.signal != "raw" and all(name in reads for name in _LAB):
        difference = options.model_copy(update={"signal": "difference"})
        parts = [compute(readings(name), design, difference) for name in _LAB]
        return replace(parts[0], values=np.sqrt(sum(part.values**2 for part in parts)))
    is_hue = read == _HSV[0] and all(name in reads for name in _HSV)
    if is_hue and options.signal in ("raw", "difference"):
        return _hue_signal(readings(read), design, options)
    return None


def _hue_signal(hues: Floats, design: Design, options: PlateOptions) -> Signals:
    """Replicates of 359° and 1° are red, not 180°: reds are combined on a circle cut at cyan."""
    plain, turned, redness = (
        compute(each, design, options)
        for each in (hues, np.where(hues > 180, hues - 360, hues), np.cos(np.radians(hues)))
    )
    terms = {
        name: np.where(
            getattr(redness, name) > 0, getattr(turned, name) % 360, getattr(plain, name)
        )
        for name in ("sample", "background", "reference", "reference_background")
    }
    values = terms["sample"] - terms["background"]
    if options.signal == "difference":
        values = values - (terms["reference"] - terms["reference_background"])
    if options.signal == "difference" or options.background:
        values = (values + 180) % 360 - 180
    return Signals(**terms, values=values)
