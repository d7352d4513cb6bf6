"""Takes each well's colour from a picture. Runs in a limited process."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.photo_schemas import PhotoOptions
from aliquot.tables.plates.photos.finding import find_grid
from aliquot.tables.plates.photos.geometry import Points, places_of, project, through_corners
from aliquot.tables.plates.photos.picture import Picture, decode
from aliquot.tables.plates.photos.placing import Sampled, Survey, place

_GLARE = 40
"""Levels by which glare lifts even the weakest channel above the darker part of its spot."""
_MOST_POINTS = 500_000


def sample(content: bytes, file: str, options: PhotoOptions, survey: Survey | None) -> Sampled:
    picture = decode(content)
    survey = survey or _survey(picture, options)
    grid = place(survey.found, options, file, survey.size)
    grid = replace(grid, spot=options.spot or grid.spot)
    if not grid.is_usable:
        return Sampled(survey, grid, np.full((*grid.shape, 3), np.nan))
    perspective = through_corners(grid.corners, *grid.shape)
    places = places_of(*grid.shape)
    disc = _disc(min(31, int(np.sqrt(_MOST_POINTS / places[..., 0].size)))) * grid.spot
    colours = robust_colours(picture.colours_at(project(perspective, places[:, :, None] + disc)))
    if options.white is None:
        return Sampled(survey, grid, colours)
    white = robust_colours(picture.colours_at(project(perspective, options.white + disc)))
    return Sampled(survey, grid, colours, white, project(perspective, np.array(options.white)))


def robust_colours(pixels: NDArray[np.float64]) -> NDArray[np.float64]:
    """From (..., pixels, 3), the middle fifth of those without glare. NaN if half are unseen."""
    colours = np.full((*pixels.shape[:-2], 3), np.nan)
    is_seen = np.isnan(pixels[..., 0]).mean(axis=-1) < 0.5
    if is_seen.any():
        seen = pixels[is_seen]
        whiteness = seen.min(axis=-1)
        darker = np.nanquantile(whiteness, 0.2, axis=-1, keepdims=True)
        seen[whiteness > darker + _GLARE] = np.nan
        # The plain median is a whole level, which is coarse beside a faint change.
        ranks = np.arange(seen.shape[1]) + 0.5
        n = np.isfinite(seen[..., 0]).sum(axis=-1, keepdims=True)
        is_middle = np.abs(ranks - n / 2) <= np.maximum(n / 10, 0.5)
        colours[is_seen] = np.sort(seen, axis=1).mean(axis=1, where=is_middle[..., None])
    return colours


def _disc(across: int) -> Points:
    """Even points over a disc of diameter 1."""
    points = (places_of(across, across) + 0.5) / across - 0.5
    return np.asarray(points[np.linalg.norm(points, axis=-1) <= 0.5])


def _survey(picture: Picture, options: PhotoOptions) -> Survey:
    levels, url = picture.reduced()
    if found := find_grid(levels, options.rows, options.columns):
        scale = np.divide(picture.image.size, levels.shape[:0:-1])
        found = replace(found, corners=(found.corners * scale).round(1))
    return Survey(picture.image.size, url, picture.date, picture.n_pages, found)
