"""Descriptions drawn with Matplotlib, which is slow to import: import this module when needed."""

import io
import re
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
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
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
from aliquot.chemometrics.figures.printing import lettering
from aliquot.chemometrics.figures.printing.adjusting import adjusted, class_of
from aliquot.chemometrics.figures.printing.fonts import PREFERRED, choose_fonts
from aliquot.chemometrics.figures.printing.lettering import shorten, small_size, type_size, wrap
from aliquot.chemometrics.figures.printing.settings import Printing
from aliquot.chemometrics.phrases import percent
from aliquot.errors import InputError

INCH = 25.4
SINGLE, DOUBLE, TALLEST = 85 / INCH, 178 / INCH, 225 / INCH
"""Inches: a journal's column, two of them, and the height of its page less a caption."""
POINTS_PER_PIXEL = 0.55
LONGEST_LABEL = 48
MOST_LEGEND_ENTRIES, MOST_NARROW_ENTRIES = 60, 8
MOST_VECTOR_CELLS = 20_000
INK, RULE = "#1d2329", "#adb5bd"
BAR = [(-0.5, 0), (-0.5, 1), (0.5, 1), (0.5, 0)]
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
        handles |= _draw_marks(axes, panel)
    around = 0.0
    if printing.titled:
        title = canvas.suptitle(wrap(figure.title, 66 * width), weight="bold")
        around += title.get_window_extent().height / canvas.dpi + 0.08
    classes = {name: own for name, own in class_of(figure).items() if name in handles}
    if 0 < len(classes) <= MOST_LEGEND_ENTRIES:
        names = [
            name.replace(own, printing.renamed.get(own, own), 1) for name, own in classes.items()
        ]
        around += (
            lettering.add_legend(
                canvas, [handles[name] for name in classes], names, figure.legend_title
            )
            / 72
        )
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
    canvas.savefig(text, format="svg", metadata=nothing)
    return _NOT_XML.sub("", text.getvalue())


def _draw_marks(axes: Axes, figure: Figure) -> dict[str | None, Artist]:
    """Returns what stands for each name in a legend."""
    colors = Colorizer()
    if scale := figure.color_scale:
        colors.cmap = LinearSegmentedColormap.from_list("scale", scale.colors)
        colors.set_clim(scale.low, scale.high)
    drawn = [(mark.name, _draw_mark(axes, mark, colors)) for mark in figure.marks]
    if scale and scale.title is not None:
        key = ColorizingArtist(colors)
        bar = axes.figure.colorbar(
            key, ax=axes, label=wrap(scale.title, 150), aspect=30, fraction=0.05
        )
        assert bar.solids is not None
        bar.solids.set(rasterized=False, edgecolor="face")
    for guide in figure.guides:
        _draw_guide(axes, guide)
    return {name: artist for name, artist in drawn if artist is not None}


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
            _write_counts(axes, matrix, across / (x1 - x0), up / (y1 - y0))


def _write_counts(axes: Axes, matrix: Matrix, width: float, height: float) -> None:
    """In cells of that size, in points."""
    (x0, x1), (y0, y1) = sorted(axes.get_xlim()), sorted(axes.get_ylim())
    digits = len(str(np.max(matrix.counts)))
    size = min(type_size(), height, width / (0.68 * digits))
    for row, column in np.argwhere(matrix.counts):
        if x0 < column < x1 and y0 < row < y1:
            text = f"{matrix.counts[row][column]}"
            look = {"ha": "center", "va": "center_baseline", "size": size, "in_layout": False}
            axes.text(column, row, text, **look)  # type: ignore[arg-type]
    if matrix.correct:
        margin = axes.secondary_yaxis("right")
        shares = ["\N{EN DASH}" if each is None else percent(each)[:-1] for each in matrix.correct]
        margin.set_ticks(range(len(shares)), shares)
        margin.tick_params(length=0, labelsize=min(type_size(), height))
        margin.set_ylabel("% correct")
        margin.spines["right"].set_visible(False)


def _draw_mark(axes: Axes, mark: Mark, colors: Colorizer) -> Artist | None:
    if isinstance(mark, Matrix):
        y, x = (np.arange(n + 1) - 0.5 for n in np.shape(mark.shades))
        axes.pcolormesh(x, y, mark.shades, colorizer=colors, ec="#e3e7ea", lw=0.3)
        return None
    if isinstance(mark, Cells) and np.size(mark.values) <= MOST_VECTOR_CELLS:
        # Some viewers blur a small bitmap.
        y, x = (np.arange(n + 1) - 0.5 for n in np.shape(mark.values))
        axes.pcolormesh(x, y, mark.values, colorizer=colors, ec="face", lw=0.1)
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
            look: dict[str, Any] = {"lw": mark.width * POINTS_PER_PIXEL, "alpha": mark.opacity}
            return axes.plot(*place, color=color, ls=DASHES[dash], marker=marker, ms=3, **look)[0]
        case Bars():
            if spans := mark.spans:
                axes.vlines(mark.x, spans.low, spans.high, color=INK, lw=0.5, zorder=3)
            # The outline keeps a bar visible among thousands.
            corners = [
                (x + mark.width * side, top * y)
                for x, y in zip(*place, strict=True)
                for side, top in BAR
            ]
            shapes = np.reshape(corners, (-1, 4, 2))
            bars = PolyCollection(list(shapes), color=color, lw=0.2)
            bars.sticky_edges.y.append(0)
            return axes.add_collection(bars)
        case Tree():
            brackets = np.column_stack(place).reshape(-1, 4, 2)
            return axes.add_collection(LineCollection(list(brackets), color=color, lw=0.6))
        case Boxes():
            return _draw_boxes(axes, mark)
        case Spots():
            return _draw_spots(axes, mark)
        case Labels():
            if mark.beside:
                axes.update_datalim(np.column_stack(place))
                for text, at_x, at_y, side in zip(
                    mark.texts, mark.x, mark.y, mark.beside, strict=True
                ):
                    axes.text(
                        at_x,
                        at_y,
                        shorten(text),
                        ha=ALIGNMENTS[side],
                        va="center",
                        size=small_size(),
                    )
                return None
            _write(axes, mark.texts, place, size=small_size(), color=color, weight="bold")
            return None
    assert_never(mark)


def _draw_points(axes: Any, mark: Points, place: list[Any], colors: Colorizer) -> Artist:
    """`axes` may be flat or three-dimensional."""
    color, (marker, factor) = mark.style.color, MARKERS[mark.style.marker]
    if spans := mark.spans:
        stroke, at = (axes.vlines, mark.x) if spans.along == "y" else (axes.hlines, mark.y)
        stroke(at, spans.low, spans.high, color=color, lw=0.7)
    _write(axes, mark.labels or [], place, size=small_size())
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
        lines = "\n".join([*(shorten(line, LONGEST_LABEL) for line in text.split("\n")), ""])
        axes.text(*position, lines, ha="center", va="baseline", linespacing=0.9, **look)


def _draw_guide(axes: Axes, guide: Guide) -> None:
    rule = axes.axvline if guide.axis == "x" else axes.axhline
    line = rule(guide.at, color=guide.style.color, ls=DASHES[guide.style.dash], lw=0.8)
    if guide.label:
        end = (guide.at, 1) if guide.axis == "x" else (1, guide.at)
        where = line.get_transform()
        axes.annotate(guide.label, end, (-3, -1), where, "offset points", ha="right", va="top")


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
        n_gaps = int(
            np.clip(length / (type_size() * (3 if letter == "y" and is_flat else 4.5)), 3, 9)
        )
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
