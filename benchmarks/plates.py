"""Time the import of many plate-reader workbooks, with a map and a formula.

Run from the repository's root: python -m benchmarks.plates [FOLDER PLATE_MAP]
Without arguments the workbooks are simulated, in the layout of a BMG export.
"""

import io
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import openpyxl
import psutil

import aliquot
from aliquot.tables.output.map_grids import as_grids
from aliquot.tables.plate_schemas import PlateMap, row_letters, well_name

N_PLATES, SHAPE = 50, (16, 24)


def workbook(seed: int) -> bytes:
    book, random = openpyxl.Workbook(), np.random.default_rng(seed)
    sheet = book.create_sheet("End point", 0)
    head = ["User: USER", r"Path: C:\BMG\CLARIOstar\User\Data", f"Test ID: {seed}"]
    head += ["Test Name: array", "Date: 16/03/2020", "Time: 13:23:43", "Fluorescence (FI)"]
    for line in head:
        sheet.append([line])
    for gain in (1, 2):
        sheet.append([])
        sheet.append([None, f"{gain}. Raw Data (350-15/450-20 {gain})"])
        sheet.append([None, *range(1, SHAPE[1] + 1)])
        for row, values in enumerate(random.integers(5_000, 40_000, SHAPE).tolist()):
            sheet.append([row_letters(row), *values])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def simulate(folder: Path) -> Path:
    for number in range(N_PLATES):
        (folder / f"{'BDNOP'[number % 5]}_repeat_{number // 5}.xlsx").write_bytes(workbook(number))
    wells = list(np.ndindex(SHAPE))
    variables = {
        "sensor": {well_name(r, c): f"sensor {r % 8 * 6 + c % 6}" for r, c in wells},
        "role": {well_name(r, c): ("sample", "blank")[(r // 8 + c // 6) % 2] for r, c in wells},
    }
    path = folder / "map.csv"
    path.write_text(as_grids(PlateMap(rows=SHAPE[0], columns=SHAPE[1], variables=variables)))
    return path


def cpu_seconds() -> float:
    """With the limited processes that parse the files."""
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))


def report(folder: Path, plate_map: Path) -> None:
    files, read = sorted(folder.glob("*.xlsx")), aliquot.read_table
    for case, signal in ("first import", "ratio"), ("another formula", "difference"):
        cpu, clock = cpu_seconds(), time.perf_counter()
        table = read(files, plate_map=plate_map, plate={"signal": signal, "combine": "median"})
        cpu, clock = cpu_seconds() - cpu, time.perf_counter() - clock
        print(f"{len(files)} workbooks, {case}: {cpu:.2f} s CPU, {clock:.2f} s ({table!r})")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:]:
        report(Path(sys.argv[1]), Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as name:
            report(Path(name), simulate(Path(name)))
