"""The perspective that takes a plate's (column, row) to a picture's (x, y)."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""Shape (..., 2)."""
Perspective = NDArray[np.float64]
"""A homography, of shape (3, 3)."""


def project(perspective: Perspective, points: Points) -> Points:
    placed = points @ perspective[:, :2].T + perspective[:, 2]
    return np.asarray(placed[..., :2] / np.maximum(placed[..., 2:], 1e-9))


def locate(perspective: Perspective, points: Points) -> Points:
    """The places of a picture's points."""
    return project(np.linalg.pinv(perspective).astype(float), points)


def fit_perspective(
    places: Points, points: Points, weights: NDArray[np.float64] | None = None, flat: bool = False
) -> Perspective:
    """By least squares. A `flat` one keeps parallel lines parallel, and needs only three points."""
    known = np.column_stack([places, np.ones(len(places))])
    equations = np.zeros((2, len(places), 8))
    equations[0, :, :3] = equations[1, :, 3:6] = known
    if not flat:
        equations[:, :, 6:] = -points.T[:, :, None] * places
    weight = np.ones(len(places)) if weights is None else weights
    terms = np.linalg.lstsq(
        (equations * weight[:, None]).reshape(-1, 8), (points.T * weight).ravel()
    )[0]
    return np.append(terms, 1).reshape(3, 3)


def places_of(rows: int, columns: int) -> Points:
    """Shape (rows, columns, 2)."""
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).astype(float)


def corner_places(rows: int, columns: int) -> Points:
    """A1, the end of row A, the last well and the start of the last row."""
    return places_of(rows, columns)[[0, 0, -1, -1], [0, -1, -1, 0]]


def through_corners(corners: Points, rows: int, columns: int) -> Perspective:
    places = corner_places(rows, columns)
    if rows > 1 and columns > 1:
        return fit_perspective(places, corners)
    step = (corners[2] - corners[0]) / (max(rows, columns) - 1)  # A strip of round wells.
    steps = [step, [-step[1], step[0]]] if rows == 1 else [[step[1], -step[0]], step]
    return np.vstack([np.column_stack([*steps, corners[0]]), [0, 0, 1]])


def spacing(perspective: Perspective, places: Points) -> NDArray[np.float64]:
    """The distance from each place to its nearest neighbour, in the picture."""
    steps = [
        project(perspective, places + half) - project(perspective, places - half)
        for half in np.eye(2) / 2
    ]
    return np.asarray(np.linalg.norm(steps, axis=-1).min(axis=0))


def is_clockwise(corners: Points) -> bool:
    """At every corner, as the picture is seen."""
    sides = (np.roll(corners, -1, axis=0) - corners) @ [1, 1j]
    return bool(((np.roll(sides, -1) * sides.conjugate()).imag > 0).all())


def is_convex(corners: Points) -> bool:
    return is_clockwise(corners) or is_clockwise(corners[::-1])
