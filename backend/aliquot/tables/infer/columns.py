"""The columns of a table while it is put together, and the changes that options make to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.cells.notation import BELOW_LIMIT, NUMBER, TEXT, classify
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.notes import quoted
from aliquot.tables.table import Annotation


@dataclass
class Columns:
    """Whatever is not among the annotations is a feature, and lies in the frame."""

    frame: Frame
    order: list[str]
    annotations: dict[str, Annotation] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.annotations or name in self.frame.index

    def resolve(self, name: str, option: str) -> str:
        """The column that the user means, in whatever letter case."""
        if name in self:
            return name
        similar = [each for each in self.order if each.casefold() == name.strip().casefold()]
        if len(similar) != 1:
            message = f"There is no column {quoted(name)}. The columns are {listing(self.order)}."
            raise InputError(message, f"options.{option}")
        return similar[0]

    def get(self, name: str) -> Annotation:
        return self.annotations.get(name) or self.frame.annotation(self.frame.index[name])

    def demote(self, names: Iterable[str]) -> None:
        names = [name for name in names if name not in self.annotations]
        self.frame.load_text(self.frame.index[name] for name in names)
        self.annotations |= {name: self.get(name) for name in names}

    def add(self, name: str, column: Annotation, after: str | None = None) -> str:
        """By default after the leading columns that are not features. Returns the name it got."""
        [name] = unique_names([name], self.order)
        leading = next(
            (i for i, each in enumerate(self.order) if each not in self.annotations), None
        )
        position = self.order.index(after) + 1 if after else leading
        self.order.insert(len(self.order) if position is None else position, name)
        self.annotations[name] = column
        return name


def annotation_of(text: list[str]) -> Annotation:
    """A column made from text, which has numbers if every cell is one or is missing."""
    parsed = {cell: classify(cell, ".") for cell in set(text)}
    kinds = {kind for kind, _ in parsed.values()}
    if kinds & {TEXT, BELOW_LIMIT} or max(kinds) < NUMBER:
        return Annotation(text)
    return Annotation(text, np.array([parsed[cell][1] for cell in text]))


def filled_down(column: Annotation) -> Annotation:
    rows = np.arange(len(column.text))
    source = np.maximum.accumulate(np.where([bool(cell) for cell in column.text], rows, 0))
    numbers = None if column.numbers is None else column.numbers[source]
    return Annotation([column.text[row] for row in source], numbers)
