"""The labels that new samples come with, in the model's own terms."""

from collections import defaultdict

import numpy as np

from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.model.stored import Card
from aliquot.errors import listing
from aliquot.phrases import name_rows
from aliquot.tables.cells.notation import parse_number
from aliquot.tables.groups import quality_controls
from aliquot.tables.infer.columns import annotation_of
from aliquot.tables.table import Annotation, Table
from aliquot.tables.vocabulary import QUALITY_CONTROL

Label = str | float | None


def read_labels(table: Table, data: Dataset, card: Card) -> tuple[list[Label], dict[str, str]]:
    """One for each row of `data`, and by code the messages that say why some are None."""
    wanted = card.label_column or ""
    names = sorted(table.annotations, key=lambda name: name != wanted)
    name = next((name for name in names if name.casefold() == wanted.casefold()), None)
    if name is None:
        return [None] * len(data), {}
    column, problems = table.annotations[name], {}
    if len(controls := _unscored_controls(table, name, card)):
        problems["quality_controls"] = f"Not scored, as quality controls: {name_rows(controls)}."
        text = np.array(column.text)
        text[controls] = ""
        column = annotation_of(text.tolist())
    cells: list[Label] = [*numbers_in(column)]
    if card.classes is not None:
        cells = _as_classes(column, card.classes)
    elif column.numbers is None and (
        odd := [row for row, text in enumerate(column.text) if text and cells[row] is None]
    ):
        rows = name_rows(np.array(odd))
        problems["text_labels"] = f"“{name}” holds no number in {rows}."
    found = [{cells[row] for row in rows} - {None} for rows in data.table_rows]
    if torn := [index for index, labels in enumerate(found) if len(labels) > 1]:
        samples = listing(data.sample_names[code] for code in data.samples[torn])
        problems["mixed_labels"] = (
            f"Taken as unlabelled, as their replicates' labels differ: {samples}."
        )
    return [labels.pop() if len(labels) == 1 else None for labels in found], problems


def _unscored_controls(table: Table, label: str, card: Card) -> Indices:
    """None if the analysis took controls in, or made a class of them."""
    found = quality_controls(table.annotations, label)
    is_class = any(name in QUALITY_CONTROL for name in card.classes or ())
    if found is None or is_class or card.includes_controls:
        return np.empty(0, dtype=np.intp)
    return np.flatnonzero(found[1])


def numbers_in(column: Annotation) -> list[float | None]:
    if column.numbers is None:
        return [parse_number(text) for text in column.text]
    return [None if np.isnan(value) else value for value in column.numbers.tolist()]


def _as_classes(column: Annotation, classes: list[str]) -> list[Label]:
    """`1.0` is the class `1` and `green` the class `Green`, unless two classes fit."""

    def key(text: str, number: float | None) -> str | float:
        return text.casefold() if number is None else number

    fitting: dict[str | float, list[str]] = defaultdict(list)
    for name in classes:
        fitting[key(name, parse_number(name))].append(name)
    exact = {name: name for name in classes}
    alike = {each: names[0] for each, names in fitting.items() if len(names) == 1}
    return [
        exact.get(text) or alike.get(key(text, number)) or text or None
        for text, number in zip(column.text, numbers_in(column), strict=True)
    ]
