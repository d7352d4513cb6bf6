"""Simulated plate-reader files: a displacement assay that tells four sugars apart."""

import numpy as np

from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.map_grids import as_grids
from aliquot.tables.plate_schemas import PlateMap, PlateOptions, row_letters, well_name

_SUGARS = ["Fructose", "Galactose", "Glucose", "Sucrose"]
_SENSORS = ["Buffer", *(f"Receptor {number}" for number in range(1, 8))]
_N_RUNS, _N_COLUMNS, _N_SAMPLE_COLUMNS = 6, 12, 8

OPTIONS = ImportOptions(
    plate=PlateOptions(
        background="Buffer", signal="ratio", combine="median", name_labels=["sugar", "", "run"]
    )
)


def _map() -> PlateMap:
    wells = list(np.ndindex(len(_SENSORS), _N_COLUMNS))
    variables = {
        "sensor": {well_name(r, c): _SENSORS[r] for r, c in wells},
        "role": {well_name(r, c): "sample" if c < _N_SAMPLE_COLUMNS else "blank" for r, c in wells},
    }
    return PlateMap(rows=len(_SENSORS), columns=_N_COLUMNS, variables=variables)


def files() -> list[Source]:
    """The lamp differs by day and the edges dry out. One plate has a bubble, one an overflow."""
    rng = np.random.default_rng(11)
    shape = len(_SENSORS), _N_COLUMNS
    brightness = np.r_[0, rng.uniform(9_000, 30_000, shape[0] - 1)][:, None]
    patterns = rng.uniform(0.45, 0.85, shape[0]) + rng.normal(0, 0.07, (len(_SUGARS), shape[0]))
    edges = np.pad(np.ones((shape[0] - 2, shape[1] - 2)), 1, constant_values=1.04)
    lamps = rng.normal(1, 0.12, _N_RUNS // 2)
    sources = []
    for sugar, pattern in zip(_SUGARS, patterns, strict=True):
        for run in range(_N_RUNS):
            remaining = np.ones(shape)
            remaining[:, :_N_SAMPLE_COLUMNS] = rng.normal(pattern, 0.04)[:, None]
            light = (400 + brightness * remaining) * edges * lamps[run // 2]
            cells = (light * rng.normal(1, 0.025, shape)).round().astype(int).astype(object)
            if (sugar, run) == ("Fructose", 0):
                cells[3, 4] //= 4
            if (sugar, run) == ("Glucose", 3):
                cells[5, 9] = "OVER"
            lines = [
                ["Simulated plate: not a measurement"],
                ["Date", f"2025-03-{10 + run // 2}"],
                [],
                ["Fluorescence 520 nm"],
                ["", *range(1, _N_COLUMNS + 1)],
                *([row_letters(row), *values] for row, values in enumerate(cells)),
            ]
            text = "".join(",".join(map(str, line)) + "\n" for line in lines)
            sources.append(Source(f"{sugar}_run_{run + 1}.csv", text.encode()))
    return [*sources, Source("plate map.csv", as_grids(_map()).encode())]
