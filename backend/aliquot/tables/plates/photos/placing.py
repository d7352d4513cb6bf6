"""Settles where a picture's wells are, from what the user said and what was found."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.photo_schemas import Corner, PhotoOptions
from aliquot.tables.plates.photos.geometry import (
    Points,
    corner_places,
    is_clockwise,
    is_convex,
    spacing,
    through_corners,
)

Shape = tuple[int, int]
_USUAL_SHAPE = (8, 12)
_USUAL_SPOT = 0.3
_MOVED, _OFF_THE_WELLS = 0.2, 0.35
"""In well spacings."""
_DIRECTIONS: dict[Corner, list[int]] = {
    "top left": [-1, -1],
    "top right": [1, -1],
    "bottom right": [1, 1],
    "bottom left": [-1, 1],
}
_FLIPS = [[0, 1, 2, 3], [1, 0, 3, 2], [2, 3, 0, 1], [3, 2, 1, 0]]
_SWAP = [0, 3, 2, 1]


@dataclass(frozen=True, eq=False)
class Grid:
    corners: Points
    """From A1, along row A."""
    shape: Shape
    doubt: str | None = None
    spot: float = _USUAL_SPOT
    """The diameter to sample, in well spacings."""
    is_found: bool = False
    is_usable: bool = True


def spot_within(radius: float) -> float:
    """For wells of this radius, in well spacings."""
    return round(min(_USUAL_SPOT, 1.2 * radius), 2)


def place(found: Grid | None, options: PhotoOptions, file: str, size: tuple[int, int]) -> Grid:
    given = options.pictures.get(file, options.corners)
    if given is None and found:
        if options.a1 is None:
            return found
        ways = np.array(sorted(_countings(found), key=is_clockwise, reverse=True))
        return replace(found, corners=ways[np.argmax(ways[:, 0] @ _DIRECTIONS[options.a1])])

    rows, columns = found.shape if found else _USUAL_SHAPE
    shape = options.rows or rows, options.columns or columns
    if given is None:
        corners = (0.15 + 0.7 * corner_places(2, 2)) * size
        return Grid(corners, shape, "no grid of wells was found", is_usable=False)
    corners = np.array(given)
    if found and not (options.rows or options.columns):
        # The corners may begin a quarter turn from those that were found.
        along = [(each[1] - each[0]) @ [1, 1j] for each in (corners, found.corners)]
        if abs(np.cos(np.angle(along[0] * along[1].conjugate()))) < 0.7:
            found = replace(found, corners=found.corners[_SWAP], shape=shape[::-1])
            shape = found.shape
    if not _is_grid(corners, shape):
        doubt = "the corners do not go round the plate, from A1 along row A"
        return Grid(corners, shape, doubt, is_usable=False)
    if not found or found.doubt:
        is_carried = options.follow and file not in options.pictures
        is_counted = options.rows and options.columns
        if is_carried or not is_counted:
            subject = "the corners of another picture" if is_carried else "the number of wells"
            return Grid(corners, shape, f"{subject} could not be checked")
        return Grid(corners, shape)
    return _compared(Grid(corners, shape, spot=found.spot), found, options, file)


def _compared(given: Grid, found: Grid, options: PhotoOptions, file: str) -> Grid:
    """Corners that serve a whole series are wrong for a picture in which the plate has moved."""
    ways = _countings(found)
    if min(found.shape) > 1:
        ways = ways[[is_clockwise(way) == is_clockwise(given.corners) for way in ways]]
    centred = [each - each.mean(axis=-2, keepdims=True) for each in (ways, given.corners)]
    nearest = ways[np.argmax((centred[0] * centred[1]).sum(axis=(1, 2)))]
    pitch = spacing(
        through_corners(found.corners, *found.shape), corner_places(*found.shape)
    ).mean()
    apart = np.hypot(*(nearest - given.corners).T).max() / pitch
    if file in options.pictures or apart < (_MOVED if options.follow else _OFF_THE_WELLS):
        return given
    if options.follow:
        return replace(found, corners=nearest)
    return replace(given, doubt="the wells seem to lie elsewhere")


def _countings(grid: Grid) -> Points:
    """Its corners in each order that keeps its numbers of rows and columns."""
    ways = grid.corners[_FLIPS]
    return np.concatenate([ways, ways[:, _SWAP]]) if grid.shape[0] == grid.shape[1] else ways


def _is_grid(corners: Points, shape: Shape) -> bool:
    if min(shape) == 1:
        return max(shape) > 1 and bool(np.hypot(*(corners[2] - corners[0])) > 0)
    return is_convex(corners)


@dataclass(frozen=True, eq=False)
class Survey:
    """What stays the same while corners are dragged."""

    size: tuple[int, int]
    url: str
    date: str | None
    n_pages: int
    found: Grid | None


@dataclass(frozen=True, eq=False)
class Sampled:
    survey: Survey
    grid: Grid
    colours: NDArray[np.float64]
    """Shape (rows, columns, 3); NaN for a well outside the picture."""
    white: NDArray[np.float64] | None = None
    white_at: Points | None = None
