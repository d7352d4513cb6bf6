"""The notes of many files, each given once."""

from collections import defaultdict
from collections.abc import Sequence

from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.notes import Note, fix

_LEVELS = ["error", "warning", "info"]
_MOST_OF_A_KIND = 4
_CURED_BY_LEAVING_OUT = {"narrow_range", "coarse_axis"}


def gather_notes(by_file: Sequence[tuple[str, Sequence[Note]]], n_stacked: int) -> list[Note]:
    """The stacked files come first, then the joined. Many wordings of one kind become one note."""
    filenames = [name for name, _ in by_file]
    kinds: dict[tuple[str, str], dict[str, tuple[Note, list[int]]]] = defaultdict(dict)
    for position, (_, own) in enumerate(by_file):
        for note in own:
            kinds[note.level, note.code].setdefault(note.message, (note, []))[1].append(position)
    gathered = []
    for wordings in kinds.values():
        groups = list(wordings.values())
        if len(groups) <= _MOST_OF_A_KIND or len(filenames) == 1:
            gathered += [
                _placed(note, files, files, filenames, n_stacked) for note, files in groups
            ]
        else:
            everywhere = sorted({file for _, files in groups for file in files})
            gathered.append(_placed(*groups[0], everywhere, filenames, n_stacked))
    return gathered


def by_level(notes: Sequence[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: _LEVELS.index(note.level))


def _placed(
    note: Note, files: list[int], alike: list[int], filenames: Sequence[str], n_stacked: int
) -> Note:
    message, fixes = note.message, note.fixes
    if len(filenames) > 1:
        if files != list(range(n_stacked)):
            message = f"{_named(files, filenames)}: {message}"
        if rest := sorted(set(alike) - set(files)):
            message += f" Likewise {_named(rest, filenames)}."
        is_trouble = note.level == "error" or note.code in _CURED_BY_LEAVING_OUT
        if is_trouble and len(alike) < len(filenames):
            label = "Skip this file" if len(alike) == 1 else f"Skip these {len(alike):,} files"
            fixes = [*fixes, fix(label, skip_files=[filenames[file] for file in alike])]
        if note.level == "error" and alike[0] == 1 and len(alike) > max(2, len(filenames) / 2):
            fixes = [*fixes, fix("Skip the first file instead", skip_files=[filenames[0]])]
    place = {"file": alike[0], "last_file": alike[-1]}
    return note.model_copy(update={"message": message, "fixes": fixes, **place})


def _named(files: list[int], filenames: Sequence[str]) -> str:
    if len(files) > 3:
        return f"{filenames[files[0]]} and {count(len(files) - 1, 'more file')}"
    return listing(filenames[file] for file in files)
