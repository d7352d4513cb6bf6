"""A figure's page, panels and axes in Matplotlib, which is slow to import: import when needed."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any

import matplotlib
import numpy as np
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure as Canvas

from aliquot.chemometrics.figures.description import (
    Figure,
    FigureAxis,
    Matrix,
)
from aliquot.chemometrics.figures.printing import lettering
from aliquot.chemometrics.figures.printing.adjusting import adjusted, class_of
from aliquot.chemometrics.figures.printing.fonts import PREFERRED, choose_fonts
from aliquot.chemometrics.figures.printing.lettering import shorten, type_size, wrap
from aliquot.chemometrics.figures.printing.marks import (
    INK,
    POINTS_PER_PIXEL,
    RULE,
    draw_marks,
    write_counts,
)
from aliquot.chemometrics.figures.printing.settings import Printing
from aliquot.errors import InputError

INCH = 25.4
SINGLE, DOUBLE, TALLEST = 85 / INCH, 178 / INCH, 225 / INCH
"""Inches: a journal's column, two of them, and the height of its page less a caption."""
MOST_LEGEND_ENTRIES, MOST_NARROW_ENTRIES = 60, 8

_SETTINGS: dict[Any, Any] = {
    # Text stays text, which the browser can set in any script; and `$x$` is not mathematics.
    "svg.fonttype": "none",
    "svg.hashsalt": "aliquot",
    "text.parse_math": False,
    "font.sans-serif": PREFERRED,
    # TrueType: journals refuse the default, Type 3.
    "pdf.fonttype": 42,
    "axes.titlesize": "medium",
    "figure.titlesize": "medium",
    **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 2.5),
    **dict.fromkeys(["xtick.major.width", "ytick.major.width"], 0.6),
    **dict.fromkeys(["xtick.major.pad", "ytick.major.pad"], 2),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-4, 6),
    "grid.linewidth": 0.3,
    "legend.frameon": False,
    "legend.handlelength": 1.7,
    "legend.borderpad": 0,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.0,
    "legend.labelspacing": 0.35,
    **dict.fromkeys(["text.color", "axes.edgecolor", "axes.labelcolor"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], INK),
}
_UNWRITTEN = {"x", "y", "z", "hover", "rows", "shades", "spans", "values", "counts"}
"""The large fields of marks, none of which is printed as text."""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
"""One of these in a name would make the whole SVG unreadable."""
_lock = threading.RLock()


@contextmanager
def styled(settings: dict[Any, Any] | None = None) -> Iterator[None]:
    """Matplotlib's settings are global, so one thread draws at a time."""
    with _lock, matplotlib.rc_context(_SETTINGS | (settings or {})):
        # `lost_names` says it better.
        warnings.filterwarnings(
            "ignore", r"Glyph \d+ .*missing from font|Matplotlib currently does"
        )
        yield


def draw(figure: Figure, *others: Figure, printing: Printing | None = None) -> Canvas:
    """Several figures become titled panels, over the legend of the first."""
    printing = printing or Printing()
    panels = [adjusted(each, printing) for each in (figure, *others)]
    unwritten = {"caption": True, "controls": True, "marks": {"__all__": _UNWRITTEN}}
    text = "".join(each.model_dump_json(exclude=unwritten) for each in panels)  # type: ignore[arg-type]
    with _lock:
        families = [*choose_fonts(text + "".join(printing.renamed.values()))[0], "sans-serif"]
    with styled({"font.family": families, "font.size": printing.type_size}):
        return _compose(panels, printing)


def _compose(panels: list[Figure], printing: Printing) -> Canvas:
    figure, n_lines = panels[0], ceil(len(panels) / 3)
    n_columns = ceil(len(panels) / n_lines)
    is_wide = figure.wide or len(panels) > 1 or len(figure.legend) > MOST_NARROW_ENTRIES
    width = printing.width_mm / INCH if printing.width_mm else DOUBLE if is_wide else SINGLE
    canvas = Canvas((width, 1), layout="constrained")
    FigureCanvasAgg(canvas)
    handles: dict[str | None, Artist] = {}
    for index, panel in enumerate(panels, 1):
        axes = canvas.add_subplot(n_lines, n_columns, index, projection="3d" if panel.z else None)
        axes.set_title(shorten(panel.title, 32) if panels[1:] else "")
        handles |= draw_marks(axes, panel)
    around = 0.0
    if printing.titled:
        title = canvas.suptitle(wrap(figure.title, 66 * width), weight="bold")
        around += title.get_window_extent().height / canvas.dpi + 0.08
    classes = {name: own for name, own in class_of(figure).items() if name in handles}
    if 0 < len(classes) <= MOST_LEGEND_ENTRIES:
        names = [
            name.replace(own, printing.renamed.get(own, own), 1) for name, own in classes.items()
        ]
        keys = [handles[name] for name in classes]
        around += lettering.add_legend(canvas, keys, names, figure.legend_title) / 72
    height = 2.4 * n_lines if panels[1:] else _suited_height(figure, width, TALLEST - around)
    if printing.height_mm and (height := printing.height_mm / INCH - around) < 0.8:
        least = ceil((around + 0.8) * INCH)
        raise InputError(f"With its legend, this figure needs a height of {least} mm.", "height_mm")
    canvas.set_figheight(height + around)
    plots = [each for each in canvas.axes if each.get_label() != "<colorbar>"]
    for axes, panel in zip(plots, panels, strict=True):
        _set_axes(axes, panel, 72 * width / n_columns, 72 * height / n_lines)
        if panel.z:
            axes.set_proj_type("ortho")  # type: ignore[attr-defined]
            axes.view_init(printing.tilt, -90 - printing.turn)  # type: ignore[attr-defined]
            axes.set_box_aspect((1, 1, 1), zoom=0.8)  # type: ignore[arg-type, call-arg]
    return canvas


