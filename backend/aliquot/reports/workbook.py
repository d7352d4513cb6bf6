"""Every table of a result in one Excel workbook. Numbers are stored whole; text is never run."""

import io
from typing import Any

from xlsxwriter import Workbook

from aliquot.processes.scratch import scratch_folder
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import ResultTable, Share
from aliquot.reports.tables.registry import each_table

NARROWEST, WIDEST = 10, 60
SUMMARY_WIDTH = 110
MOST_ROWS_IN_MEMORY = 2_000


def write_workbook(publication: Publication) -> bytes:
    if publication.result.n_rows <= MOST_ROWS_IN_MEMORY:
        return _write(publication, in_memory=True)
    # A long sheet waits on disk, row by row, in place of as an object for each cell.
    with scratch_folder() as folder:
        return _write(publication, constant_memory=True, tmpdir=folder)


def _write(publication: Publication, **options: object) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {**options, "use_zip64": True}) as book:
        bold = book.add_format({"bold": True, "valign": "top"})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        header = book.add_format({"bold": True, "bottom": 1, "bg_color": "#eef3f4"})
        shares = [book.add_format({"num_format": pattern}) for pattern in ("0%", "0.0%", "0.00%")]

        summary = book.add_worksheet("Summary")
        summary.set_column(0, 0, 26, bold)
        summary.set_column(1, 1, SUMMARY_WIDTH, wrapped)
        lines = [
            ("Analysis", publication.name),
            ("Answer", publication.result.summary),
            ("Methods", describe_methods(publication)),
            ("Rows", "They count from 1, in the table as Aliquot shows and exports it."),
        ]
        for _, table in each_table(publication):
            _fill(book.add_worksheet(table.title), table, header, shares)
            lines.append((table.title, table.note))
        for row, (title, text) in enumerate(lines):
            summary.write_string(row, 0, title)
            summary.write_string(row, 1, text)
    return content.getvalue()


def _fill(sheet: Any, table: ResultTable, header: Any, shares: list[Any]) -> None:
    for column, name in enumerate(table.header):
        sheet.write_string(0, column, name, header)
        texts = [name, *(row[column] for row in table.rows[:50])]
        longest = max(len(text) for text in texts if isinstance(text, str))
        sheet.set_column(column, column, min(max(longest + 2, NARROWEST), WIDEST))
    sheet.freeze_panes(1, 0)
    for row, cells in enumerate(table.rows, 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                sheet.write_string(row, column, cell)
            elif isinstance(cell, Share):
                sheet.write_number(row, column, cell, shares[len(cell.text[:-1].partition(".")[2])])
            elif cell is not None:
                sheet.write_number(row, column, cell)
