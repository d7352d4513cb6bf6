"""The names of the columns, from one header row or several."""

import re
from collections import Counter

from aliquot.errors import listing
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import NUMBER, with_decimal_point
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.layouts.layout import ROLE_WORD, Layout, is_type_row, is_unit_row
from aliquot.tables.notes import Note, fix, info, warning
from aliquot.tables.table import Role

_ORANGE_PREFIX = re.compile(r"(?!#)([cmi]?)([CDST]?)#(.+)")
_ROLES: dict[str, Role] = {"sample": "sample", "feature": "feature"}


def read_header(grid: Grid, layout: Layout) -> tuple[list[str], dict[str, Role], list[Note]]:
    """A name for each of the layout's columns, and the roles that the file states."""
    columns = layout.columns.tolist()
    if not layout.header:
        message = "The file has no header, so its columns are numbered."
        undo = fix("The first row is a header", header_rows=1)
        return [f"Column {c + 1}" for c in columns], {}, [info("no_header", message, undo)]

    rows = {row: heading_cells(grid, row, columns) for row in layout.header}
    roles: dict[int, Role] = {}
    notes = []
    for row in layout.header[1:]:
        if _read_roles(rows[row], roles):
            del rows[row]
            notes.append(info("role_row", f"Row {row + 1} states the columns' types or roles."))
    main = max(rows, key=lambda row: (not is_unit_row(rows[row]), len(set(rows[row]) - {""})))
    names = rows.pop(main)
    for row, texts in rows.items():
        if row > main and not all(names) and not is_unit_row(texts):
            # Many groups over a few recurring names: `Li` and `Mg`, each over `Conc.` and `RSD`.
            spanning = zip(_tell_apart(texts, names), texts, names, strict=True)
            names = [full if full != name else group for full, name, group in spanning]
        # `Wavelength` in the corner heads the row it is in, and not the column below it.
        names = [
            t if t and (name in vocabulary.AXIS or not name) and not vocabulary.is_unit(t) else name
            for name, t in zip(names, texts, strict=True)
        ]
    if main > 0 and main - 1 not in rows:
        above = heading_cells(grid, main - 1, columns)
        names = _tell_apart(names, above) if sum(map(bool, above)) > 1 else names
    for row, texts in rows.items():
        if is_unit_row(texts):
            notes.append(info("units_row", f"Row {row + 1} holds units and is not a measurement."))
        else:
            names = _tell_apart(names, texts, first=row < main)
            notes.append(_note_other_row(grid, layout, row, main))

    names = _strip_orange_prefixes(names, roles)
    names[0] = re.sub(r"^#+\s*(?=\w)", "", names[0])
    names = [name or f"Column {column + 1}" for name, column in zip(names, columns, strict=True)]
    unique = unique_names(names)
    if renamed := [new for old, new in zip(names, unique, strict=True) if old != new]:
        notes.append(info("repeated_names", f"Repeated column names became {listing(renamed)}."))
    return unique, {unique[index]: role for index, role in roles.items()}, notes


def heading_cells(grid: Grid, row: int, columns: list[int]) -> list[str]:
    texts, kinds = grid.row(row), grid.kinds[row].tolist()
    return [as_name(texts[column], kinds[column]) for column in columns]


def as_name(text: str, kind: int) -> str:
    """A wavelength has one name, whichever decimal mark the file uses."""
    return (with_decimal_point(text, ",") or text) if kind == NUMBER and "," in text else text


def _read_roles(texts: list[str], roles: dict[int, Role]) -> bool:
    """Orange's row of types, or a row of roles."""
    if is_type_row(texts):
        roles |= {i: "metadata" for i, t in enumerate(texts) if t not in ("", "c", "continuous")}
        return True
    if all(ROLE_WORD.fullmatch(text) for text in texts):
        roles |= {i: _ROLES.get(t, "metadata") for i, t in enumerate(texts) if t and "=" not in t}
        return True
    return False


def _strip_orange_prefixes(names: list[str], roles: dict[int, Role]) -> list[str]:
    """`cD#species` is a discrete class, `mS#name` a text. One `C#4` alone is just a name."""
    found = {i: match for i, name in enumerate(names) if (match := _ORANGE_PREFIX.fullmatch(name))}
    if not any(match[1] for match in found.values()):
        return names
    roles |= {i: "metadata" for i, match in found.items() if match[1] or match[2] != "C"}
    return [found[i][3] if i in found else name for i, name in enumerate(names)]


def _tell_apart(names: list[str], groups: list[str], first: bool = True) -> list[str]:
    """Under `Dye 1` and `Dye 2`, each spanning R, G and B, the names are `Dye 1 R` and so on."""
    repeated = {name for name, n in Counter(names).items() if name and n > 1}
    result, group = [], ""
    for name, heading in zip(names, groups, strict=True):
        group = heading or group
        pair = (group, name) if first else (name, group)
        result.append(" ".join(pair).strip() if name in repeated else name)
    return result if len(set(result)) > len(set(names)) else names


def _note_other_row(grid: Grid, layout: Layout, row: int, main: int) -> Note:
    message = f"Row {row + 1} is taken as a further header; row {main + 1} names the columns."
    if row < main:
        return info("extra_header", message)
    undo = fix(f"Read row {row + 1} as a measurement", header_rows=layout.header.index(row))
    has_numbers = (grid.kinds[row] == NUMBER).any()
    return (info if has_numbers else warning)("extra_header", message, undo)
