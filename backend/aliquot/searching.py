"""Searching stored text, whatever its case.

SQLite folds only ASCII, and PostgreSQL only what the database's locale knows. So the cases of each
letter are written out in a regular expression, which means the same to both.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from sqlalchemy import ColumnElement, SQLColumnExpression, false, true

LONGEST_TERM = 500
_LAST_CASED = 0x1E943


@cache
def _spellings() -> dict[str, list[str]]:
    """The other letters that fold to each: `é` has `É`, and `ss` has `ß`."""
    found = defaultdict(list)
    for letter in map(chr, range(_LAST_CASED + 1)):
        if (folded := letter.casefold()) != letter:
            found[folded].append(letter)
    return dict(found)


def _any_case(folded: str) -> str:
    plain = "".join(map(_any_case, folded)) if folded[1:] else re.escape(folded)
    return f"(?:{'|'.join([plain, *_spellings().get(folded, ())])})"


def holds(column: SQLColumnExpression[str], term: str) -> ColumnElement[bool]:
    # No stored text has a NUL, and PostgreSQL refuses to look for one.
    if "\0" in term or len(term) > LONGEST_TERM:
        return false()
    if not term:
        return true()
    term = unicodedata.normalize("NFC", term)
    doubles = sorted((each for each in _spellings() if each[1:]), key=len, reverse=True)
    letters = re.findall("|".join([*doubles, "."]), term.casefold(), re.DOTALL)
    return column.regexp_match("".join(map(_any_case, letters)))
