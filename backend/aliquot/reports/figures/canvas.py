"""What every figure shares: its size, its legend, and the way it becomes SVG."""

import io
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from aliquot.chemometrics.schemas.result import Prediction
from aliquot.reports.figures.style import ACCENT, INK, ClassStyle, class_styles
from aliquot.reports.publication import Publication

FULL, HALF = 7.0, 3.45
"""Inches: the text width of the printed page, and half of it."""
LONGEST_NAME = 24
MOST_LEGEND_ENTRIES = 48

_SETTINGS: dict[Any, Any] = {
    # Text stays text, which the browser can set in any script; and `$x$` is not mathematics.
    "svg.fonttype": "none",
    "svg.hashsalt": "aliquot",
    "text.parse_math": False,
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-4, 6),
    "lines.linewidth": 1.1,
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.0,
    "legend.labelspacing": 0.35,
    **dict.fromkeys(["text.color", "axes.edgecolor", "axes.labelcolor"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], INK),
}
_drawing = threading.Lock()


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    svg: str
    is_wide: bool


@contextmanager
def drawing() -> Iterator[None]:
    """Matplotlib's settings are global, so one thread draws at a time."""
    with _drawing, matplotlib.rc_context(_SETTINGS):
        warnings.filterwarnings(
            "ignore", r"Glyph \d+ .*missing from font|Matplotlib currently does"
        )
        yield


def new_figure(width: float = HALF, height: float = 2.7) -> Figure:
    return Figure((width, height), layout="constrained")


def new_axes(x: str, y: str, width: float = HALF, height: float = 2.7) -> Axes:
    return new_figure(width, height).add_subplot(xlabel=short(x, 48), ylabel=short(y, 44))


def finish(drawn: Axes | Figure, title: str, caption: str) -> Chart:
    figure, text = drawn.get_figure(root=True), io.StringIO()
    assert figure is not None
    nothing = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(text, format="svg", metadata=nothing)
    svg = text.getvalue()
    # Matplotlib numbers the groups of each figure from 1, and a page must not repeat an id.
    svg = re.sub(r'<g id="\w+"', "<g", svg[svg.index("<svg") :])
    return Chart(title, caption, svg, figure.get_figwidth() > HALF)


def short(name: str, longest: int = LONGEST_NAME) -> str:
    """One line that leaves the plot its room. Tables give names in full."""
    name = " ".join(name.split())
    half = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[-half:]}"


def add_legend(drawn: Axes | Figure, entries: Sequence[tuple[str, Artist]]) -> None:
    """Under the figure, which grows to hold it."""
    figure = drawn.get_figure(root=True)
    assert figure is not None
    if not 1 < len(entries) <= MOST_LEGEND_ENTRIES:
        return
    names = [short(name) for name, _ in entries]
    entry_width = 0.4 + 0.057 * max(map(len, names))
    n_lines = ceil(len(names) / max(1, figure.get_figwidth() // entry_width))
    figure.set_figheight(figure.get_figheight() + 0.1 + 0.15 * n_lines)
    handles = [handle for _, handle in entries]
    figure.legend(handles, names, loc="outside lower center", ncols=ceil(len(names) / n_lines))


def class_legend(drawn: Axes | Figure, styles: dict[str, ClassStyle]) -> None:
    add_legend(drawn, [(name, Line2D([], [], **style.points)) for name, style in styles.items()])


def scatter(
    axes: Axes,
    publication: Publication,
    points: Sequence[Prediction],
    xs: ArrayLike,
    ys: ArrayLike,
) -> None:
    """Rows in the colour and marker of their class."""
    xs, ys = np.asarray(xs, dtype=float), np.asarray(ys, dtype=float)
    opacity = 0.85 if len(points) < 500 else 0.6
    styles = class_styles(publication)
    if not styles:
        axes.plot(xs, ys, **ClassStyle(ACCENT).points, alpha=opacity)
    labels = np.array([point.true for point in points], dtype=object)
    for name, style in styles.items():
        axes.plot(xs[labels == name], ys[labels == name], **style.points, alpha=opacity)


def spectral_axes(axes: Axes, publication: Publication) -> None:
    """Wavenumbers and chemical shifts run from high to low."""
    axis = publication.table.axis
    assert axis is not None
    axes.set_xlabel(short(publication.axis_title, 48))
    axes.margins(x=0)
    axes.xaxis.set_inverted("wavenumber" in axis.name.lower() or axis.unit == "ppm")
