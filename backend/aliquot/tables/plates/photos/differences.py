"""The two colour features to which the plain formula does not apply."""

from collections.abc import Callable, Container
from dataclasses import replace

import numpy as np

from aliquot.tables.formats.colour import DELTA_E, SPACES
from aliquot.tables.plate_schemas import PlateOptions
from aliquot.tables.plates.signal import Signals

_LAB, _HSV = SPACES["lab"].channels, SPACES["hsv"].channels


def colour_signal(
    read: str,
    reads: Container[str],
    signal_of: Callable[[str, PlateOptions], Signals],
    options: PlateOptions,
) -> Signals | None:
    """ΔE is a distance from the reference, and hue lies on a circle. None for any other read."""
    if read == DELTA_E and options.signal != "raw" and all(name in reads for name in _LAB):
        difference = options.model_copy(update={"signal": "difference"})
        parts = [signal_of(name, difference) for name in _LAB]
        return replace(parts[0], values=np.sqrt(sum(part.values**2 for part in parts)))
    if read == _HSV[0] and options.signal == "difference" and all(name in reads for name in _HSV):
        plain = signal_of(read, options)
        return replace(plain, values=(plain.values + 180) % 360 - 180)
    return None
