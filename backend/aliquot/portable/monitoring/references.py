"""Reference values, as typed or from a file that names its samples."""

from collections.abc import Collection
from dataclasses import dataclass
from math import isfinite

from aliquot.errors import InputError, listing
from aliquot.portable.card import ModelCard
from aliquot.portable.monitoring.specification import split_unit
from aliquot.tables.cells.notation import EITHER_WAY, parse_number
from aliquot.tables.combine.join import sample_key
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.frame import Frame, match_names
from aliquot.tables.layouts.sheet import Sheet, best_reading
from aliquot.tables.options import FileOptions

LARGEST = 1e100
_MOST_COLUMNS = 30

Reference = float | str


def as_reference(card: ModelCard, typed: Reference, unit: str | None) -> Reference | None:
    """None if it is no number and should be one. A class may be one that the model lacks."""
    if card.task == "regression":
        number = _number(typed, unit) if isinstance(typed, str) else typed
        return number if number is not None and isfinite(number) and abs(number) < LARGEST else None
    text, classes = typed.strip() if isinstance(typed, str) else f"{typed:.15g}", card.classes or []
    alike = [name for name in classes if name.casefold() == text.casefold()]
    if not alike and (number := parse_number(text)) is not None:
        alike = [name for name in classes if parse_number(name) == number]
    return alike[0] if len(alike) == 1 else text


def _digits(text: str, unit: str | None) -> str:
    return text.strip().removesuffix(unit or "%").strip()


def _is_ambiguous(digits: str) -> bool:
    return "," in digits and bool(EITHER_WAY.fullmatch(digits))


def _number(text: str, unit: str | None) -> float | None:
    """It may be followed by the model's unit, and by no other."""
    digits = _digits(text, unit)
    return None if _is_ambiguous(digits) or "%" in digits else parse_number(digits)


def why_no_number(text: str, unit: str | None) -> str:
    if _is_ambiguous(digits := _digits(text, unit)):
        return f"could be {digits.replace(',', '.')} or {digits.replace(',', '')}. Type one of them"
    return f"must be a number{f' in {unit}' if unit else ''}, not “{text}”"


@dataclass(frozen=True)
class ReferenceFile:
    column: str
    values: dict[tuple[str, str | None], set[Reference | None]]
    """By the log's name of the sample, and the analyte. Several where the file repeats a name."""
    unmatched: list[str]


def read_references(
    source: Source, card: ModelCard, unit: str | None, samples: Collection[str], column: str | None
) -> ReferenceFile:
    ours = list(samples)

    def matches(frame: Frame) -> tuple[int, dict[str, str]]:
        """The column that names the most samples, and the log's names with their spelling there."""
        label = _named(frame, column or card.label_column)
        found = [
            (place, match_names(ours, list(set(frame.text(place)) - {""}), sample_key))
            for place in range(min(len(frame.names), _MOST_COLUMNS))
            if frame.names[place] != label
        ]
        return max(found, key=lambda each: len(each[1]), default=(0, {}))

    def score(sheet: Sheet) -> int:
        return len(matches(sheet.frame)[1])

    frame = best_reading(source, FileOptions(), score, 1).frame
    key, spelling = matches(frame)
    if not spelling:
        raise InputError(
            f"No column names a sample of the log, such as {listing(ours, 3)}.", "file"
        )
    names, rows_of = frame.text(key), dict[str, list[int]]()
    for row, name in enumerate(names):
        rows_of.setdefault(name, []).append(row)
    values: dict[tuple[str, str | None], set[Reference | None]] = {}
    columns = _value_columns(frame, card, key, column)
    for analyte, (place, rows) in columns.items():
        heading = frame.names[place]
        stated = split_unit(heading)[1]
        if unit and stated and stated.casefold() != unit.casefold() and heading != column:
            raise InputError(
                f"“{heading}” is in {stated}, and the model answers in {unit}. Convert the "
                "values, or name this column if the units are the same.",
                "column",
            )
        texts, numbers = frame.text(place), frame.numbers[:, place].tolist()
        # A table's reader makes a number of `<0.5`, which would pass for a reference.
        cells: list[Reference] = [
            number if card.task == "regression" and parse_number(text) is not None else text
            for text, number in zip(texts, numbers, strict=True)
        ]
        for sample, name in spelling.items():
            if own := [row for row in rows_of[name] if texts[row] and row in rows]:
                values[sample, analyte] = {as_reference(card, cells[row], unit) for row in own}
    used = ", ".join(dict.fromkeys(frame.names[place] for place, _ in columns.values()))
    known = {"", *spelling.values()}
    return ReferenceFile(used, values, [name for name in rows_of if name not in known])


def _named(frame: Frame, wanted: str | None) -> str | None:
    def plain(name: str | None) -> str:
        return split_unit(name)[0].casefold()

    alike = [name for name in frame.names if plain(name) == plain(wanted)]
    return wanted if wanted in frame.index else alike[0] if len(alike) == 1 else None


def _value_columns(
    frame: Frame, card: ModelCard, key: int, asked: str | None
) -> dict[str | None, tuple[int, Collection[int]]]:
    """By analyte, the column and the rows that are its. Analytes head columns, or fill one."""
    every, analytes = range(frame.n_rows), [each.analyte for each in card.curves] or [None]
    headed = {each: name for each in analytes if each and (name := _named(frame, each))}
    if headed and not asked:
        return {each: (frame.index[name], every) for each, name in headed.items()}
    others = [place for place in range(len(frame.names)) if place != key]
    rows: dict[str | None, Collection[int]] = {analytes[0]: every}
    if len(analytes) > 1:
        told = next((p for p in others if not set(analytes).isdisjoint(frame.text(p))), None)
        if told is None:
            raise InputError(f"The file does not say which is meant: {listing(analytes)}.", "file")
        others.remove(told)
        rows = {
            a: {row for row, cell in enumerate(frame.text(told)) if cell == a} for a in analytes
        }
    name = _named(frame, asked or card.label_column)
    if name is None and not asked and len(others) == 1 and _is_neutral(frame.names[others[0]]):
        name = frame.names[others[0]]
    if name is None:
        raise InputError(
            f"There is no column “{asked or card.label_column}”. Name the one with the reference "
            f"values: {listing(frame.names[place] for place in others)}.",
            "column",
        )
    return {analyte: (frame.index[name], own) for analyte, own in rows.items()}


def _is_neutral(heading: str) -> bool:
    """Under any other heading, the values may be of another property."""
    return heading.casefold().startswith(("ref", "value", "result", "true", "class", "column"))
