"""What can be asked of a printed figure."""

from typing import Annotated, Literal

from pydantic import Field

from aliquot.schema import LongDict, LongList, Schema

FileFormat = Literal["svg", "pdf", "png", "tiff"]
MEDIA_TYPES: dict[FileFormat, str] = {
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "png": "image/png",
    "tiff": "image/tiff",
}
Name = Annotated[str, Field(max_length=300)]
Color = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Range = Annotated[list[float], Field(min_length=2, max_length=2)]


class Look(Schema):
    """What the figures of one paper share. A name that a figure lacks is ignored."""

    format: FileFormat = "pdf"
    width_mm: float | None = Field(None, ge=50, le=300)
    """By default 85, a single column, or 178 for a figure that needs a double one."""
    type_size: float = Field(8, ge=5, le=14)
    """In points."""
    dpi: int = Field(600, ge=72, le=1200)
    """For PNG and TIFF."""
    titled: bool = False
    """With its title above it."""
    renamed: LongDict[Name] = {}
    """What to write in place of a title, an axis's name or a class's."""
    colors: LongDict[Color] = {}
    """By class, such as `#0072b2`."""
    order: LongList[str] = []
    """These classes come first, in legends and along axes."""


class Printing(Look):
    """Adds what holds for one figure only."""

    height_mm: float | None = Field(None, ge=30, le=300)
    """With the legend. By default, what suits the figure."""
    x_range: Range | None = None
    y_range: Range | None = None
    hidden: LongList[str] = []
    """Entries of the legend to leave out, with their marks."""
    turn: float = Field(30, ge=0, le=360)
    """Where a 3-D plot is seen from, in degrees; likewise `tilt`."""
    tilt: float = Field(20, ge=0, le=90)
