"""Each kind of mark, drawn on Matplotlib's axes."""

from typing import Any, assert_never, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.colorizer import Colorizer, ColorizingArtist
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from aliquot.chemometrics.figures.description import (
    Bars,
    Boxes,
    Cells,
    Figure,
    Guide,
    Labels,
    Line,
    Mark,
    Matrix,
    Points,
    Spots,
    Tree,
)
from aliquot.chemometrics.figures.printing.lettering import (
    Dodging,
    Yielding,
    shorten,
    small_size,
    type_size,
    wrap,
)
from aliquot.phrases import percent

POINTS_PER_PIXEL = 0.55
LONGEST_LABEL = 48
MOST_VECTOR_CELLS = 20_000
INK = "#1d2329"
RULE = "#adb5bd"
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


def draw_marks(axes: Axes, figure: Figure) -> dict[str | None, Artist]:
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


def write_counts(axes: Axes, matrix: Matrix, width: float, height: float) -> None:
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
            _draw_labels(axes, mark, place)
            return None
    assert_never(mark)


def _draw_labels(axes: Axes, mark: Labels, place: list[Any]) -> None:
    if not mark.beside:
        _write(axes, mark.texts, place, dodges=not mark.z, color=mark.style.color, weight="bold")
        return
    axes.update_datalim(np.column_stack(place))
    for text, x, y, side in zip(mark.texts, mark.x, mark.y, mark.beside, strict=True):
        look: dict[str, Any] = {"ha": ALIGNMENTS[side], "va": "center", "size": small_size()}
        axes.add_artist(Yielding(x, y, shorten(text), clip_on=False, **look))


def _draw_points(axes: Any, mark: Points, place: list[Any], colors: Colorizer) -> Artist:
    """`axes` may be flat or three-dimensional."""
    color, (marker, factor) = mark.style.color, MARKERS[mark.style.marker]
    if spans := mark.spans:
        stroke, at = (axes.vlines, mark.x) if spans.along == "y" else (axes.hlines, mark.y)
        stroke(at, spans.low, spans.high, color=color, lw=0.7)
    _write(axes, mark.labels or [], place)
    size, is_open = mark.size * factor * POINTS_PER_PIXEL, mark.style.marker == "circle-open"
    if mark.shades:
        drawn = axes.scatter(*place, c=colors.to_rgba(np.array(mark.shades)), s=size**2, lw=0)
    else:
        look = {"mfc": "none" if is_open else color, "mec": INK if mark.outlined else color}
        edge = 0.8 * (is_open or mark.outlined)
        drawn = axes.plot(*place, marker=marker, ms=size, mew=edge, ls="", alpha=0.8, **look)[0]
    return cast(Artist, drawn)


def _draw_boxes(axes: Axes, mark: Boxes) -> Artist:
    color = mark.style.color
    x, low, high = np.array([mark.x, mark.quartiles.low, mark.quartiles.high])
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


def _write(
    axes: Any, texts: list[str], place: list[Any], dodges: bool = False, **look: Any
) -> None:
    look |= {"ha": "center", "va": "baseline", "linespacing": 0.9, "size": small_size()}
    for text, *position in zip(texts, *place, strict=False):
        # An empty last line lifts the text clear of its point.
        lines = "\n".join([*(shorten(line, LONGEST_LABEL) for line in text.split("\n")), ""])
        if dodges:
            axes.add_artist(Dodging(position[0], position[1], lines, clip_on=False, **look))
        else:
            axes.text(*position, lines, **look)


def _draw_guide(axes: Axes, guide: Guide) -> None:
    rule = axes.axvline if guide.axis == "x" else axes.axhline
    line = rule(guide.at, color=guide.style.color, ls=DASHES[guide.style.dash], lw=0.8)
    if guide.label:
        side, edge, gap = ("left", 0, 3) if guide.label_left else ("right", 1, -3)
        end = (guide.at, 1) if guide.axis == "x" else (edge, guide.at)
        where = line.get_transform()
        axes.annotate(guide.label, end, (gap, -1), where, "offset points", ha=side, va="top")
