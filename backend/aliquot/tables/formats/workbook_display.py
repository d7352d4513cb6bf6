"""How a sheet shows its cells: which are percentages, and which rows and columns are hidden.

The library that reads the values tells neither, and each kind of workbook keeps them its own way.
"""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import islice
from xml.etree import ElementTree
from xml.parsers import expat

_BUILT_IN_PERCENT = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
_PLACED = re.compile(rb"\s(r|min)=")
_MOST_TAGS = 20_000
_TRUE = ("1", "true")


class Display:
    """Rows and columns count from 0, and may lie beyond the last cell that holds something."""

    def __init__(self) -> None:
        self.percent: dict[int, list[int]] = defaultdict(list)  # The columns, by row.
        self.hidden_rows: list[int] = []
        self.hidden_columns: list[int] = []


def read_display(content: bytes, sheet: str, shape: tuple[int, int]) -> Display:
    if not content.startswith(b"PK"):
        return _of_xls(content, sheet)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            return _of_ods(archive.read("content.xml"), sheet, shape)
        return _of_xlsx(archive, sheet, shape[1])


def _is_percent(number_format: str) -> bool:
    """A sign in quotation marks is only a unit, and does not multiply by 100."""
    return "%" in _LITERAL.sub("", number_format)


def _scan(xml: bytes, visit: Callable[[str, dict[str, str]], None]) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = visit
    parser.Parse(xml, True)


def _of_xls(content: bytes, name: str) -> Display:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    sheet = book.sheet_by_name(name)
    formats = {key for key, each in book.format_map.items() if _is_percent(each.format_str or "")}
    styles = {style.xf_index for style in book.xf_list if style.format_key in formats}
    display = Display()
    for row in range(sheet.nrows if styles else 0):
        columns = range(sheet.ncols)
        display.percent[row] = [c for c in columns if sheet.cell_xf_index(row, c) in styles]
    display.hidden_rows = sorted(row for row, each in sheet.rowinfo_map.items() if each.hidden)
    display.hidden_columns = sorted(c for c, each in sheet.colinfo_map.items() if each.hidden)
    return display


def _of_xlsx(archive: zipfile.ZipFile, name: str, width: int) -> Display:
    members = {member.lower().replace("\\", "/"): member for member in archive.namelist()}

    def part(path: str) -> bytes:
        return archive.read(members[posixpath.join("/xl", path)[1:].lower()])

    sheets = ElementTree.fromstring(part("workbook.xml")).iterfind("{*}sheets/*")
    listed = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in listed.items() if key.endswith("}id"))
    links = ElementTree.fromstring(part("_rels/workbook.xml.rels"))
    xml = part(next(each.attrib["Target"] for each in links if each.get("Id") == link))
    styles = _percent_styles(part("styles.xml")) if "xl/styles.xml" in members else set()
    display, row, column = Display(), -1, -1

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        tag = tag.rpartition(":")[2]
        if tag == "c":
            address = attributes.get("r", "")
            letters = address.rstrip("0123456789")
            row = int(address[len(letters) :] or row + 1) - 1
            column = _column_of(letters) if letters else column + 1
            if attributes.get("s", "0") in styles:
                display.percent[row].append(column)
        elif tag == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
            display.hidden_rows += [row] * (attributes.get("hidden") in _TRUE)
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            first, last = int(attributes["min"]), int(attributes["max"])
            display.hidden_columns += range(first - 1, min(last, width))

    _scan(xml if "0" in styles else _narrowed(xml, styles), visit)
    return display


def _narrowed(xml: bytes, styles: set[str]) -> bytes:
    """Only the hidden or so styled tags, if they say where they are and are few."""
    signs = ["hidden=.[1t]", *([rf" s=.(?:{'|'.join(styles)})\b"] if styles else [])]
    found = (re.finditer(f"{sign}[^<>]*>".encode(), xml) for sign in signs)
    ends = sorted({match.end() for each in found for match in islice(each, _MOST_TAGS)})
    tags = [xml[xml.rfind(b"<", 0, end) : end].rstrip(b"/>") + b"/>" for end in ends]
    if len(tags) >= _MOST_TAGS or not all(map(_PLACED.search, tags)):
        return xml
    return b"<tags>" + b"".join(tags) + b"</tags>"


def _percent_styles(xml: bytes) -> set[str]:
    root = ElementTree.fromstring(xml)
    formats = _BUILT_IN_PERCENT | {
        each.attrib["numFmtId"]: each.attrib["formatCode"] for each in root.iterfind("{*}numFmts/*")
    }
    used = (formats.get(style.get("numFmtId", ""), "") for style in root.iterfind("{*}cellXfs/*"))
    return {str(number) for number, code in enumerate(used) if _is_percent(code)}


@cache
def _column_of(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _of_ods(xml: bytes, name: str, shape: tuple[int, int]) -> Display:
    display, is_inside = Display(), False
    rows = columns = range(0)

    def following(last: range, repeats: str, limit: int) -> range:
        return range(last.stop, min(last.stop + int(repeats), limit))

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal is_inside, rows, columns
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag == "table:table":
            is_inside = attributes.get("table:name") == name
        elif is_inside and tag == "table:table-row":
            repeats = attributes.get("table:number-rows-repeated", "1")
            rows, columns = following(rows, repeats, shape[0]), range(0)
            display.hidden_rows += rows if is_hidden else []
        elif is_inside and tag.endswith(("table-column", "table-cell")):
            repeats = attributes.get("table:number-columns-repeated", "1")
            columns = following(columns, repeats, shape[1])
            display.hidden_columns += columns if is_hidden else []
            for row in rows if attributes.get("office:value-type") == "percentage" else []:
                display.percent[row] += columns

    if b"percentage" in xml or b"table:visibility" in xml:
        _scan(xml, visit)
    return display
