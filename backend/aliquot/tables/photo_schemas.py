"""What a user can say about photographs, and what is told of them in return."""

from typing import Annotated, Literal

from pydantic import Field

from aliquot.schema import Schema

MAX_WELLS_A_SIDE = 100
Colour = Literal["rgb", "lab", "hsv", "absorbance", "delta_e"]
Corner = Literal["top left", "top right", "bottom right", "bottom left"]
Point = Annotated[list[Annotated[float, Field(ge=-1e6, le=1e6)]], Field(min_length=2, max_length=2)]
Corners = Annotated[list[Point], Field(min_length=4, max_length=4)]
Side = Annotated[int, Field(ge=1, le=MAX_WELLS_A_SIDE)]


class PhotoOptions(Schema):
    rows: Side | None = None
    columns: Side | None = None
    """Both by default as found."""
    corners: Corners | None = None
    """The centres of A1, the end of row A, the last well and the start of the last row, as [x, y]
    in pixels of the upright picture. By default they are found in each picture."""
    follow: bool = False
    """Where the plate has clearly moved away from `corners`, take the grid that is found."""
    pictures: dict[str, Corners] = Field({}, max_length=5000)
    """The corners of single pictures, by file name, instead of `corners`."""
    a1: Corner | None = None
    """Where A1 is in a grid that is found. By default top left; top right on a plate on end."""
    spot: float | None = Field(None, ge=0.05, le=1)
    """The sampled spot's diameter, in well spacings. By default 0.3, or less for small spots."""
    white: Point | None = None
    """A white patch to balance by, as [along row A, down column 1] in well spacings from A1, so
    that it moves with the plate."""
    colour: list[Colour] = Field(["rgb"], min_length=1, max_length=5)
    """The features of each well. Also for a table that holds R, G and B."""


class PhotoView(Schema):
    file: str
    width: int
    height: int
    """Of the upright picture, in pixels."""
    rows: int
    columns: int
    corners: Corners
    found: bool
    """The corners were not given."""
    doubt: str | None
    """Why the grid needs a look."""
    spot: float
    white: Point | None
    """The white patch's centre, in pixels."""
    colours: list[str | None]
    """As #rrggbb, row after row. Null for a well outside the picture."""
    picture: str | None = None
    """A reduced copy, as a data URL. Only in previews."""
