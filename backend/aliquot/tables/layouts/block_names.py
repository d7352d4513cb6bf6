"""A name on a line of its own above each block of measurements, as ICP instruments write it."""

import re

import numpy as np

from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.formats.measured import SAMPLE
from aliquot.tables.groups import MAX_REPLICATES
from aliquot.tables.layouts.layout import Layout
from aliquot.tables.notes import Note, info, quoted

_FEWEST_BLOCKS = 3
_STAMP = re.compile(r"\s+\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4},? +\d{1,2}:\d\d.{0,6}$")


def heading_rows(grid: Grid, layout: Layout, body: Indices) -> Indices:
    """Empty unless every measurement in `body` stands below one."""
    others = np.setdiff1d(layout.body, body)
    is_lone = np.count_nonzero(grid.kinds[others], axis=1) == 1
    rows: Indices = others[is_lone & np.isin(others + 1, body)]
    return rows if len(rows) >= _FEWEST_BLOCKS and rows[0] < body[0] else rows[:0]


def block_names(
    grid: Grid, headings: Indices, body: Indices, names: list[str], notes: list[Note]
) -> tuple[str, list[str]]:
    """A column with its title, beside the columns of these `names`. Adds to `notes`."""
    texts = [_STAMP.sub("", "".join(grid.row(row))[:200]) for row in headings]
    blocks = np.searchsorted(headings, body) - 1
    # Only a count of replicates tells the readings of a sample from the samples of a class.
    is_sample = any(name in vocabulary.REPLICATE for name in names)
    is_sample &= not any(name in vocabulary.ROW_NAME for name in names)
    title = SAMPLE if is_sample and np.bincount(blocks).max() <= MAX_REPLICATES else "Heading"
    message = (
        f"The line above each block, such as {quoted(texts[0])}, fills the column {quoted(title)}."
    )
    notes.append(info("block_names", message))
    return title, [texts[block] for block in blocks]
