"""ASD FieldSpec and LabSpec: a header, the target's counts, then the white reference's."""

import struct

import numpy as np

from aliquot.tables.formats.spectrometers.block import Block, c_string

_HEADER = struct.Struct("<3s157s6h14xB4xffB4xH278x")
_REFERENCE_HEADER = struct.Struct("<h16xH")
_NUMBERS = ["<f4", "<i4", "<f8"]
_RATIOS = {1: "reflectance", 6: "transmittance", 8: "absorbance"}


def parse(content: bytes) -> list[Block]:
    version, title, second, minute, hour, day, month, year, kind, first, step, numbers, n_points = (
        _HEADER.unpack_from(content)
    )
    stored = np.frombuffer(content, _NUMBERS[numbers], n_points, _HEADER.size)
    values = stored.astype(np.float64)
    if version == b"ASD":  # The first version holds only the result.
        y_label = _RATIOS.get(kind, "intensity" if kind else "counts")
    else:
        start = _HEADER.size + stored.nbytes
        has_reference, n_letters = _REFERENCE_HEADER.unpack_from(content, start)
        start += _REFERENCE_HEADER.size + n_letters
        reference = np.frombuffer(content, stored.dtype, n_points, start)
        y_label = "counts"
        # The header's kind is only what the screen showed: "raw" files hold a reference too.
        if (has_reference or kind in _RATIOS) and reference.any():
            with np.errstate(all="ignore"):
                values = values / reference
            y_label = "transmittance" if kind == 6 else "reflectance"
    time = f"{1900 + year}-{month + 1:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"
    positions = first + step * np.arange(n_points, dtype=np.float64)
    return [Block(positions, values[None], "nm", y_label, [c_string(title)], [time] if day else [])]
