"""A second sheet or file that describes the features, and so names them: citrate for `M138`."""

import re
from collections import Counter

from aliquot.errors import InputError, listing
from aliquot.phrases import count
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.columns import Columns
from aliquot.tables.layouts.frame import Frame, match_names, unique_names
from aliquot.tables.layouts.sheet import Sheet, best_reading
from aliquot.tables.notes import Note, fix, info, quoted
from aliquot.tables.options import JoinOptions

_MAX_COLUMNS = 30
_WORD = re.compile(r"[^\W\d_A-Z]{3}")
_CODE = re.compile(r"[A-Za-z]{0,8}[ _.]?\d+")


def name_features(columns: Columns, source: Source, options: JoinOptions) -> Sheet | None:
    """None if the file lists no features. A name that the user gave stays."""
    features = [columns.former.get(n, n) for n in columns.order if n not in columns.annotations]

    def matches(sheet: Sheet) -> tuple[int, dict[str, str]]:
        frame = sheet.frame
        keys = [c for c, n in enumerate(frame.names[:_MAX_COLUMNS]) if options.key in (None, n)]
        found = ((c, match_names(list(set(frame.text(c))), features)) for c in keys)
        return max(found, key=lambda each: len(each[1]), default=(0, {}))

    upright = options.model_copy(update={"orientation": options.orientation or "rows"})
    sheet = best_reading(source, upright, lambda each: len(matches(each)[1]), len(features))
    frame, (key, matched) = sheet.frame, matches(sheet)
    others = [name for name in frame.names[:_MAX_COLUMNS] if name != frame.names[key]]
    if not others or len(matched) * 2 < min(frame.n_rows, len(features)):
        return None
    others.sort(key=lambda name: -_n_words(frame, name))
    chosen = options.name_column or others[0]
    if chosen not in frame.index:
        message = f"There is no column {quoted(chosen)}. The columns are {listing(frame.names)}."
        raise InputError(message, "options.name_column")
    pairs = zip(frame.text(key), frame.text(frame.index[chosen]), strict=True)
    given = {matched[code]: name for code, name in pairs if code in matched and name}
    given = {code: name for code, name in given.items() if code in columns and name != code}
    taken = [*columns.order, *columns.former.values()]
    uses = Counter([*given.values(), *taken])
    # Isomers and unknowns share a name, so they keep their codes beside it.
    wanted = (name if uses[name] == 1 else f"{name} ({code})" for code, name in given.items())
    new = dict(zip(given, unique_names(wanted, taken), strict=True))
    columns.rename(new)
    shown = listing((f"{code} is {name}" for code, name in new.items()), 3)
    message = (
        f"{len(new):,} of {count(len(features), 'feature')} are named by {quoted(chosen)}"
        f"{': ' if new else ''}{shown}."
    )
    fixes = [fix(f"Name them by {name}", name_column=name) for name in others[:4] if name != chosen]
    sheet.notes = [info("features_named", message, *fixes)]
    return sheet


def _n_words(frame: Frame, name: str) -> int:
    """Names are words that differ, which formulae, accession numbers and classes are not."""
    return sum(bool(_WORD.search(cell)) for cell in set(frame.text(frame.index[name])))


def name_from_sheet(
    columns: Columns, first: Sheet, sheet: str | None, by: str | None
) -> list[Note]:
    """Without a sheet, the workbook's other sheets are offered if the features have only codes."""
    if sheet is None:
        others = [name for name in first.layout.sheets if name != first.layout.sheet][:4]
        if not others or first.layout.measured:
            return []
        features = [name for name in columns.order if name not in columns.annotations]
        if sum(bool(_CODE.fullmatch(name)) for name in features) <= 0.9 * len(features):
            return []
        message = f"The features have codes such as {features[0]}. Another sheet may name them."
        fixes = (fix(f"Take names from {name}", feature_sheet=name) for name in others)
        return [info("coded_features", message, *fixes)]
    if found := name_features(columns, first.source, JoinOptions(sheet=sheet, name_column=by)):
        return found.notes
    message = f"No column of the sheet {quoted(sheet)} lists the features beside their names."
    raise InputError(message, "options.feature_sheet")
