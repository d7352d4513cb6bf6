"""Reading as many of a drop's files as can be read, and naming the others."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

from aliquot.errors import InputError, listing
from aliquot.portable.reading import NewFiles
from aliquot.tables.formats.source import Source
from aliquot.tables.notes import warning
from aliquot.tables.plates.naming import split_time

_PARTS = 8
_MOST_ATTEMPTS = 6
_MOST_NAMED = 200
_NO_LABELS = "It has no measurements for the model, and could not be joined as labels either."

Fault = tuple[list[Source], str]


def without_unreadable(new: NewFiles) -> NewFiles:
    """With a note on each file that is left out. Unchanged if none can be read."""
    files, rest, causes = new.files, new, dict[str, str]()
    for attempt in count():
        if not (refusals := _refusals(rest)):
            break
        groups = _belonging_together(rest)
        found = list(_named(groups, refusals)) if attempt < _MOST_ATTEMPTS else []
        if not found and len(groups) > 1:
            found = list(_searched(new, groups))
        found = found or [([source], _NO_LABELS) for source, _ in rest.files.references]
        causes |= {source.filename: cause for group, cause in found for source in group}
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
        errors = new.reading.errors
    except InputError as refusal:
        return [each.message for each in refusal.problems]
    if errors:  # Without their fixes, which the routine page does not offer.
        return [each.message for each in errors]
    present = set(new.reading.table.feature_names)
    missing = [name for name in new.intake.needed if name not in present]
    return [f"It lacks features of the model: {listing(missing)}."] if missing else []


def _belonging_together(new: NewFiles) -> list[list[Source]]:
    """A plate's files from before and after are read together or not at all."""
    has_series = bool(new.intake.plates and new.intake.plates.options.series)
    groups: dict[str, list[Source]] = {}
    for source in new.files.measurements:
        timed = has_series and split_time(source.filename.rpartition(".")[0])
        groups.setdefault(timed[0] if timed else source.filename, []).append(source)
    return list(groups.values())


def _named(groups: list[list[Source]], refusals: list[str]) -> Iterator[Fault]:
    for group in groups:
        leads = tuple(f"{source.filename}: " for source in group)
        yield from ((group, text) for text in refusals if text.startswith(leads))


def _searched(new: NewFiles, groups: list[list[Source]]) -> Iterator[Fault]:
    """By reading ever smaller parts, which finds a fault of any kind, and few of them quickly."""
    size = -(-len(groups) // _PARTS)
    for start in range(0, len(groups), size):
        part = groups[start : start + size]
        alone = replace(new.files, measurements=list(chain(*part)), references=[])
        if refusals := _refusals(replace(new, files=alone)):
            yield from _searched(new, part) if part[1:] else [(part[0], refusals[0])]
