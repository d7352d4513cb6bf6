"""Each vendor's words for axes, kinds of value and times, turned into ours."""

import re
from contextlib import suppress
from datetime import datetime

import numpy as np

from aliquot.tables.formats.spectrometers.block import Block
from aliquot.tables.table import Axis, Quantity

_AXES = [
    (r"raman.*(cm|shift)", "Raman shift", "cm⁻¹"),
    (r"1/cm|cm\W{0,2}[1¹]|wave ?number", "Wavenumber", "cm⁻¹"),
    (r"nanomet|\bnm\b", "Wavelength", "nm"),
    (r"micromet|micron|\b[µμu]m\b", "Wavelength", "µm"),
    (r"wave ?len", "Wavelength", None),
    (r"\bppm\b", "Chemical shift", "ppm"),
    (r"\bhz\b|hertz", "Frequency", "Hz"),
    (r"m/z|\bmass\b", "m/z", None),
    (r"millisec|\bms\b", "Time", "ms"),
    (r"\bev\b", "Energy", "eV"),
    (r"\bmin(utes)?\b", "Time", "min"),
    (r"\bs(ec|econds)?\b", "Time", "s"),
    (r"^v$", "Potential", "V"),
    (r"pixel|points|channel", "Channel", None),
]
_KINDS: list[tuple[str, Quantity]] = [
    (r"kubelka|^k-?m\b|f\(r\)", "Kubelka-Munk"),
    (r"absorbance|^(abs|a|od)\W*$|log\W*(10)?\W*1\W*[rt]", "absorbance"),
    (r"transmi|^\W*t\W*$", "transmittance"),
    (r"reflect|^\W*r\W*$", "reflectance"),
    (r"count", "counts"),
    (r"intensity|^int\b|single.?beam|emission|energy|abundance", "intensity"),
]
_IN_PERCENT: dict[Quantity | None, Quantity] = {
    "transmittance": "% transmittance",
    "reflectance": "% reflectance",
}
_DATES = [
    "%Y/%m/%d",
    "%Y-%m-%d",
    "%d.%m.%Y",
    "%m-%d-%Y",
    "%d-%m-%Y",
    "%d %b %Y",
    "%m/%d/%Y",
    "%d/%m/%Y",
    "%b %d %Y",
    "%B %d %Y",
]
_CLOCK = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([AP])M)?(?: [A-Z]{3,5}\b| *[-+]\d{4})?"
)
_WEEKDAY = re.compile(r"^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*")


def axis_of(block: Block) -> Axis:
    own_name = block.x_label.strip()[:40].capitalize() or "Position"
    return Axis(block.positions, *(known_axis(block.x_label) or (own_name, None)), _quantity(block))


def known_axis(label: str) -> tuple[str, str | None] | None:
    """Its name and unit."""
    label = label.lower().replace("_", " ")
    return next(((name, unit) for rule, name, unit in _AXES if re.search(rule, label)), None)


def _quantity(block: Block) -> Quantity | None:
    label = block.y_label.strip().lower()
    kind = next((kind for rule, kind in _KINDS if re.search(rule, label)), None)
    if kind not in _IN_PERCENT:
        return kind
    # Several formats use one word for both scales. Noise alone takes few fractions above 2.
    is_percent = "%" in label or "percent" in label or np.mean(block.values > 2) > 0.1
    return _IN_PERCENT[kind] if is_percent else kind


def iso_time(text: str) -> str:
    """By the instrument's clock. A date that can be read in two ways stays as it was written."""
    text = text.strip()
    with suppress(ValueError):
        return datetime.fromisoformat(text).isoformat(timespec="seconds")
    clock = _CLOCK.search(text)
    date = " ".join(_WEEKDAY.sub("", _CLOCK.sub("", text)).replace(",", " ").split())
    readings = set()
    for form in _DATES:
        with suppress(ValueError):
            readings.add(datetime.strptime(date, form))
    if len(readings) != 1:
        return text
    if clock is None:
        return readings.pop().date().isoformat()
    hour = int(clock[1]) % 12 + 12 * (clock[4] == "P") if clock[4] else int(clock[1])
    with suppress(ValueError):
        time = {"hour": hour, "minute": int(clock[2]), "second": int(clock[3] or 0)}
        return readings.pop().replace(**time, tzinfo=None).isoformat()
    return text
