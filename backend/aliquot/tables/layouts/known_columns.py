"""Reading a file whose columns are already known: one to append, or new samples to predict."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from aliquot.errors import InputError
from aliquot.tables import vocabulary
from aliquot.tables.cells.notation import PLAIN_MINUS
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.sheet import Sheet, read_sheet
from aliquot.tables.options import FileOptions

_POSITION = re.compile(r"(?:x|nm)?[ _]?(-?\d+(?:\.\d+)?) ?(?:nm|cm-1)?", re.IGNORECASE)
_OTHER_LAYOUTS: list[dict[str, object]] = [
    {"orientation": "rows"},
    {"orientation": "rows", "header_rows": 1},
    {"orientation": "columns"},
    {"orientation": "rows", "header_rows": 0},
    {"orientation": "wells"},
]


def best_reading(
    source: Source, options: FileOptions, score: Callable[[Sheet], int], perfect: int
) -> Sheet:
    """The usual reading, unless another layout that the options leave open scores higher."""
    opened = open_file(source, options)
    best, best_score, failure = None, -1, None
    # The fellow of a long table may have been pivoted already.
    wide = options.model_copy(update={"pivot": None})
    for base, layout in [(options, {}), *((wide, each) for each in _OTHER_LAYOUTS)]:
        open_choices = {key: value for key, value in layout.items() if getattr(base, key) is None}
        try:
            sheet = read_sheet(source, opened, base.model_copy(update=open_choices))
        except InputError as error:
            failure = failure if layout else error
            continue
        if (points := score(sheet)) > best_score:
            best, best_score = sheet, points
        if best_score >= perfect or sheet.layout.measured:
            break
    if failure and best_score <= 0:
        raise failure
    assert best is not None
    return best


def known_names(
    found: Sequence[str], wanted: Sequence[str], aliases: Mapping[str, str]
) -> dict[str, str]:
    """For each column that matches a known one, or its alias, the known name."""
    known = match_names(found, wanted)
    present = {*found, *known.values()} if aliases else set()
    absent = [alias for alias, name in aliases.items() if name not in present]
    left = [name for name in found if name not in known] if absent else []
    return known | {name: aliases[alias] for name, alias in match_names(left, absent).items()}


def match_names(
    found: Sequence[str], known: Sequence[str], loose: Callable[[str], str] | None = None
) -> dict[str, str]:
    """Exact matches, then those that differ only in spelling and leave no doubt."""
    exact = set(found) & set(known)
    key = loose or _column_key
    found_keys, known_keys = (
        {name: key(name) for name in names if name not in exact} for names in (found, known)
    )
    n_found, n_known = Counter(found_keys.values()), Counter(known_keys.values())
    by_key = {k: name for name, k in known_keys.items() if k and n_found[k] == n_known[k] == 1}
    similar = {name: by_key[k] for name, k in found_keys.items() if k in by_key}
    return {name: name for name in exact} | similar


def _column_key(name: str) -> str:
    """`900`, `900.0` and `900 nm` are one wavelength. `Fe (ppm)` is not `Fe (ppb)`."""
    name = name.translate(PLAIN_MINUS)
    if position := _POSITION.fullmatch(name):
        return f"{float(position[1]):.10g}"
    if name in vocabulary.SAMPLE:
        return "sample"
    return re.sub(r"[\s_]+", " ", name.casefold())
