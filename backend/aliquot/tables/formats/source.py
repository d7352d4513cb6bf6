"""An uploaded file, opened as a grid of cells."""

import re
from dataclasses import dataclass, field

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid, build_grid
from aliquot.tables.cells.notation import NUMBER, TEXT
from aliquot.tables.formats import delimited, workbook
from aliquot.tables.limits import check_bytes
from aliquot.tables.options import FileLayout, FileOptions

_MARKUP = re.compile(r'\W{0,5}(<(!doctype|html|table|\?xml)|\{\s*"[^"\n]*"\s*:)', re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    filename: str
    content: bytes = field(repr=False)

    @property
    def stem(self) -> str:
        return re.sub(r"\.[A-Za-z]\w{0,4}$", "", self.filename) or "table"


def _is_prose(grid: Grid) -> bool:
    is_ragged = len(set(grid.lengths[grid.kinds.any(axis=1)].tolist())) > 1
    return is_ragged and bool((grid.kinds == TEXT).sum() > 4 * (grid.kinds >= NUMBER).sum())


def open_grid(source: Source, options: FileOptions) -> tuple[Grid, FileLayout]:
    check_bytes(len(source.content))
    if workbook.is_workbook(source.content):
        lines, sheet, sheets = workbook.read_sheet(source.content, options.sheet)
        layout = FileLayout(format="workbook", sheet=sheet, sheets=sheets)
    else:
        text, encoding = delimited.decode(source.content, options.encoding)
        if _MARKUP.match(text) or source.content.startswith(b"%PDF"):
            raise InputError(
                "The file is not a table but a document (HTML, XML, JSON or PDF). "
                "Save the table in it as CSV or xlsx.",
                "file",
            )
        lines, delimiter = delimited.split_rows(text, options.delimiter)
        del text
        layout = FileLayout(format="text", encoding=encoding, delimiter=delimiter)
    grid = build_grid(lines, options.decimal, layout.delimiter)
    if not grid.kinds.any():
        subject = f'The sheet "{layout.sheet}"' if layout.sheet else "The file"
        raise InputError(f"{subject} is empty.", "file")
    if layout.delimiter == " " and _is_prose(grid):
        raise InputError("The file is not a table but lines of text.", "file")
    layout.decimal = grid.decimal
    return grid, layout
