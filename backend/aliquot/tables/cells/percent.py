"""Cells such as `12.3%`, which are 12.3 unless the options make them fractions."""

import re
from decimal import Decimal

from aliquot.tables.cells.notation import SEPARATOR, parse_number, with_decimal_point
from aliquot.tables.options import DecimalMark

_SIGN = re.compile(rf"%(?= *(?:{SEPARATOR}|$))")
_SIGN_AFTER_DIGIT = re.compile(rf"%(?<=\d%)(?={SEPARATOR}|$)")


def _is_percentage(cell: str) -> bool:
    return cell.rstrip().endswith("%") and parse_number(cell) is not None


def has_percentages(lines: list[str]) -> bool:
    with_sign = (line for line in lines if "%" in line and _SIGN.search(line))
    return any(_is_percentage(cell) for line in with_sign for cell in line.split(SEPARATOR))


def without_signs(lines: list[str]) -> list[str]:
    """The same values, as plain numbers, which are parsed many times faster."""
    return [_SIGN_AFTER_DIGIT.sub("", line) if "%" in line else line for line in lines]


def as_fractions(lines: list[str], decimal: DecimalMark) -> list[str]:
    def convert(cell: str) -> str:
        if not _is_percentage(cell):
            return cell
        fraction = float(Decimal(with_decimal_point(cell, decimal) or "nan").scaleb(-2))
        return repr(fraction).removesuffix(".0").replace(".", decimal)

    return [
        SEPARATOR.join(map(convert, line.split(SEPARATOR))) if "%" in line else line
        for line in lines
    ]
