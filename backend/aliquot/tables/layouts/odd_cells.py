"""The cells of feature columns that are not plain numbers: what each becomes, or why it cannot."""

import re

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import listing
from aliquot.phrases import count, name_rows
from aliquot.tables.cells.grid import column_letters
from aliquot.tables.cells.notation import (
    BELOW_LIMIT,
    EMPTY,
    GROUPED,
    MINUS_SIGNS,
    NUMBER,
    SEPARATOR,
    TEXT,
)
from aliquot.tables.layouts.sheet import GridSheet, Sheet
from aliquot.tables.notes import Note, error, fix, info, quoted
from aliquot.tables.options import BelowLimit
from aliquot.tables.table import Role

_BELOW_LIMIT_RULES: dict[BelowLimit, tuple[str, str]] = {
    "half_limit": ("half the stated limit, or as 0 where none is stated", "Use half the limit"),
    "half_minimum": (
        "half the stated limit, or else half the column's smallest positive value",
        "Use half the smallest value",
    ),
    "zero": ("0", "Use zero"),
    "missing": ("missing", "Treat as missing"),
}


def fill_below_limit(sheet: Sheet) -> None:
    """In place. The default looks at one cell only, so it cannot leak between rows."""
    numbers, below = sheet.frame.numbers, sheet.frame.kinds == BELOW_LIMIT
    rule = sheet.options.below_limit
    if not below.any():
        return
    if rule in ("zero", "missing"):
        numbers[below] = 0 if rule == "zero" else np.nan
        return
    unstated = np.zeros(numbers.shape[1])
    if rule == "half_minimum":
        smallest = np.min(numbers, axis=0, where=~below & (numbers > 0), initial=np.inf)
        unstated = np.where(np.isfinite(smallest), smallest, 0)
    limits = numbers[below]
    numbers[below] = np.where(np.isnan(limits), unstated[np.nonzero(below)[1]], limits) / 2


def check_values(sheet: Sheet, feature_names: list[str], roles: dict[str, Role]) -> list[Note]:
    """`roles` are those that the user has set, which a fix must keep."""
    if not isinstance(sheet, GridSheet):
        return []
    frame = sheet.frame
    is_feature = np.zeros(len(frame.names), dtype=bool)
    is_feature[[frame.index[name] for name in feature_names if name in frame.index]] = True
    notes = [
        check_number_format(sheet, is_feature),
        check_row_lengths(sheet, is_feature),
        _check_text(sheet, (frame.kinds == TEXT) & is_feature, roles),
        note_below_limit(sheet, is_feature),
    ]
    return [note for note in notes if note]


def _first(mask: NDArray[np.bool_]) -> tuple[int, int]:
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def _check_text(sheet: GridSheet, stray: NDArray[np.bool_], roles: dict[str, Role]) -> Note | None:
    if not stray.any():
        return None
    n = int(stray.sum())
    shown = [
        f"{quoted(sheet.cell(*at))} in {sheet.place(*at)}"
        for at in (divmod(int(i), stray.shape[1]) for i in np.flatnonzero(stray)[:3])
    ]
    found = "; ".join(shown) + (f"; and {count(n - 3, 'more cell')}" if n > 3 else "")
    if sheet.options.stray_text == "missing":
        return info("stray_text", f"Text in features is read as missing: {found}.")
    row = int(stray.sum(axis=1).argmax())
    if stray[row].sum() >= 3 and np.isnan(sheet.frame.numbers[row]).all():
        line = sheet.position(row, int(stray[row].argmax()))[0]
        if len(set(sheet.grid.row(line))) > 3 and sheet.layout.orientation == "rows":
            message = (
                f"Row {line + 1} looks like the header of a second table. Give it its own file."
            )
            return error("second_table", message)
    fixes = [fix("Treat such text as missing", stray_text="missing")]
    columns = [sheet.frame.names[column] for column in np.flatnonzero(stray.any(axis=0))]
    if len(columns) <= 20:
        demoted = {**roles, **dict.fromkeys(columns, "metadata")}
        fixes.append(fix(f"Make {listing(columns, 3)} metadata", roles={**demoted}))
    message = (
        f"Not a usable number, in a feature: {found}. Correct the file, treat such text "
        "as missing, or make the column metadata."
    )
    return error("stray_text", message, *fixes)


