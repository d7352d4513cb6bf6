"""Reading as many of a drop's files as can be read, and naming the others."""

from collections.abc import Iterator
from dataclasses import replace

from aliquot.errors import InputError
from aliquot.portable.reading import NewFiles
from aliquot.tables.formats.source import Source
from aliquot.tables.notes import warning

_PARTS = 8
_MOST_NAMED = 200


def without_unreadable(new: NewFiles) -> NewFiles:
    """With a note on each file that is left out. Unchanged if none can be read."""
    if not (refusal := _refusal(new)):
        return new
    files = new.files
    causes = dict(_faults(new, files.measurements)) if len(files.measurements) > 1 else {}
    sound = [each for each in files.measurements if each.filename not in causes]
    if not sound:
        return new
    rest = replace(files, measurements=sound)
    if files.references and (refusal := _refusal(replace(new, files=rest))):
        causes |= {source.filename: refusal for source, _ in files.references}
        rest = replace(rest, references=[])
    notes = [
        warning("file_left_out", f"{name} was left out. {cause.removeprefix(f'{name}: ')}")
        for name, cause in list(causes.items())[:_MOST_NAMED]
    ]
    if more := list(causes)[_MOST_NAMED:]:
        notes.append(warning("file_left_out", f"Also left out: {', '.join(more)}."))
    return replace(new, files=replace(rest, notes=[*notes, *files.notes]))


def _refusal(new: NewFiles) -> str | None:
    try:
        new.reading.raise_errors()
    except InputError as refusal:
        return refusal.problems[0].message
    return None


def _faults(new: NewFiles, sources: list[Source]) -> Iterator[tuple[str, str]]:
    """By reading ever smaller parts, which finds a fault of any kind, and few of them quickly."""
    size = -(-len(sources) // _PARTS)
    for start in range(0, len(sources), size):
        part = sources[start : start + size]
        alone = replace(new.files, measurements=part, references=[])
        if refusal := _refusal(replace(new, files=alone)):
            yield from _faults(new, part) if part[1:] else [(part[0].filename, refusal)]
