"""Proposes the grid of a plate or a spot array, and says when it is in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.formats.plate import SHAPES
from aliquot.tables.photo_schemas import MAX_WELLS_A_SIDE
from aliquot.tables.plates.photos.evidence import Evidence
from aliquot.tables.plates.photos.geometry import (
    Perspective,
    Points,
    locate,
    places_of,
    project,
    spacing,
)
from aliquot.tables.plates.photos.lattice import grow_lattices
from aliquot.tables.plates.photos.placing import Grid, spot_within

Values = NDArray[np.float64]
Window = tuple[slice, slice]
_MARGIN = 8
"""Places searched beyond the circles that were found, where wells may be too faint to stand out."""
_FINALISTS = 5
_BY_CHANCE = 0.12
"""The roundness that a plain surface stays under."""


@dataclass(frozen=True, eq=False)
class _Candidate:
    perspective: Perspective
    radius: float
    places: Points
    """All that were searched."""
    values: Values
    window: Window
    score: float

    @property
    def points(self) -> Points:
        return project(self.perspective, self.places[self.window])


def find_grid(
    picture: NDArray[np.float32], rows: int | None = None, columns: int | None = None
) -> Grid | None:
    """`picture` has the shape (channels, height, width), and levels from 0 to 255."""
    evidence = Evidence(picture)
    rough = sorted(_rough_candidates(evidence), key=lambda each: -each.score)
    finalists: list[_Candidate] = []
    for each in rough:
        is_rival = len(finalists) < _FINALISTS and each.score >= 0.15 * rough[0].score
        if is_rival and not any(_same(each, other) for other in finalists):
            finalists.append(each)
    settled = [_settled(evidence, each, rows, columns) for each in finalists]
    settled.sort(key=lambda each: -each.score)
    if not settled or settled[0].score <= 0 or settled[0].points.size < 4:
        return None
    best, *others = settled
    perspective, wells = best.perspective, best.places[best.window]
    rim, _ = evidence.rims(perspective, wells.reshape(-1, 2), best.radius)
    spot = spot_within(rim / float(np.median(spacing(perspective, wells))))
    perspective = evidence.onto_rims(perspective, wells, best.radius)
    points = _turned(project(perspective, wells), rows, columns)
    corners = points[[0, 0, -1, -1], [0, -1, -1, 0]]
    return Grid(corners, points.shape[:2], _doubt(best, others), spot, is_found=True)


def _rough_candidates(evidence: Evidence) -> Iterator[_Candidate]:
    for each in evidence.maps:
        for lattice in grow_lattices(*each.centres(), each.radius):
            low, high = lattice.places.min(axis=0), lattice.places.max(axis=0)
            if len(lattice.places) < 2 or max(high - low) >= MAX_WELLS_A_SIDE:
                continue
            places = low + places_of(*(high - low + 1).astype(int)[::-1])
            values = evidence.roundness(lattice.perspective, places, each.radius)
            window = _best_window(values - 1.5 * _BY_CHANCE)
            score = _score(lattice.perspective, places[window], values[window])
            yield _Candidate(lattice.perspective, each.radius, places, values, window, score)


def _score(perspective: Perspective, places: Points, roundness: Values) -> float:
    """Larger wells count for more, or the gaps between wells would double a lattice's worth."""
    pitch = float(np.median(spacing(perspective, places)))
    return float((roundness - _BY_CHANCE).sum() * pitch**0.75)


def _same(one: _Candidate, other: _Candidate) -> bool:
    places = locate(other.perspective, one.points)
    is_on = np.linalg.norm(places - np.round(places), axis=-1) < 0.15
    return bool(is_on.mean() > 0.9)


def _settled(
    evidence: Evidence, rough: _Candidate, rows: int | None, columns: int | None
) -> _Candidate:
    perspective, radius, wells = rough.perspective, rough.radius, rough.places[rough.window]
    margin = max(_MARGIN, (rows or 0) - min(wells.shape[:2]), (columns or 0) - min(wells.shape[:2]))
    places = wells[0, 0] - margin + places_of(*np.add(wells.shape[:2], 2 * margin))
    height, width = evidence.grey.shape
    for _ in range(3):
        perspective = evidence.refined(perspective, wells, radius)
        roundness = evidence.roundness(perspective, places, radius)
        values = roundness + 0.5 * evidence.likeness(perspective, places)
        points = project(perspective, places)
        values[((points < 0) | (points > [width, height])).any(axis=-1)] = -1
        column, row = (wells - places[0, 0]).astype(int).reshape(-1, 2).T
        window = _extent(values, float(np.median(values[row, column])), rows, columns)
        wells = places[window]
    score = _score(perspective, wells, roundness[window])
    return _Candidate(
        evidence.refined(perspective, wells, radius), radius, places, values, window, score
    )