def check_number_format(sheet: GridSheet, columns: NDArray[np.bool_]) -> Note | None:
    if sheet.options.decimal is not None:
        return None
    if text := sheet.grid.undecided:
        pattern = re.compile(rf"(^|{SEPARATOR})[ <+{MINUS_SIGNS}-]*{re.escape(text)}")
        row, match = next(
            (row, match)
            for row, line in enumerate(sheet.grid.lines)
            if (match := pattern.search(line))
        )
        letter = column_letters(match.string.count(SEPARATOR, 0, match.end()))
        return _ambiguous(text, f"row {row + 1}, cell {letter}{row + 1}")

    # The table's notation says thousands. Believe it unless the other values are far smaller.
    kinds, numbers = sheet.frame.kinds, sheet.frame.numbers
    grouped = (kinds == GROUPED) & columns
    if not grouped.any():
        return None
    largest = np.max(np.abs(numbers), axis=0, where=(kinds == NUMBER) & columns, initial=0)
    largest = np.where(largest > 0, largest, largest.max() or np.inf)
    odd = grouped & (np.min(np.abs(numbers), axis=0, where=grouped, initial=np.inf) > 30 * largest)
    return _ambiguous(sheet.cell(*_first(odd)), sheet.place(*_first(odd))) if odd.any() else None


def _ambiguous(text: str, place: str) -> Note:
    whole, small = re.sub("[.,]", "", text), text.replace(",", ".")
    mark, other = (",", ".") if "," in text else (".", ",")
    return error(
        "ambiguous_number",
        f"{quoted(text)} in {place} could mean {whole} or {small}, and the rest of the table does "
        "not settle it. Say which is the decimal mark, or correct the cell.",
        fix(f"It means {whole}", decimal=other),
        fix(f"It means {small}", decimal=mark),
    )


def check_row_lengths(sheet: GridSheet, is_feature: NDArray[np.bool_]) -> Note | None:
    """A row with a cell too many or too few has its values under the wrong headings."""
    grid, top = sheet.grid, sheet.layout.skip_rows
    if sheet.layout.delimiter is None or not is_feature.any():
        return None
    rows, columns = (
        np.unique(each[:, is_feature] if each.shape[1] > 1 else each)
        for each in (sheet.grid_rows, sheet.grid_columns)
    )
    usual = max(int(grid.lengths[top]), int(np.median(grid.lengths[rows])))
    long = rows[(grid.kinds[rows, usual:] != EMPTY).any(axis=1)]
    if len(long):
        return error(
            "long_rows",
            f"Too many cells in {name_rows(long)}: {grid.lengths[long[0]]} where the table has "
            f"{usual}. A name or number may contain the delimiter; put it in quotation marks.",
        )
    short = rows[grid.lengths[rows] <= columns.max()]
    if not len(short):
        return None
    found = (
        f"Too few cells in {name_rows(short)}: {grid.lengths[short[0]]} where the table has {usual}"
    )
    if sheet.options.short_rows == "missing":
        return info("short_rows", f"{found}. The last values are read as missing.")
    message = f"{found}. The file may be cut off. If only the last values are missing, say so."
    return error("short_rows", message, fix("The last values are missing", short_rows="missing"))


def note_below_limit(sheet: GridSheet, columns: NDArray[np.bool_]) -> Note | None:
    below = (sheet.frame.kinds == BELOW_LIMIT) & columns
    if not below.any():
        return None
    chosen, at = sheet.options.below_limit, _first(below)
    return info(
        "below_limit",
        f"{count(int(below.sum()), 'value')} below the detection limit, such as "
        f"{quoted(sheet.cell(*at))} in {sheet.place(*at)}: "
        f"read as {_BELOW_LIMIT_RULES[chosen][0]}.",
        *(
            fix(label, below_limit=rule)
            for rule, (_, label) in _BELOW_LIMIT_RULES.items()
            if rule != chosen
        ),
    )
