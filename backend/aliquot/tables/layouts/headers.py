"""A table with a measurement in each row, and its columns' names from one header row or several."""

import re
from collections import Counter

import numpy as np

from aliquot.errors import listing
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid, Indices
from aliquot.tables.cells.notation import NUMBER, with_decimal_point
from aliquot.tables.layouts.block_names import block_names
from aliquot.tables.layouts.frame import Frame, cut_out
from aliquot.tables.layouts.layout import Layout, is_unit_row, states_roles
from aliquot.tables.notes import Note, fix, info, warning
from aliquot.tables.table import Role

_ORANGE_PREFIX = re.compile(r"(?!#)([cmi]?)([CDST]?)#(.+)")
_ROLES: dict[str, Role] = {"sample": "sample", "feature": "feature"}


def read_rows(
    grid: Grid, layout: Layout, body: Indices, headings: Indices, notes: list[Note]
) -> Frame:
    """With the roles that the file states. Adds to `notes`."""
    roles: dict[int, Role] = {}
    names = _names(grid, layout, roles, notes)
    names = [name or f"Column {c + 1}" for name, c in zip(names, layout.columns, strict=True)]
    columns, written = layout.columns, {}
    if len(headings):
        title, written[len(names)] = block_names(grid, headings, body, names, notes)
        names, columns = [*names, title], np.r_[columns, columns[0]]
    frame = cut_out(grid, names, body[:, None], columns[None, :], written)
    if renamed := [new for old, new in zip(names, frame.names, strict=True) if old != new]:
        notes.append(info("repeated_names", f"Repeated column names became {listing(renamed)}."))
    frame.declared = {frame.names[index]: role for index, role in roles.items()}
    frame.hints = [text for row in layout.header for text in grid.row(row)[:5]]
    return frame


def _names(grid: Grid, layout: Layout, roles: dict[int, Role], notes: list[Note]) -> list[str]:
    if not layout.header:
        message = "The file has no header, so its columns are numbered."
        notes.append(info("no_header", message, fix("The first row is a header", header_rows=1)))
        return [""] * len(layout.columns)
    rows = {row: _heading_cells(grid, row, layout.columns) for row in layout.header}
    for row in layout.header[1:]:
        if states_roles(texts := rows[row]):
            # Among Orange's types `c` is continuous; as a rare flag among roles it is the class.
            plain = ("", "continuous", "c" * (texts.count("") * 2 <= len(texts)))
            stated = {i: t for i, t in enumerate(rows.pop(row)) if t not in plain and "=" not in t}
            roles |= {i: _ROLES.get(text, "metadata") for i, text in stated.items()}
            notes.append(info("role_row", f"Row {row + 1} states the columns' types or roles."))
    main = max(rows, key=lambda row: (not is_unit_row(rows[row]), len(set(rows[row]) - {""})))
    names = rows.pop(main)
    if main > 0 and main - 1 not in rows:
        above = _heading_cells(grid, main - 1, layout.columns)
        names = _tell_apart(names, above) if sum(map(bool, above)) > 1 else names
    for row, texts in rows.items():
        if is_unit_row(texts):
            notes.append(info("units_row", f"Row {row + 1} holds units and is not a measurement."))
            names = _fill_in(names, texts)
            continue
        if row > main and not all(names) and len(set(names)) > len(names) - names.count(""):
            # Many groups over a few recurring names: `Li` and `Mg`, each over `Conc.` and `RSD`.
            spanning = zip(_tell_apart(texts, names), texts, names, strict=True)
            names = [full if full != name else group for full, name, group in spanning]
        names = _tell_apart(_fill_in(names, texts), texts, first=row < main)
        message = f"Row {row + 1} is taken as a further header; row {main + 1} names the columns."
        undo = fix(f"Read row {row + 1} as a measurement", header_rows=layout.header.index(row))
        level = warning if row > main and NUMBER not in grid.kinds[row] else info
        notes.append(level("extra_header", message, *[undo] * (row > main)))

    # Orange's `cD#species` is a discrete class, `mS#name` a text. One `C#4` alone is just a name.
    found = {i: match for i, name in enumerate(names) if (match := _ORANGE_PREFIX.fullmatch(name))}
    if any(match[1] for match in found.values()):
        roles |= {i: "metadata" for i, match in found.items() if match[1] or match[2] != "C"}
        names = [found[i][3] if i in found else name for i, name in enumerate(names)]
    return [re.sub(r"^#+\s*(?=\w)", "", names[0]), *names[1:]]


def _fill_in(names: list[str], texts: list[str]) -> list[str]:
    """`Wavelength` in the corner heads the row it is in, and not the column below it."""
    pairs = zip(names, ("" if vocabulary.is_unit(text) else text for text in texts), strict=True)
    return [text or name if not name or name in vocabulary.AXIS else name for name, text in pairs]


def _heading_cells(grid: Grid, row: int, columns: Indices) -> list[str]:
    texts, kinds = grid.row(row), grid.kinds[row].tolist()
    return [as_name(texts[column], kinds[column]) for column in columns.tolist()]


def as_name(text: str, kind: int) -> str:
    """A wavelength has one name, whichever decimal mark the file uses."""
    return (with_decimal_point(text, ",") or text) if kind == NUMBER and "," in text else text


def _tell_apart(names: list[str], groups: list[str], first: bool = True) -> list[str]:
    """Under `Dye 1` and `Dye 2`, each spanning R, G and B, the names are `Dye 1 R` and so on."""
    repeated = {name for name, n in Counter(names).items() if name and n > 1}
    # A lower row that repeats its headings has one in every cell that it means.
    spans = first or max(Counter(filter(None, groups)).values(), default=1) == 1
    result, group = [], ""
    for name, heading in zip(names, groups, strict=True):
        group = heading or (group if spans else "")
        pair = (group, name) if first else (name, group)
        result.append(" ".join(pair).strip() if name in repeated else name)
    return result if len(set(result)) > len(set(names)) else names
