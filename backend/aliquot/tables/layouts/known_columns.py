"""Reading a file whose columns are already known: one to append, or new samples to predict."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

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
]


def best_reading(
    source: Source, options: FileOptions, score: Callable[[Sheet], int], perfect: int
) -> Sheet:
    """The usual reading, unless another layout that the options leave open scores higher."""
    opened = open_file(source, options)
    best, best_score, failure = None, -1, None
    for layout in [{}, *_OTHER_LAYOUTS]:
        open_choices = {
            key: value for key, value in layout.items() if getattr(options, key) is None
        }
        try:
            sheet = read_sheet(source, opened, options.model_copy(update=open_choices))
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


def read_with_names(
    source: Source, options: FileOptions, features: Sequence[str], others: Sequence[str] = ()
) -> Sheet:
    """The file, with each column that matches a known one under the known name."""

    wanted = [*others, *features]

    def score(sheet: Sheet) -> int:
        return len(features) if is_named(sheet) else len(match_names(sheet.frame.names, features))

    def is_named(sheet: Sheet) -> bool:
        """The usual case in a folder of spectra, and far quicker to see than to match."""
        return sheet.frame.names == wanted

    sheet = best_reading(source, options, score, len(features))
    if is_named(sheet):
        return sheet
    known = match_names(sheet.frame.names, wanted)
    names = [known.get(name, name) for name in sheet.frame.names]
    declared = {known.get(name, name): role for name, role in sheet.frame.declared.items()}
    return replace(sheet, frame=replace(sheet.frame, names=names, declared=declared))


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
    if name in vocabulary.SAMPLE or name in vocabulary.SAMPLE_NAME:
        return "sample"
    return re.sub(r"[\s_]+", " ", name.casefold())
