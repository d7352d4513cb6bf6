"""Descriptions drawn with Matplotlib, which is slow to import: import this module when needed."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, assert_never, cast

import matplotlib
import numpy as np
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.colorizer import Colorizer, ColorizingArtist
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Rectangle

from aliquot.chemometrics.figures.description import (
    Bars,
    Boxes,
    Cells,
    Figure,
    FigureAxis,
    Guide,
    Labels,
    Line,
    Mark,
    Matrix,
    Points,
    Spots,
    Tree,
)

FULL, HALF = 7.0, 3.45
"""Inches: the text width of a printed page, and half of it."""
TALLEST = 8.8
"""Inches: the text height of a printed page, less a caption."""
POINTS_PER_PIXEL = 0.55
MOST_SLANTED = 30
MOST_LEGEND_ENTRIES, MOST_NARROW_ENTRIES = 60, 8
INK, RULE = "#1d2329", "#adb5bd"
HOURGLASS = [(-1, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)]
MARKERS: dict[str, tuple[Any, float]] = {
    "circle": ("o", 1), "square": ("s", 0.9), "diamond": ("D", 0.8), "triangle-up": ("^", 1),
    "triangle-down": ("v", 1), "cross": ("P", 1.15), "x": ("X", 1.15), "star": ("*", 1.5),
    "pentagon": ("p", 1.1), "hourglass": (HOURGLASS, 1), "hexagram": ((6, 1, 0), 1),
    "bowtie": ([(y, x) for x, y in HOURGLASS], 1), "circle-open": ("o", 1),
}  # fmt: skip
"""Each with the factor that makes it look as large as the others."""
DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-.", "longdash": (0, (8, 3))}
ALIGNMENTS = {"left": "right", "middle": "center", "right": "left"}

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
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.0,
    "legend.labelspacing": 0.35,
    **dict.fromkeys(["text.color", "axes.edgecolor", "axes.labelcolor"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], INK),
}
_lock = threading.RLock()


@contextmanager
def _styled() -> Iterator[None]:
    """Matplotlib's settings are global, so one thread draws at a time."""
    with _lock, matplotlib.rc_context(_SETTINGS):
        warnings.filterwarnings(
            "ignore", r"Glyph \d+ .*missing from font|Matplotlib currently does"
        )
        yield


@_styled()
def draw(figure: Figure, *others: Figure) -> Canvas:
    """Several figures become titled panels, over the legend of the first."""
    panels = [figure, *others]
    n_lines = ceil(len(panels) / 3)
    n_columns = ceil(len(panels) / n_lines)
    is_wide = figure.wide or bool(others) or len(figure.legend) > MOST_NARROW_ENTRIES
    height = 2.4 * n_lines if figure.wide or others else 4 if is_wide else 2.7
    if figure.height:
        height = min(figure.height * POINTS_PER_PIXEL / 72, TALLEST)
    elif figure.y.scale == "category":
        height = max(height, 1.2 + 0.16 * len(figure.y.ticks or []))
    canvas = Canvas((FULL if is_wide else HALF, height), layout="constrained")
    handles: dict[str | None, Artist] = {}
    for index, panel in enumerate(panels, 1):
        axes = canvas.add_subplot(n_lines, n_columns, index, projection="3d" if panel.z else None)
        axes.set_title(_short(panel.title, 36) if others else "")
        handles |= _draw_panel(axes, panel, canvas.get_figwidth() / n_columns)
    if 1 < len(figure.legend) <= MOST_LEGEND_ENTRIES:
        _add_legend(canvas, {name: handles[name] for name in figure.legend})
    return canvas


@_styled()
def to_svg(canvas: Canvas) -> str:
    text = io.StringIO()
    nothing = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    canvas.savefig(text, format="svg", metadata=nothing)
    return text.getvalue()


