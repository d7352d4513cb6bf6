"""The columns of a table while it is put together, and the changes that options make to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

import numpy as np

from aliquot.errors import InputError, NoSuchColumn, listing
from aliquot.tables import vocabulary
from aliquot.tables.cells.grid import Indices
from aliquot.tables.cells.notation import BELOW_LIMIT, NUMBER, TEXT, classify, clean
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.frame import Frame, unique_names
from aliquot.tables.notes import quoted
from aliquot.tables.table import Annotation


@dataclass
class Columns:
    """Whatever is not among the annotations is a feature, and lies in the frame."""

    frame: Frame
    order: list[str]
    annotations: dict[str, Annotation] = field(default_factory=dict)
    former: dict[str, str] = field(default_factory=dict)
    """What the renamed columns are called in their files."""
    awaited: dict[str, str] = field(default_factory=dict)
    """New names for columns that a join has yet to add."""

    def __contains__(self, name: str) -> bool:
        return name in self.annotations or name in self.frame.index

    def resolve(self, name: str, option: str) -> str:
        """The column that the user means, in whatever letter case."""
        if name in self:
            return name
        if renamed := next((new for new, old in self.former.items() if old == name), None):
            return renamed
        similar = [each for each in self.order if each.casefold() == name.strip().casefold()]
        if len(similar) != 1:
            message = f"There is no column {quoted(name)}. The columns are {listing(self.order)}."
            known = {*self.order, *self.former.values()}
            raise NoSuchColumn(message, f"options.{option}", name, known)
        return similar[0]

    def get(self, name: str) -> Annotation:
        return self.annotations.get(name) or self.frame.annotation(self.frame.index[name])

    def features_outside(self, bands: list[Band]) -> Indices:
        """Their places in the frame."""
        features = np.flatnonzero([name not in self.annotations for name in self.frame.names])
        return np.setdiff1d(features, [c for band in bands for c in band.columns])

    def demote(self, names: Iterable[str]) -> None:
        names = [name for name in names if name not in self.annotations]
        self.frame.load_text(self.frame.index[name] for name in names)
        self.annotations |= {name: self.get(name) for name in names}

    def add(self, name: str, column: Annotation, after: str | None = None) -> str:
        """By default after the leading columns that are not features. Returns the name it got."""
        [name] = unique_names([name], self.order)
        leading = list(takewhile(self.annotations.__contains__, self.order))
        position = self.order.index(after) + 1 if after else len(leading)
        self.order.insert(position, name)
        self.annotations[name] = column
        if name in self.awaited:
            self.rename({name: self.awaited.pop(name)})
        return self.order[position]

    def rename(self, wanted: Mapping[str, str]) -> None:
        """A name in the file is never given to another column, so it always means one thing."""
        self.awaited |= {old: name for old, name in wanted.items() if old not in self}
        new = {old: clean(name) for old, name in wanted.items() if old in self}
        if not (new := {old: name for old, name in new.items() if name != old}):
            return
        taken = {*self.order, *self.former.values()}
        for old, name in new.items():
            if not name or name in taken:
                problem = f"there is already a column {quoted(name)}" if name else "it needs a name"
                raise InputError(f"{quoted(old)} cannot be renamed: {problem}.", "options.rename")
            taken.add(name)
        frame, declared = self.frame, dict(self.frame.declared)
        samples = [name for name in self.annotations if name in vocabulary.SAMPLE]
        if len(samples) == 1 and samples[0] in new:  # It was known by its heading.
            declared[samples[0]] = "sample"
        self.frame = replace(
            frame,
            names=[new.get(name, name) for name in frame.names],
            declared={new.get(name, name): role for name, role in declared.items()},
        )
        self.order = [new.get(name, name) for name in self.order]
        self.annotations = {new.get(name, name): c for name, c in self.annotations.items()}
        self.former |= {name: old for old, name in new.items()}


def annotation_of(text: list[str]) -> Annotation:
    """A column made from text, which has numbers if every cell is one or is missing."""
    parsed = {cell: classify(cell, ".") for cell in set(text)}
    kinds = {kind for kind, _ in parsed.values()}
    if kinds & {TEXT, BELOW_LIMIT} or max(kinds) < NUMBER:
        return Annotation(text)
    return Annotation(text, np.array([parsed[cell][1] for cell in text]))


def filled_down(column: Annotation, like: list[str] | None = None) -> Annotation:
    """Where it is empty, or where `like` is, a row takes the value above."""
    is_filled = list(map(bool, like or column.text))
    source = np.maximum.accumulate(np.where(is_filled, np.arange(len(is_filled)), 0))
    numbers = None if column.numbers is None else column.numbers[source]
    return Annotation([column.text[row] for row in source], numbers)
