"""What the names of files say: folders and parts as columns, and which file a table means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from aliquot.tables.formats.source import stem_of

FILE_COLUMN, FOLDER_COLUMN, PART_COLUMN = "Source file", "Folder", "Name part"
_MOST_FOLDERS = 4
_MOST_PARTS = 12
_PART = re.compile(r"\d{2,4}(?:[-.:]\d\d){2}(?:-\d{3})?(?!\d)|(?:[^\s_.,()-]|(?<=\d)[.,](?=\d))+")
"""A date or a time of day is one part, and so is `0.5mM`."""
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)([^\W\d_]{1,6}|%)")


def folder_columns(filenames: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Counted from the files outwards, so that a column keeps its name when folders are added."""
    folders = [name.split("/")[-2::-1] for name in filenames]
    for level in range(_MOST_FOLDERS):
        cells = [each[level] if level < len(each) else "" for each in folders]
        if len(set(cells)) > 1:
            yield f"{FOLDER_COLUMN} {level + 1}" if level else FOLDER_COLUMN, cells


def part_columns(filenames: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The parts that sort the files into groups. `10pc` is the number 10 if all end in `pc`."""
    parts = [_PART.findall(stem_of(name))[:_MOST_PARTS] for name in filenames]
    for position, cells in enumerate(zip(*parts, strict=False), 1):
        sizes = Counter(cells)
        n_alone = sum(size == 1 for size in sizes.values())
        if not 2 <= len(sizes) <= len(cells) / 2 or n_alone > 0.1 * len(cells):
            continue
        amounts = [match for cell in cells if (match := _AMOUNT.fullmatch(cell))]
        if len(amounts) == len(cells) and len({match[2] for match in amounts}) == 1:
            yield f"{PART_COLUMN} {position} ({amounts[0][2]})", [match[1] for match in amounts]
        else:
            yield f"{PART_COLUMN} {position}", list(cells)


def is_from_names(column: str) -> bool:
    return bool(re.fullmatch(rf"{FOLDER_COLUMN}( \d)?|{PART_COLUMN} \d+( \(.*\))?", column))


def distinct_stems(filenames: Sequence[str]) -> list[str]:
    """With their folders, if files in different folders have one name."""
    stems = list(map(stem_of, filenames))
    places = {(stem, name.rpartition("/")[0]) for stem, name in zip(stems, filenames, strict=True)}
    if len(places) == len(set(stems)):
        return stems
    levels = [cells for _, cells in folder_columns(filenames)][::-1]
    return ["/".join(filter(None, parts)) for parts in zip(*levels, stems, strict=True)]


def match_files(filenames: Sequence[str], keys: Sequence[str]) -> dict[str, str]:
    """The key that names each file, with or without its folders and its extension."""
    by_name: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for key in keys:
        *folders, name = re.split(r"[/\\]", key.casefold())
        for spelling in {name, stem_of(name)}:
            by_name[spelling].append((key, [each for each in folders[::-1] if each != "."]))
    found = {}
    for filename in filenames:
        *folders, name = filename.casefold().split("/")
        for spelling in name, stem_of(name), re.sub(r"\.\d{1,4}$", "", name):
            fitting = [
                (min(len(theirs), len(folders)), key)
                for key, theirs in by_name.get(spelling, [])
                if all(a == b for a, b in zip(theirs, folders[::-1], strict=False))
            ]
            depth = max(fitting, default=(0, ""))[0]
            if len(best := [key for each, key in fitting if each == depth]) == 1:
                found[filename] = best[0]
                break
    return found
