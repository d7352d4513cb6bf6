"""Simulated photographs: an array of dyes before and after the vapour of three amines."""

import io

import numpy as np
from numpy.typing import NDArray

from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.photo_schemas import PhotoOptions
from aliquot.tables.plate_schemas import ChosenMap, PlateMap, PlateOptions, well_name

_AMINES = ["Ammonia", "Cadaverine", "Trimethylamine"]
_SHAPE = _ROWS, _COLUMNS = 8, 12
_N_PLATES, _PITCH, _SIZE = 3, 46, (720, 520)
_PLATES = [f"plate{number + 1}" for number in range(_N_PLATES)]


def _amine(plate: int, row: int) -> int:
    return (plate * _ROWS + row) % len(_AMINES)


def _map(plate: int) -> PlateMap:
    """A sample in each row, and a dye in each column."""
    wells = {well_name(row, column): (row, column) for row, column in np.ndindex(_SHAPE)}
    variables = {
        "sensor": {well: f"dye{column + 1}" for well, (_, column) in wells.items()},
        "sample": {well: f"S{plate * _ROWS + row + 1:02}" for well, (row, _) in wells.items()},
        "amine": {well: _AMINES[_amine(plate, row)] for well, (row, _) in wells.items()},
    }
    return PlateMap(rows=_ROWS, columns=_COLUMNS, variables=variables)


OPTIONS = ImportOptions(
    photo=PhotoOptions(a1="top left"),
    plate=PlateOptions(
        maps=[ChosenMap(plates=[name], map=_map(n)) for n, name in enumerate(_PLATES)],
        signal="difference",
    ),
)


def _photograph(colours: NDArray[np.float64], rng: np.random.Generator) -> bytes:
    """Taken by hand under a lamp: a little turned, darker to one side, with glare in the wells."""
    from PIL import Image, ImageDraw, ImageFilter

    image = Image.new("RGB", _SIZE, (74, 80, 88))
    pen = ImageDraw.Draw(image)
    left, top = (np.subtract(_SIZE, np.multiply((_COLUMNS - 1, _ROWS - 1), _PITCH)) / 2).tolist()
    pen.rounded_rectangle(
        (left - 50, top - 42, _SIZE[0] - left + 50, _SIZE[1] - top + 42), 14, "#ecebe6"
    )
    for row, column in np.ndindex(_SHAPE):
        x, y = left + column * _PITCH, top + row * _PITCH
        dye = tuple(colours[row, column].clip(0, 255).round().astype(int).tolist())
        pen.circle((x, y), 0.41 * _PITCH, dye, "#b9b8b2", 3)
        pen.circle((x - 3, y - 4), 3, "white")
    image = image.rotate(rng.uniform(-4, 4), Image.Resampling.BICUBIC, fillcolor=(74, 80, 88))
    light = np.linspace(1, 0.9, _SIZE[0])[:, None] * rng.normal(1, 0.01)
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.7))) * light
    pixels += rng.normal(0, 2, pixels.shape)
    file = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=90)
    return file.getvalue()


def files() -> list[Source]:
    rng = np.random.default_rng(5)
    dyes = rng.uniform(50, 205, (_COLUMNS, 3))
    patterns = rng.normal(0, 16, dyes.shape) + rng.normal(0, 4, (len(_AMINES), *dyes.shape))
    sources = []
    for plate, name in enumerate(_PLATES):
        before = dyes + rng.normal(0, 5, (*_SHAPE, 3))
        change = patterns[[_amine(plate, row) for row in range(_ROWS)]]
        after = (
            before + change * rng.normal(1, 0.12, (_ROWS, 1, 1)) + rng.normal(0, 4, change.shape)
        )
        for when, colours in (("before", before), ("after", after)):
            sources.append(Source(f"{name}_{when}.jpg", _photograph(colours, rng)))
    return sources
