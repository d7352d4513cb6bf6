"""What a single cell holds: a number in some notation, a missing value, or text."""

import math
import re
import unicodedata

from aliquot.tables.options import DecimalMark

SEPARATOR = "\x1f"
"""Joins the cells of a row."""

# The kinds of cell, as plain integers because they fill a matrix. From NUMBER on, there is a value.
EMPTY, MISSING, TEXT, NUMBER, GROUPED, BELOW_LIMIT = range(6)
"""GROUPED is `1,234` read as 1234. The value of BELOW_LIMIT is the stated limit, or NaN."""

MAX_MAGNITUDE = 1e100
"""Beyond it sums of squares overflow. An instrument writes such a number only as a flag."""

MINUS_SIGNS = "\u2212\u2010\u2011\u2012\u2013\u2014\u02d7\ufe63\uff0d"
"""What typesetters, word processors and East Asian keyboards put for a minus."""
PLAIN_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))

_MISSING = re.compile(
    r"n\.?/?a\.?|<na>|[+-]?nan|null|none|nil|missing|n\.?m\.?|-+|\.|\?|\*|\\n"
    r"|#(n/a|n/d|nv|div/0!|value!|wert!|ref!|num!|name\?|null!)"
)
_NOT_DETECTED = re.compile(
    r"(<|\u2264|below) ?(the )?(l?lo[dq]|m?dl|lod/loq|l[dq]|mql|rl|nwg|bg|detection( limit)?)\.?"
    r"|n\.?/?d\.?|b\.?d\.?(l\.?)?|b?lo[dq]|bl?q|bql|n/f|not (detected|found)"
)
_SPACING = re.compile(r"(?<!\d)\s+|\s+(?!\d)")
_NUMBERED_NAME = re.compile(r"[A-Za-z][^<\u2264]*\d")
_WORD = re.compile(r"[a-z]")
_BELOW = re.compile(
    rf"(?:{_NOT_DETECTED.pattern})? ?\(?(?:<=?|\u2264) ?(?:lo[dq] ?)?\(?(?P<limit>[\d.,e+-]+)\)?"
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(128) if chr(code).isalnum()}
_NEGATIVE = re.compile(r"\((\d[\d., ]*)%?\)|(\d[\d., ]*)-|- +(\d[\d., ]*)")
_GUARDED_FORMULA = re.compile(r"'+[=+\-@]")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")
_LONG_DECIMAL = re.compile(r"(-?\d{1,8}[.,]\d{11,}(?:[eE]-\d+)?)(%?)")
_SPACED_THOUSANDS = re.compile(r"[+-]?\d{1,3}([ '\u2019]\d{3})+([.,]\d+)?")
_THOUSANDS = {
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?"),
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
"""A number whose one mark could be a decimal mark or a thousands separator."""


def clean(cell: str) -> str:
    """The cell as typed, less outer spaces, invisible characters and a spreadsheet's guard."""
    if not (cell.isascii() and cell.isprintable()):
        cell = re.sub(r"\s*[\r\n\t]\s*|\xa0", " ", _INVISIBLE.sub("", cell))
        cell = unicodedata.normalize("NFC", cell).translate(_FULL_WIDTH)
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _GUARDED_FORMULA.match(cell) else cell


def without_spacing(name: str) -> str:
    """`5 % GLU` and `5% GLU` are one name, but `1 12` and `11 2` are two."""
    return _SPACING.sub("", name) if " " in name else name


def clean_all(column: list[str]) -> list[str]:
    """Equal cells share one string."""
    cleaned = {cell: clean(cell) for cell in set(column)}
    return list(map(cleaned.__getitem__, column))


def classify(cell: str, decimal: DecimalMark) -> tuple[int, float]:
    """The kind of a cell and its value."""
    if _NUMBERED_NAME.fullmatch(cell):  # Most text in a tall table, so it is spared the rest.
        return TEXT, math.nan
    text = _fold(cell)
    if not text:
        return EMPTY, math.nan
    below = _BELOW.fullmatch(text)
    if below and (limit := parse_number(below["limit"], decimal)) is not None:
        return BELOW_LIMIT, limit
    if _WORD.match(text) and not _NOT_DETECTED.fullmatch(text):
        return MISSING if _MISSING.fullmatch(text) else TEXT, math.nan
    if (value := parse_number(text, decimal)) is not None:
        grouped = decimal not in text and EITHER_WAY.fullmatch(text)
        return GROUPED if grouped else NUMBER, value
    if _MISSING.fullmatch(text):
        return MISSING, math.nan
    if _NOT_DETECTED.fullmatch(text):
        return BELOW_LIMIT, math.nan
    return TEXT, math.nan


def without_rounding_error(cell: str) -> str:
    """A computed 0.6000000000000001 is the 0.6 that a spreadsheet shows."""
    if not (match := _LONG_DECIMAL.fullmatch(cell)):
        return cell
    value = float(match[1].replace(",", "."))
    if (short := float(f"{value:.8g}")) != float(f"{value:.12g}"):
        return cell
    text = repr(short).removesuffix(".0")
    return (text.replace(".", ",") if "," in cell else text) + match[2]


def parse_number(text: str, decimal: DecimalMark = ".") -> float | None:
    plain = with_decimal_point(text, decimal)
    return float(plain) if plain and abs(float(plain)) <= MAX_MAGNITUDE else None


def with_decimal_point(text: str, decimal: DecimalMark) -> str | None:
    """The same digits as Python writes them, or None if the text is no number.

    `decimal` only decides numbers such as `1,234`; `12,5` can mean one thing in any table.
    """
    text = _fold(text).removesuffix("%").rstrip()
    if negative := _NEGATIVE.fullmatch(text):  # As spreadsheets' accounting formats show them.
        text = f"-{negative[negative.lastindex or 0]}"
    if _SPACED_THOUSANDS.fullmatch(text):
        text = re.sub(r"[ '\u2019]", "", text)
    elif not (decimal in text and EITHER_WAY.fullmatch(text)):
        for separator, pattern in _THOUSANDS.items():
            if pattern.fullmatch(text):
                text = text.replace(separator, "")
                break
    text = text.replace(",", ".")
    return text if _DECIMAL.fullmatch(text) else None


def _fold(cell: str) -> str:
    return unicodedata.normalize("NFKC", clean(cell)).translate(PLAIN_MINUS).lower()
