"""The cells of feature columns that are not plain numbers: what each becomes, or why it cannot."""

import re
from collections.abc import Iterator

import numpy as np

from aliquot.errors import listing
from aliquot.phrases import count, name_rows
from aliquot.tables.cells import notation
from aliquot.tables.cells.grid import column_letters
from aliquot.tables.cells.notation import BELOW_LIMIT, GROUPED, NUMBER, SEPARATOR, TEXT
from aliquot.tables.layouts.frame import Frame, Mask, Origin
from aliquot.tables.layouts.sheet import Sheet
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
    smallest = np.min(numbers, axis=0, where=~below & (numbers > 0), initial=np.inf)
    unstated = np.where(np.isfinite(smallest) & (rule == "half_minimum"), smallest, 0)
    halves = np.where(np.isnan(numbers[below]), unstated[np.nonzero(below)[1]], numbers[below]) / 2
    numbers[below] = {"zero": 0, "missing": np.nan}.get(rule, halves)


def check_values(sheet: Sheet, names: list[str], roles: dict[str, Role] | None) -> Iterator[Note]:
    """`roles` are the user's, which a fix must keep. A joined file has none, and may hold text."""
    frame, chosen = sheet.frame, sheet.options.below_limit
    if not frame.origin:
        return
    columns = np.zeros(len(frame.names), dtype=bool)
    columns[[frame.index[name] for name in names if name in frame.index]] = True
    if sheet.options.decimal is None and (doubt := _ambiguous_number(frame, frame.origin, columns)):
        text, place = doubt
        whole, small = re.sub("[.,]", "", text), text.replace(",", ".")
        mark, other = (",", ".") if "," in text else (".", ",")
        yield error(
            "ambiguous_number",
            f"{quoted(text)} in {place} could mean {whole} or {small}, and the rest of the table "
            "does not settle it. Say which is the decimal mark, or correct the cell.",
            fix(f"It means {whole}", decimal=other),
            fix(f"It means {small}", decimal=mark),
        )
    if sheet.layout.delimiter is not None and columns.any():
        yield from _check_row_lengths(sheet, frame.origin, columns)
    if (below := (frame.kinds == BELOW_LIMIT) & columns).any():
        text, place = _first(frame, below, 1)[0]
        message = (
            f"{count(int(below.sum()), 'value')} below the detection limit, such as "
            f"{quoted(text)} in {place}: read as {_BELOW_LIMIT_RULES[chosen][0]}."
        )
        others = {rule: label for rule, (_, label) in _BELOW_LIMIT_RULES.items() if rule != chosen}
        yield info("below_limit", message, *(fix(others[r], below_limit=r) for r in others))
    if roles is not None and (stray := (frame.kinds == TEXT) & columns).any():
        yield _note_text(sheet, frame.origin, stray, roles)


def _first(frame: Frame, cells: Mask, n: int) -> list[tuple[str, str]]:
    """The text and the place of the first few."""
    found = (divmod(int(cell), cells.shape[1]) for cell in np.flatnonzero(cells)[:n])
    return [(frame.text(column)[row], frame.place(row, column)) for row, column in found]


def _note_text(sheet: Sheet, origin: Origin, stray: Mask, roles: dict[str, Role]) -> Note:
    frame, n = sheet.frame, int(stray.sum())
    found = "; ".join(f"{quoted(text)} in {place}" for text, place in _first(frame, stray, 3))
    found += f"; and {count(n - 3, 'more cell')}" if n > 3 else ""
    if sheet.options.stray_text == "missing":
        return info("stray_text", f"Text in features is read as missing: {found}.")
    row = int(stray.sum(axis=1).argmax())
    is_all_text = stray[row].sum() >= 3 and np.isnan(frame.numbers[row]).all()
    line = origin.rows[row, 0] if is_all_text and sheet.layout.orientation == "rows" else None
    if line is not None and len(set(origin.grid.row(line))) > 3:
        message = f"Row {line + 1} looks like the header of a second table. Give it its own file."
        return error("second_table", message)
    fixes = [fix("Treat such text as missing", stray_text="missing")]
    columns = [frame.names[column] for column in np.flatnonzero(stray.any(axis=0))]
    if len(columns) <= 20:
        demoted = {**roles, **dict.fromkeys(columns, "metadata")}
        fixes.append(fix(f"Make {listing(columns, 3)} metadata", roles={**demoted}))
    message = (
        f"Not a usable number, in a feature: {found}. Correct the file, treat such text "
        "as missing, or make the column metadata."
    )
    return error("stray_text", message, *fixes)


def _ambiguous_number(frame: Frame, origin: Origin, columns: Mask) -> tuple[str, str] | None:
    """One such as `1,234` that the rest of the table does not settle, and its place."""
    if text := origin.grid.undecided:
        pattern = re.compile(rf"(^|{SEPARATOR})[ <+{notation.MINUS_SIGNS}-]*{re.escape(text)}")
        row, match = next((n, m) for n, m in enumerate(map(pattern.search, origin.grid.lines)) if m)
        letter = column_letters(match.string.count(SEPARATOR, 0, match.end()))
        return text, f"row {row + 1}, cell {letter}{row + 1}"
    # The table's notation says thousands. Believe it unless the other values are far smaller.
    if not (grouped := (frame.kinds == GROUPED) & columns).any():
        return None
    sizes = np.abs(frame.numbers)
    largest = np.max(sizes, axis=0, where=(frame.kinds == NUMBER) & columns, initial=0)
    largest = np.where(largest > 0, largest, largest.max() or np.inf)
    odd = grouped & (np.min(sizes, axis=0, where=grouped, initial=np.inf) > 30 * largest)
    return next(iter(_first(frame, odd, 1)), None)


def _check_row_lengths(sheet: Sheet, origin: Origin, is_feature: Mask) -> Iterator[Note]:
    """A row with a cell too many or too few has its values under the wrong headings."""
    lengths = origin.grid.lengths
    rows, columns = (np.unique(a[:, is_feature] if a.shape[1] > 1 else a) for a in origin[1:])
    usual = max(int(lengths[sheet.layout.skip_rows]), int(np.median(lengths[rows])))
    long = rows[origin.grid.kinds[rows, usual:].any(axis=1)]
    if not len(odd := long if len(long) else rows[lengths[rows] <= columns.max()]):
        return
    found = f"cells in {name_rows(odd)}: {lengths[odd[0]]} where the table has {usual}."
    if len(long):
        advice = "A name or number may contain the delimiter; put it in quotation marks."
        yield error("long_rows", f"Too many {found} {advice}")
    elif sheet.options.short_rows == "missing":
        yield info("short_rows", f"Too few {found} The last values are read as missing.")
    else:
        advice = "The file may be cut off. If only the last values are missing, say so."
        undo = fix("The last values are missing", short_rows="missing")
        yield error("short_rows", f"Too few {found} {advice}", undo)