def _extent(values: Values, typical: float, rows: int | None, columns: int | None) -> Window:
    """A standard plate may have fainter wells than an array of any other size."""
    gains = values - max(0.4 * typical, _BY_CHANCE)
    if rows or columns:
        return _best_of(gains, [(rows, columns), (columns, rows)])
    free = _best_window(gains)
    lenient = np.minimum(values, typical) - max(0.25 * typical, _BY_CHANCE)
    plate = _best_of(lenient, [each for shape in SHAPES for each in (shape, shape[::-1])])
    weakest, beyond = _edges(values, plate)
    stands_alone = values[plate].size >= 24 and weakest > 0.5 * typical > 1.5 * beyond
    is_full = weakest > _BY_CHANCE and lenient[plate].sum() >= 0.95 * lenient[free].sum()
    return plate if stands_alone or is_full else free


def _best_of(gains: Values, shapes: list[tuple[int | None, int | None]]) -> Window:
    fitting = [s for s in shapes if (s[0] or 0) <= gains.shape[0] and (s[1] or 0) <= gains.shape[1]]
    return max((_best_window(gains, *s) for s in fitting), key=lambda each: gains[each].sum())


def _best_window(gains: Values, height: int | None = None, width: int | None = None) -> Window:
    """The rectangle with the greatest sum."""
    sums = np.pad(gains.cumsum(axis=0).cumsum(axis=1), (1, 0))
    tops = np.arange(len(sums) - (height or 0))
    tops, bottoms = (tops, tops + height) if height else np.triu_indices(len(sums), 1)
    bands = sums[bottoms] - sums[tops]
    before = bands[:, :-width] if width else np.minimum.accumulate(bands[:, :-1], axis=1)
    totals = bands[:, width or 1 :] - before
    band, end = divmod(int(totals.argmax()), totals.shape[1])
    left = end if width else int(bands[band, : end + 1].argmin())
    return slice(int(tops[band]), int(bottoms[band])), slice(left, end + (width or 1))


def _turned(points: Points, rows: int | None, columns: int | None) -> Points:
    """As seen from above, with A1 top left; a plate that stands on end has it top right."""
    flips = list(product((1, -1), repeat=2))
    ways = [each[::y, ::x] for each in (points, points.swapaxes(0, 1)) for y, x in flips]

    def merit(way: Points) -> tuple[bool, bool, bool, float]:
        along, down = (way[0, -1] - way[0, 0]) @ [1, 1j], (way[-1, 0] - way[0, 0]) @ [1, 1j]
        heading = np.exp(1j * np.angle(along or down / 1j))
        return (
            way.shape[:2] == (rows or way.shape[0], columns or way.shape[1]),
            bool((down * along.conjugate()).imag >= 0),
            way.shape[:2] in SHAPES,
            float(heading.real + 0.7 * heading.imag * (way.shape[:2] in SHAPES or bool(rows))),
        )

    return max(ways, key=merit)


def _edges(values: Values, window: Window) -> tuple[float, float]:
    """The faintest line of wells in a window, and the clearest line just outside it."""
    (top, bottom), (left, right) = ((each.start + 1, each.stop + 1) for each in window)
    padded = np.pad(values, 1)
    beyond = [*padded[[top - 1, bottom], left:right], *padded[top:bottom, [left - 1, right]].T]
    weakest = min(values[window].mean(axis=0).min(), values[window].mean(axis=1).min())
    return float(weakest), max(0, *(float(line.mean()) for line in beyond))


def _doubt(best: _Candidate, others: list[_Candidate]) -> str | None:
    wells = best.values[best.window]
    typical = float(np.median(wells))
    if wells.size < 4:
        return "so few wells may be any round things"
    if (wells.min() if wells.size < 24 else typical) < 0.3:  # A few can line up by chance.
        return "the wells hardly stand out"
    weakest, beyond = _edges(best.values, best.window)
    if weakest < 0.2 * typical or weakest < 1.5 * beyond:
        return "it is not clear where the wells end"
    pitch = np.median(spacing(best.perspective, best.places[best.window]))
    outside = best.values > 0.6 * typical
    outside[best.window] = False
    if outside.sum() > max(0.15 * wells.size, 1) or any(
        other.score > 0.4 * best.score
        and np.linalg.norm(other.points.mean(axis=(0, 1)) - best.points, axis=-1).min()
        > 1.5 * pitch
        for other in others
    ):
        return "there seem to be further wells, or another plate"
    return None