def _draw_panel(axes: Axes, figure: Figure, width: float) -> dict[str | None, Artist]:
    """Returns what stands for each name in a legend."""
    colors = Colorizer()
    if scale := figure.color_scale:
        colors.cmap = LinearSegmentedColormap.from_list("scale", scale.colors)
        colors.set_clim(scale.low, scale.high)
    drawn = [(mark.name, _draw_mark(axes, mark, colors)) for mark in figure.marks]
    if scale and scale.title is not None:
        key = ColorizingArtist(colors)
        bar = axes.figure.colorbar(key, ax=axes, label=_short(scale.title), aspect=30)
        assert bar.solids is not None
        bar.solids.set(rasterized=False, edgecolor="face")
    for guide in figure.guides:
        _draw_guide(axes, guide)
    for letter, axis in zip("xyz", (figure.x, figure.y, figure.z), strict=True):
        if axis:
            _set_axis(axes, letter, axis, is_flat=figure.z is None)
    if figure.square:
        axes.set_aspect("equal")
    if figure.height and figure.y.ticks:
        _fit_names(
            axes.get_yticklabels(), figure.y, axes.figure.bbox.height / axes.figure.dpi - 0.8
        )
    names = [each.get_text() for each in axes.get_xticklabels()] if figure.x.ticks else []
    if figure.x.scale == "category" and len(names) > MOST_SLANTED:
        axes.tick_params("x", labelrotation=90, length=1.5)
        _fit_names(axes.get_xticklabels(), figure.x, width - 1.2)
    elif 0.075 * max(map(len, names), default=0) * len(names) > width - 0.7:
        for name_below in axes.get_xticklabels():
            name_below.set(rotation=45, ha="right", rotation_mode="anchor")
    return {name: artist for name, artist in drawn if artist is not None}


def _fit_names(names: list[Any], axis: FigureAxis, inches: float) -> None:
    """Smaller type, where they would overlap along an axis of that length."""
    assert axis.ticks
    assert axis.range
    gap = np.abs(np.diff([tick.at for tick in axis.ticks])).min(initial=np.inf)
    for name in names:
        name.set_fontsize(min(name.get_fontsize(), 72 * inches * gap / np.ptp(axis.range)))


def _draw_mark(axes: Axes, mark: Mark, colors: Colorizer) -> Artist | None:
    if isinstance(mark, Matrix):
        y, x = (np.arange(n + 1) - 0.5 for n in np.shape(mark.shades))
        axes.pcolormesh(x, y, mark.shades, colorizer=colors, ec="#e3e7ea", lw=0.3)
        for row, column in np.argwhere(mark.counts):
            text = f"{mark.counts[row][column]}"
            axes.text(column, row, text, ha="center", va="center").set_in_layout(False)
        return None
    if isinstance(mark, Cells):
        axes.imshow(mark.values, colorizer=colors, aspect="auto", interpolation="none")
        return None
    place: list[Any] = [mark.x, mark.y, *([mark.z] if mark.z else [])]
    color = mark.style.color
    match mark:
        case Points():
            return _draw_points(axes, mark, place, colors)
        case Line():
            if mark.filled:
                axes.fill(*place, color=color, alpha=0.07, lw=0)
            marker, dash = MARKERS[mark.style.marker][0] if mark.marked else "", mark.style.dash
            width = mark.width * POINTS_PER_PIXEL
            return axes.plot(*place, color=color, ls=DASHES[dash], lw=width, marker=marker, ms=3)[0]
        case Bars():
            if spans := mark.spans:
                axes.vlines(mark.x, spans.low, spans.high, color=INK, lw=0.5, zorder=3)
            return axes.bar(mark.x, mark.y, mark.width, color=color).patches[0]
        case Tree():
            brackets = np.column_stack(place).reshape(-1, 4, 2)
            return axes.add_collection(LineCollection(list(brackets), color=color, lw=0.6))
        case Boxes():
            return _draw_boxes(axes, mark)
        case Spots():
            return _draw_spots(axes, mark)
        case Labels():
            if mark.beside:
                for text, at_x, at_y, side in zip(
                    mark.texts, mark.x, mark.y, mark.beside, strict=True
                ):
                    axes.text(at_x, at_y, _short(text), ha=ALIGNMENTS[side], va="center", size=6)
                return None
            _write(axes, mark.texts, place, size=6.5, color=color, weight="bold")
            return None
    assert_never(mark)


