"""What a figure shows, apart from who draws it. Every string is plain text; sizes are pixels."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from aliquot.schema import Schema

Marker = Literal[
    "circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star",
    "pentagon", "hourglass", "bowtie", "hexagram", "circle-open",
]  # fmt: skip
Dash = Literal["solid", "dash", "dot", "dashdot", "longdash"]
Format = Literal["number", "integer", "percent"]
Kind = Literal["list", "switch", "tick", "several"]


class Style(Schema):
    model_config = ConfigDict(frozen=True)

    color: str
    marker: Marker = "circle"
    dash: Dash = "solid"


class Tick(Schema):
    at: float
    text: str


class FigureAxis(Schema):
    title: str
    scale: Literal["linear", "log", "category"] = "linear"
    """Categories are `ticks` at 0, 1, 2 and so on."""
    format: Format = "number"
    """`percent` shows the value 0.5 as 50%."""
    reversed: bool = False
    range: list[float] | None = None
    """Low and high, on a linear scale. By default, whatever holds the marks and guides."""
    zero: Literal["shown", "ruled"] | None = None
    """Zero is in view; `ruled` also draws a line there."""
    ticks: list[Tick] | None = None
    side: Literal["usual", "opposite", "none"] = "usual"
    """Where it is drawn. `opposite` is for the y axis: on the right."""
    of_classes: bool = False
    """Its categories are classes, which an author may rename and reorder."""
    thinned: bool = False
    """For an x axis of categories with marks right on them: names that overlap are skipped."""


class ColorScale(Schema):
    title: str | None
    """Of its colour bar. Null: it has none."""
    colors: list[str]
    """At even steps from `low` to `high`."""
    low: float
    high: float


class Placed(Schema):
    name: str | None = None
    """Marks of one name share an entry of the legend, and are hidden together."""
    class_name: str | None = None
    """The class whose colour it has, if `name` does not say."""
    style: Style
    x: list[float]
    y: list[float]
    z: list[float] | None = None
    hover: list[str] | None = None
    """For each position. Null shows its coordinates, and an empty list nothing. A line may have
    one for all, which is shown with the coordinates."""


class Spans(Schema):
    """A stroke through each point: its interval, or a stem."""

    along: Literal["x", "y"]
    low: list[float]
    high: list[float]


class Points(Placed):
    kind: Literal["points"] = "points"
    size: float = 8
    outlined: bool = False
    shades: list[float] | None = None
    """On the figure's colour scale, in place of the style's colour."""
    labels: list[str] | None = None
    spans: Spans | None = None
    rows: list[list[int]] | None = None
    """The table rows that each point stands for, by which it can be selected."""
    drawn_from: SkipJsonSchema[int | None] = Field(None, exclude=True)
    """For the caption of a figure that shows only some of its points: how many it has."""


class Line(Placed):
    kind: Literal["line"] = "line"
    width: float = 1.5
    opacity: float = 1
    marked: bool = False
    """With the style's marker at each position."""
    filled: bool = False
    """The line is closed, and what it encloses is tinted."""


class Bars(Placed):
    kind: Literal["bars"] = "bars"
    width: float = 0.8
    """In units of the x axis. They rise from zero."""
    spans: Spans | None = None


class Labels(Placed):
    kind: Literal["labels"] = "labels"
    texts: list[str]
    """Each is written above its position."""
    beside: list[Literal["left", "middle", "right"]] | None = None
    """Or small and plain, at its height, on this side of it."""


class Tree(Placed):
    """Every four positions are the corners of one bracket."""

    kind: Literal["tree"] = "tree"


class Boxes(Placed):
    """`y` holds the medians."""

    kind: Literal["boxes"] = "boxes"
    width: float = 0.6
    quartiles: Spans
    whiskers: Spans


class Spots(Placed):
    """Discs, each of its own colour, on a rectangle of the style's that ends just past them."""

    kind: Literal["spots"] = "spots"
    colors: list[str]
    diameter: float = 0.85
    """In units of the axes, which must be `square`."""


class Cells(Schema):
    """A heat map. Entry [i][j] lies at y = i and x = j, and is on the figure's colour scale."""

    kind: Literal["cells"] = "cells"
    name: str | None = None
    values: list[list[float]]
    row_names: list[str]
    column_names: list[str]


class Matrix(Schema):
    """Entry [i][j] lies at y = i and x = j."""

    kind: Literal["matrix"] = "matrix"
    name: str | None = None
    counts: list[list[int]]
    shades: list[list[float]]
    """On the figure's colour scale."""
    correct: list[float | None] | None = None
    """The margin of a confusion matrix: each line's share that is right. Null for an empty line."""


Mark = Annotated[
    Points | Line | Bars | Labels | Tree | Boxes | Spots | Cells | Matrix,
    Field(discriminator="kind"),
]


class Guide(Schema):
    """A line across the plot, where `axis` has the value `at`."""

    axis: Literal["x", "y"]
    at: float
    style: Style
    label: str | None = None
    label_left: bool = False
    """Names a horizontal line at its left end."""


class FigureControl(Schema):
    """An option that changes this figure."""

    option: str
    label: str
    kind: Kind
    values: list[str]
    texts: list[str]
    """What each of `values` is called."""
    chosen: list[str]


class Figure(Schema):
    title: str
    caption: str
    x: FigureAxis
    y: FigureAxis
    z: FigureAxis | None = None
    marks: list[Mark]
    """Later ones are drawn over earlier ones."""
    guides: list[Guide] = []
    legend: list[str] = []
    """The names of the marks to list, in order."""
    legend_title: str | None = None
    color_scale: ColorScale | None = None
    wide: bool = False
    """It needs the whole width of a printed page."""
    height: int | None = None
    """If it needs a height of its own. In print it is drawn as tall as a page allows."""
    square: bool = False
    """A unit is as long on both axes."""
    controls: list[FigureControl] = []


def categories(
    title: str, names: list[str], reversed: bool = False, of_classes: bool = False
) -> FigureAxis:
    return FigureAxis(
        of_classes=of_classes,
        title=title,
        scale="category",
        reversed=reversed,
        range=[-0.5, max(len(names), 1) - 0.5],
        ticks=[Tick(at=at, text=name) for at, name in enumerate(names)],
    )