def _suited_height(figure: Figure, width: float, room: float) -> float:
    """In inches, without the legend."""
    height = min(0.8 * width, 1.4 + 0.15 * width if figure.wide else 1.5 + 0.4 * width)
    below = lettering.widest(lettering.tick_names(figure.x, 72 * width)) / 72
    if figure.z:
        height = min(width, 5)
    elif figure.square and figure.x.range and figure.y.range:
        height = min(width * np.ptp(figure.y.range) / np.ptp(figure.x.range), 4.5)
    elif figure.height:
        names = 0.9 + below + 1.15 * type_size() / 72 * len(figure.y.ticks or [])
        height = max(figure.height * POINTS_PER_PIXEL / 72, names)
    elif figure.y.scale == "category":
        lines = 0.5 + below + 1.5 * type_size() / 72 * len(figure.y.ticks or [])
        height = max(min(height, 2.7), lines)
    elif figure.x.scale == "category":
        height += below / 2
    return float(max(min(height, room), 1.2))


@styled()
def to_svg(canvas: Canvas) -> str:
    text = io.StringIO()
    nothing = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    raster = canvas.canvas
    try:
        # `savefig` would draw it twice.
        FigureCanvasSVG(canvas).print_svg(text, metadata=nothing)  # type: ignore[no-untyped-call]
    finally:
        canvas.set_canvas(raster)
    return _NOT_XML.sub("", text.getvalue())


def _set_axes(axes: Axes, figure: Figure, width: float, height: float) -> None:
    """For a panel of that size, in points."""
    size, scale = type_size(), figure.color_scale
    left, below = (
        lettering.widest(lettering.tick_names(each, width)) for each in (figure.y, figure.x)
    )
    matrix = next((mark for mark in figure.marks if isinstance(mark, Matrix)), None)
    right = 6 * bool(scale and scale.title is not None) + 4.5 * bool(matrix and matrix.correct)
    across = max(width - max(left, 2 * size) - (3 + right) * size, width / 4)
    is_level = (below + 3) * len(figure.x.ticks or []) < across or figure.x.scale != "category"
    up = max(height - (size if is_level else below) - 3 * size, height / 4)
    lengths = (0.6 * min(width, height),) * 3 if figure.z else (across, up, 0)
    for letter, axis, length in zip("xyz", (figure.x, figure.y, figure.z), lengths, strict=True):
        if axis:
            _set_axis(axes, letter, axis, length, width, is_flat=figure.z is None)
    if figure.square:
        axes.set_aspect("equal")
    if figure.z is None:
        (x0, x1), (y0, y1) = sorted(axes.get_xlim()), sorted(axes.get_ylim())
        for text in (each for each in axes.texts if each.get_transform() is axes.transData):
            x, y = text.get_position()
            text.set_visible(x0 <= x <= x1 and y0 <= y <= y1)
        if matrix:
            write_counts(axes, matrix, across / (x1 - x0), up / (y1 - y0))


def _set_axis(
    axes: Axes, letter: str, axis: FigureAxis, length: float, width: float, is_flat: bool
) -> None:
    drawn = getattr(axes, f"{letter}axis")
    drawn.set_label_text(wrap(axis.title, length + 3 * type_size()))
    if axis.side != "usual":
        axes.spines["bottom" if letter == "x" else "left"].set_visible(False)
        drawn.set_visible(axis.side == "opposite")
    if axis.side == "opposite":
        drawn.set(ticks_position="right", label_position="right")
        drawn.set_tick_params(length=0)
    if axis.scale == "log":
        axes.set(**{f"{letter}scale": "log"})
        drawn.set(major_formatter=ticker.StrMethodFormatter("{x:g}"))
        drawn.set(minor_formatter=ticker.NullFormatter() if axis.ticks else ticker.LogFormatter())
    if axis.zero and is_flat:
        rule = axes.axvline if letter == "x" else axes.axhline
        rule(0, color=RULE, lw=0.5, zorder=0, visible=axis.zero == "ruled")
    if axis.scale == "linear" and axis.format != "integer":
        # Matplotlib would choose them when saving, for whatever type size is set then.
        gap = type_size() * (3 if letter == "y" and is_flat else 4.5)
        n_gaps = int(np.clip(length / gap, 3, 9))
        drawn.set_major_locator(ticker.MaxNLocator(n_gaps, steps=[1, 2, 2.5, 5, 10]))
    drawn.set_tick_params(
        which="both", labelsize=type_size(), labelfontfamily=matplotlib.rcParams["font.family"]
    )
    if axis.format == "percent":
        drawn.set_major_formatter(lambda share, _: f"{100 * share:z.4g}%")
    elif axis.format == "integer":
        drawn.set_major_locator(ticker.MaxNLocator("auto", integer=True, min_n_ticks=1))
    low, high = axis.range or sorted(getattr(axes, f"get_{letter}lim")())
    if axis.ticks is not None:
        lettering.set_ticks(drawn, axis, (low, high), length, width)
    axes.set(**{f"{letter}lim": (high, low) if axis.reversed else (low, high)})