def _draw_points(axes: Any, mark: Points, place: list[Any], colors: Colorizer) -> Artist:
    """`axes` may be flat or three-dimensional."""
    color, (marker, factor) = mark.style.color, MARKERS[mark.style.marker]
    if spans := mark.spans:
        stroke, at = (axes.vlines, mark.x) if spans.along == "y" else (axes.hlines, mark.y)
        stroke(at, spans.low, spans.high, color=color, lw=0.7)
    _write(axes, mark.labels or [], place, size=5)
    size, is_open = mark.size * factor * POINTS_PER_PIXEL, mark.style.marker == "circle-open"
    if mark.shades:
        drawn = axes.scatter(*place, c=colors.to_rgba(np.array(mark.shades)), s=size**2, lw=0)
    else:
        look = {"mfc": "none" if is_open else color, "mec": INK if mark.outlined else color}
        edge = 0.8 * (is_open or mark.outlined)
        drawn = axes.plot(*place, marker=marker, ms=size, mew=edge, ls="", alpha=0.8, **look)[0]
    return cast(Artist, drawn)


def _draw_boxes(axes: Axes, mark: Boxes) -> Artist:
    color, (x, low, high) = (
        mark.style.color,
        np.array([mark.x, mark.quartiles.low, mark.quartiles.high]),
    )
    axes.vlines(
        [*x, *x], mark.whiskers.low + mark.whiskers.high, [*low, *high], color=color, lw=0.8
    )
    axes.hlines(mark.y, x - mark.width / 2, x + mark.width / 2, color=color, lw=1.4)
    box = axes.bar(x, high - low, mark.width, low, fc=f"{color}22", ec=color, lw=0.8).patches[0]
    axes.use_sticky_edges = False
    return box


def _draw_spots(axes: Axes, mark: Spots) -> Artist:
    centres, size = np.column_stack([mark.x, mark.y]), mark.diameter
    corner, (width, height) = centres.min(axis=0) - size, np.ptp(centres, axis=0) + 2 * size
    axes.add_patch(Rectangle(tuple(corner), width, height, fc=mark.style.color))
    placed: dict[str, Any] = {"units": "xy", "offsets": centres, "offset_transform": axes.transData}
    return axes.add_collection(EllipseCollection(size, size, 0, fc=mark.colors, zorder=2, **placed))


def _write(axes: Any, texts: list[str], place: list[Any], **look: Any) -> None:
    for text, *position in zip(texts, *place, strict=False):
        # An empty last line lifts the text clear of its point.
        lines = "\n".join([*map(_short, text.split("\n")), ""])
        axes.text(*position, lines, ha="center", va="baseline", linespacing=0.9, **look)


def _draw_guide(axes: Axes, guide: Guide) -> None:
    rule = axes.axvline if guide.axis == "x" else axes.axhline
    line = rule(guide.at, color=guide.style.color, ls=DASHES[guide.style.dash], lw=0.8)
    if guide.label:
        end = (guide.at, 1) if guide.axis == "x" else (1, guide.at)
        where = line.get_transform()
        axes.annotate(guide.label, end, (-3, -1), where, "offset points", ha="right", va="top")


def _set_axis(axes: Axes, letter: str, axis: FigureAxis, is_flat: bool) -> None:
    drawn = getattr(axes, f"{letter}axis")
    drawn.set_label_text(_short(axis.title, 46))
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
    if axis.format == "percent":
        drawn.set_major_formatter(lambda share, _: f"{100 * share:z.4g}%")
    elif axis.format == "integer":
        drawn.set_major_locator(ticker.MaxNLocator("auto", integer=True, min_n_ticks=1))
    low, high = axis.range or getattr(axes, f"get_{letter}lim")()
    if axis.ticks is not None:
        ticks = [tick for tick in axis.ticks if low <= tick.at <= high]
        drawn.set_ticks([tick.at for tick in ticks], [_short(tick.text, 20) for tick in ticks])
    axes.set(**{f"{letter}lim": (high, low) if axis.reversed else (low, high)})


def _add_legend(canvas: Canvas, handles: dict[str, Artist]) -> None:
    """Under the figure, which grows to hold it."""
    names = [_short(name) for name in handles]
    entry_width = 0.4 + 0.057 * max(map(len, names))
    n_lines = ceil(len(names) / max(1, canvas.get_figwidth() // entry_width))
    canvas.set_figheight(canvas.get_figheight() + 0.1 + 0.15 * n_lines)
    n_columns = ceil(len(names) / n_lines)
    canvas.legend(handles.values(), names, loc="outside lower center", ncols=n_columns)


def _short(name: str, longest: int = 24) -> str:
    """One line that leaves the plot its room. Tables give names in full."""
    name = " ".join(name.split())
    half = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[-half:]}"
