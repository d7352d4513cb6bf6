"""A plate map as CSV that loads again."""

from aliquot.tables.output.csv_file import Cell, to_csv
from aliquot.tables.plate_schemas import PlateMap, row_letters, well_name


def as_grids(plate_map: PlateMap) -> str:
    """CSV with a grid for each variable, its name in the corner."""
    lines: list[list[Cell]] = []
    for name, cells in plate_map.variables.items():
        lines.append([name, *range(1, plate_map.columns + 1)])
        for row in range(plate_map.rows):
            labels = (cells.get(well_name(row, c), "") for c in range(plate_map.columns))
            lines.append([row_letters(row), *labels])
        lines.append([])
    return to_csv(lines, quotes_all_text=False)
