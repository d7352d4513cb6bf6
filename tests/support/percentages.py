"""Simulated fuels whose numbers are percentages, saved in the two ways that people save them."""

import io

import numpy as np
import openpyxl

ETHANOL = [["sample", "ethanol"], *([f"F{n:03}", (n + 1) / 100] for n in range(12))]


def fuels(first, last):
    """A header and these of twenty rows, with the percentages as fractions."""
    noise = np.random.default_rng(0).normal(0, 0.01, (20, 2))
    rows = [
        [f"F{n:03}", "AB"[n % 2], *(noise[n] + 0.2 + n % 2 / 10).round(3).tolist()]
        for n in range(first, last)
    ]
    return [["sample", "kind", "aromatics", "olefins"], *rows]


def as_text(rows):
    shown = ([f"{cell:.1%}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    return "\n".join(map(",".join, shown)).encode()


def as_workbook(rows):
    workbook, output = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for cells in workbook.active.iter_rows():
        for cell in cells:
            cell.number_format = "0.0%"
    workbook.save(output)
    return output.getvalue()
