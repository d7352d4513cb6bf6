"""Making text fit. Lengths are points."""

import textwrap
from collections.abc import Iterable
from math import ceil

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure as Canvas
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from aliquot.chemometrics.figures.description import FigureAxis

SMALLEST, LEGIBLE = 5.0, 7.0
MOST_LINES_OFF = 8
LETTER = 0.56
"""The width of an average one, in type sizes."""
LEGEND_KEY = 3.1
"""The width of an entry without its name, in type sizes."""


class Yielding(Text):
    """A name among the marks, left out where it would run into one that was drawn before it.

    Only then is the size of the axes known.
    """

    def draw(self, renderer: RendererBase) -> None:
        self.set_visible(True)
        self.set_visible(not _is_in_the_way(self, renderer))
        super().draw(renderer)


class Dodging(Text):
    """A name that must be shown, and so moves the fewest lines that take it clear of the others."""

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        data, line = self.axes.transData, float(self.get_fontsize()) * self.axes.figure.dpi / 72
        x, y = data.transform(self.get_position())
        steps = sorted(range(-MOST_LINES_OFF, MOST_LINES_OFF), key=abs)
        inside = [n * line for n in steps if self.axes.bbox.containsy(y + (n + 1) * line)]
        for shift in (0, *inside, 0):
            self.set_transform(data + Affine2D().translate(0, shift))
            if not _is_in_the_way(self, renderer):
                break
        if shift:
            end = y + shift + (0.6 if shift > 0 else 1.7) * line
            Line2D([x, x], [y, end], color=self.get_color(), lw=0.4).draw(renderer)
        super().draw(renderer)


def _is_in_the_way(name: Text, renderer: RendererBase) -> bool:
    assert name.axes is not None
    names = [each for each in name.axes.texts if type(each) is type(name)]
    earlier = [each for each in names[: names.index(name)] if each.get_visible()]
    taken = [each.get_window_extent(renderer) for each in earlier]
    return bool(name.get_window_extent(renderer).count_overlaps(taken))


def type_size() -> float:
    return float(matplotlib.rcParams["font.size"])


def small_size() -> float:
    """For text among the marks."""
    return min(type_size(), max(type_size() - 1, LEGIBLE))


def shorten(name: str, longest: int = 24) -> str:
    """One line that leaves the plot its room. Tables give names in full."""
    name = " ".join(name.split())
    half = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[-half:]}"


def wrap(text: str, length: float) -> str:
    letters = max(12, int(length / (LETTER * type_size())))
    return textwrap.fill(text, letters, max_lines=3, placeholder=" …")


def widest(texts: Iterable[str]) -> float:
    lines = sorted({line for text in texts for line in text.split("\n") if line}, key=len)[-60:]
    measure, font = text_to_path.get_text_width_height_descent, FontProperties()
    return max((measure(line, font, False)[0] for line in lines), default=0)


def tick_names(axis: FigureAxis, width: float) -> list[str]:
    """As a figure of that width has room for."""
    longest = int(np.clip(0.36 * width / (LETTER * type_size()), 12, 32))
    return [shorten(tick.text, longest) for tick in axis.ticks or []]


def set_ticks(
    drawn: Axis, axis: FigureAxis, ends: tuple[float, float], length: float, width: float
) -> None:
    """Names that would overlap are slanted, then upright, then smaller, and at last skipped."""
    (low, high), size = ends, type_size()
    every = zip((tick.at for tick in axis.ticks or []), tick_names(axis, width), strict=True)
    ticks = sorted((at, name) for at, name in every if low <= at <= high)
    places = np.array([at for at, _ in ticks])
    scaled = np.log if axis.scale == "log" else np.asarray
    gaps = np.diff(scaled(places)) / np.ptp(scaled(ends))
    gap = length * gaps[gaps > 0].min(initial=1)
    step = 1
    if axis.scale == "category":
        step = ceil(1.2 * size / gap) if axis.thinned or gap < SMALLEST else 1
    if step > 1 and not axis.thinned:
        drawn.set_label_text(f"{drawn.get_label_text()} (1 in {step} named)".strip())
    shown = ticks[::step]
    drawn.set_ticks([at for at, _ in shown], [name for _, name in shown])
    if axis.scale == "category" and gap * step < size:
        drawn.set_tick_params(labelsize=gap * step, length=1.5)
    if drawn.axis_name == "x" and widest(name for _, name in shown) + 3 > gap * step:  # type: ignore[attr-defined]
        slanted = gap * step > 1.6 * size
        for name in drawn.get_ticklabels():
            name.set(rotation=45 if slanted else 90, ha="right", rotation_mode="anchor")
            name.set(va="top" if slanted else "center")


def add_legend(canvas: Canvas, handles: list[Artist], names: list[str], title: str | None) -> float:
    """Under the figure, in as many columns as fit. Returns its height."""
    size, width = type_size(), 72 * canvas.get_figwidth()
    names = [wrap(name, width - 6 * size) for name in names]
    widths = np.array([widest([name]) + LEGEND_KEY * size for name in names])
    n_columns, room = min(len(names), 12), width - size
    while n_columns > 1 and sum(map(max, np.array_split(widths, n_columns))) >= room:
        n_columns -= 1
    n_columns = ceil(len(names) / ceil(len(names) / n_columns))
    legend = canvas.legend(
        handles,
        names,
        loc="outside lower center",
        ncols=n_columns,
        title=title and wrap(title, width),
    )
    for key in legend.legend_handles:
        if isinstance(key, Line2D):
            key.set(alpha=1, markersize=np.clip(key.get_markersize(), size / 2, size))
    return float(legend.get_window_extent().height * 72 / canvas.dpi + size / 2)
