"""Reading as many of a drop's files as can be read, and naming the others."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from aliquot.errors import InputError, listing
from aliquot.portable.reading import NewFiles
from aliquot.tables.formats.source import Source
from aliquot.tables.notes import warning

_PARTS = 8
_MOST_ATTEMPTS = 6
_MOST_NAMED = 200


def without_unreadable(new: NewFiles) -> NewFiles:
    """With a note on each file that is left out. Unchanged if none can be read."""
    files, rest, causes = new.files, new, dict[str, str]()
    for attempt in count():
        if not (refusals := _refusals(rest)):
            break
        found = _named(rest, refusals) if attempt < _MOST_ATTEMPTS else {}
        if not found and len(rest.files.measurements) > 1:
            found = dict(_faults(new, rest.files.measurements))
        found = found or {source.filename: refusals[0] for source, _ in rest.files.references}
        causes |= found
        sound = [each for each in files.measurements if each.filename not in causes]
        if not (found and sound):
            return new
        joined = [each for each in files.references if each[0].filename not in causes]
        rest = replace(new, files=replace(files, measurements=sound, references=joined))
    if not causes:
        return new
    notes = [
        warning("file_left_out", f"{name} was left out. {cause.removeprefix(f'{name}: ')}")
        for name, cause in list(causes.items())[:_MOST_NAMED]
    ]
    if more := list(causes)[_MOST_NAMED:]:
        notes.append(warning("file_left_out", f"Also left out: {', '.join(more)}."))
    return replace(new, files=replace(rest.files, notes=[*notes, *files.notes]))


def _refusals(new: NewFiles) -> list[str]:
    try:
        new.reading.raise_errors()
    except InputError as refusal:
        return [each.message for each in refusal.problems]
    present = set(new.reading.table.feature_names)
    missing = [name for name in new.intake.needed if name not in present]
    return [f"It lacks features of the model: {listing(missing)}."] if missing else []


def _named(new: NewFiles, refusals: list[str]) -> dict[str, str]:
    """These go first, since files that belong together, as before and after, fail in parts."""
    names = (source.filename for source in new.files.measurements)
    return {name: text for name in names for text in refusals if text.startswith(f"{name}: ")}


def _faults(new: NewFiles, sources: list[Source]) -> Iterator[tuple[str, str]]:
    """By reading ever smaller parts, which finds a fault of any kind, and few of them quickly."""
    size = -(-len(sources) // _PARTS)
    for start in range(0, len(sources), size):
        part = sources[start : start + size]
        alone = replace(new.files, measurements=part, references=[])
        if refusals := _refusals(replace(new, files=alone)):
            yield from _faults(new, part) if part[1:] else [(part[0].filename, refusals[0])]
