"""A plate map as CSV that loads again."""

import csv
import io

from aliquot.tables.output.csv_file import guard_formula
from aliquot.tables.plate_schemas import PlateMap, row_letters, well_name


def as_grids(plate_map: PlateMap) -> str:
    """CSV with a grid for each variable, its name in the corner."""
    text = io.StringIO()
    writer = csv.writer(text)
    for name, cells in plate_map.variables.items():
        writer.writerow([guard_formula(name), *range(1, plate_map.columns + 1)])
        for row in range(plate_map.rows):
            labels = (cells.get(well_name(row, c), "") for c in range(plate_map.columns))
            writer.writerow([row_letters(row), *map(guard_formula, labels)])
        writer.writerow([])
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()
