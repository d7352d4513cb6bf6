"""The colour difference map of a colorimetric array."""

import re
from math import ceil, sqrt

import numpy as np

from aliquot.chemometrics.arrays import divide
from aliquot.chemometrics.descriptive.units import control_class
from aliquot.chemometrics.figures.description import (
    Figure,
    FigureAxis,
    Labels,
    Mark,
    Spots,
    Style,
)
from aliquot.chemometrics.figures.fingerprint.means import (
    Fingerprint,
    choose_classes,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.phrases import figure

MOST_MAPS = 30
BLACK = Style(color="#000000")
_CHANNEL = re.compile(
    r"(?:^|[\W_\d]|d|Δ|delta)(r(?:ed)?|g(?:reen)?|b(?:lue)?)(?![a-z*])", re.IGNORECASE
)


def colour_channels(features: list[str], sensors: list[str]) -> dict[str, list[int]]:
    """The red, green and blue feature of each sensor that has all three; of several, the last."""
    found: dict[str, dict[str, int]] = {}
    for index, (name, sensor) in enumerate(zip(features, sensors, strict=True)):
        rest = name.replace(sensor, " ", 1) if name != sensor else name * (len(name) < 6)
        if match := _CHANNEL.search(rest):
            found.setdefault(sensor if name != sensor else "", {})[match[1][0].upper()] = index
    return {sensor: [own[c] for c in "RGB"] for sensor, own in found.items() if len(own) == 3}


def spots(prints: Fingerprint, asked: Asked) -> Figure:
    channels = colour_channels(prints.features, prints.sensors)
    means = prints.moments.mean[:, list(channels.values())]
    baselines = {"zero": "Values are changes", "mean": "Against the mean of the classes"}
    baselines |= {f"class:{name}": f"Against {name}" for name in prints.styles}
    control = control_class(prints.styles)
    classes, some = choose_classes(prints, asked, MOST_MAPS)
    usual = (
        "zero" if (means < 0).any() or len(means) < 2 else f"class:{control}" if control else "mean"
    )
    against, origin = asked.one("against", "Difference", baselines, usual), ""
    if against == "mean":
        with np.errstate(all="ignore"):
            means = means - np.nansum(means, axis=0) / (~np.isnan(means)).sum(axis=0)
        origin = " from the mean of the classes"
    elif against != "zero":
        name = against.removeprefix("class:")
        means, origin = means - means[prints.of(name)], f" from {name}"
    sizes = np.nan_to_num(np.abs(means))
    if asked.whether("standardised", "Stretch each map by itself", False):
        full, limit = sizes.max(axis=(1, 2), keepdims=True), "each class's largest"
    else:
        # A few strong spots would leave all others black.
        full = np.array(np.quantile(sizes, 0.9, method="higher") or sizes.max())
        limit = figure(float(full))
    levels = (255 * np.minimum(divide(sizes, full), 1)).round().astype(int)
    n_across = ceil(sqrt(len(channels)))
    y, x = np.divmod(np.arange(len(channels)), n_across)
    width, height = n_across + 1.4, y.max() + 2.2 + 0.2 * n_across
    n_tiles = min(len(classes), ceil(sqrt(1.4 * len(classes) * height / width)))
    tops, lefts = np.divmod(np.arange(len(classes)), n_tiles)
    tops, lefts = tops * height, lefts * width
    marks: list[Mark] = []
    for label, left, top in zip(classes, lefts, tops, strict=True):
        hovers = [
            f"{label}\n{sensor}\n"
            + ", ".join(f"Δ{c} {figure(v)}" for c, v in zip("RGB", own, strict=True))
            for sensor, own in zip(channels, means[prints.of(label)], strict=True)
        ]
        colors = ["#{:02x}{:02x}{:02x}".format(*own) for own in levels[prints.of(label)]]
        across, down = (left + x).tolist(), (top + y).tolist()
        marks.append(Spots(style=BLACK, x=across, y=down, colors=colors, hover=hovers))
    lift = 1.1 + 0.08 * n_across
    middles, beside = (lefts + x.max() / 2).tolist(), ["middle"] * len(classes)
    marks.append(
        Labels(style=BLACK, x=middles, y=(tops - lift).tolist(), texts=classes, beside=beside)
    )
    x_range = [-1.2, lefts.max() + x.max() + 1.2]
    y_range = [-lift - 0.7, tops.max() + y.max() + 1.2]
    return Figure(
        title="Colour difference maps",
        caption=f"A spot is a sensor, in the table's order along the rows. Its red, green and blue "
        f"are the sizes of the class's mean changes{origin} in those channels, stretched from 0 to "
        f"{limit} over the whole range of colour.{some}",
        x=FigureAxis(title="", side="none", range=x_range),
        y=FigureAxis(title="", side="none", range=y_range, reversed=True),
        marks=marks,
        wide=True,
        height=int(80 + np.ptp(y_range) * min(36, 760 / np.ptp(x_range))),
        square=True,
    )
