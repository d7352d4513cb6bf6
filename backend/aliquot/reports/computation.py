"""Figures, lists and exports of a stored analysis, as an errand computes them."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache, cached
from pydantic import BaseModel

from aliquot.chemometrics.figures.complete_set import every_figure
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.printing.settings import Look
from aliquot.chemometrics.figures.registry import describe
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.memo import empty_for_room
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.diagnostics import Contributions, Diagnostics, OutOfFold
from aliquot.chemometrics.schemas.packing import abridged, unpack
from aliquot.chemometrics.schemas.prediction import load_prediction
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import InputError
from aliquot.experiments.computation import inherited_options
from aliquot.jobs.computation import Shelf, Stored, stored_revision
from aliquot.portable.growing import reading_as_before
from aliquot.released.computation import NewModel, Training
from aliquot.reports.figure_files import zip_figures
from aliquot.reports.publication import NewSamples, Publication
from aliquot.reports.release import pack_stored
from aliquot.reports.row_lists import Choice, Lines, ListName, RowList, row_list
from aliquot.reports.tables.registry import each_table, find_table
from aliquot.schema import Schema
from aliquot.tables.output.csv_file import to_csv

Value = TypeVar("Value")

_READERS: dict[str, Callable[[bytes], BaseModel]] = {
    "result": load_result,
    "diagnostics": lambda stored: unpack(stored, Diagnostics.model_validate_json),
    "out_of_fold": lambda stored: unpack(stored, OutOfFold.model_validate_json),
    "contributions": Contributions.model_validate_json,
    "prediction": load_prediction,
}
"""By the field of a `Subject`."""


@cached(LRUCache(4), key=lambda shelf, part, stored: stored, condition=threading.Condition())
def _read(shelf: Shelf, part: str, stored: Stored) -> Any:
    """Cached, since each turn of a plot's controls or of a table's pages needs it."""
    return _READERS[part](shelf.read(stored))


@dataclass(frozen=True)
class Parts:
    """Where the parts of a `Subject` are stored."""

    revision_id: str
    stored: tuple[tuple[str, Stored], ...]

    def adding(self, part: str, stored: Stored) -> "Parts":
        return Parts(self.revision_id, (*self.stored, (part, stored)))

    def subject(self, shelf: Shelf) -> Subject:
        parts = {part: _read(shelf, part, stored) for part, stored in self.stored}
        return Subject(shelf.table(self.revision_id), **parts)


def within(opening: bytes, content: Callable[[Shelf], object], shelf: Shelf) -> Iterator[object]:
    return iter([opening, content(shelf), b"}"])


def on_subject(
    parts: Parts, compute: Callable[..., Value], arguments: tuple[object, ...], shelf: Shelf
) -> Value:
    return compute(parts.subject(shelf), *arguments)


def figure_of(parts: Parts, name: str, options: FigureOptions, shelf: Shelf) -> Figure:
    if (figure := describe(parts.subject(shelf), name, options)) is None:
        raise InputError(f"This analysis has nothing to show in the figure “{name}”.", "name")
    return figure


@cached(
    LRUCache(3),
    key=lambda parts, name, choice, shelf: (parts, name, choice.model_dump_json()),
    lock=threading.Lock(),
)
def _arranged(parts: Parts, name: ListName, choice: Choice, shelf: Shelf) -> RowList:
    return row_list(parts.subject(shelf), name, choice)


def lines_of(
    parts: Parts, name: ListName, choice: Choice, offset: int, limit: int, shelf: Shelf
) -> Lines:
    return _arranged(parts, name, choice, shelf).page(offset, limit)


empty_for_room(_read.cache_clear)
empty_for_room(_arranged.cache_clear)


@dataclass(frozen=True)
class Export:
    """A `Publication`, with what is large still in the database."""

    parts: Parts
    name: str
    publish: partial[Publication]
    """Has been given all that is small."""
    place: Notice | None
    new_samples: list[tuple[str, Stored]]
    """With their names."""

    def make(
        self, write: Callable[..., object], arguments: tuple[object, ...], shelf: Shelf
    ) -> object:
        subject = self.parts.subject(shelf)
        notices = [*subject.result.notices, *filter(None, [self.place])]
        publication = self.publish(
            name=self.name,
            table=subject.table,
            result=subject.result.model_copy(update={"notices": notices}),
            diagnostics=subject.diagnostics,
            new_samples=[
                NewSamples(stored.id, name, _read(shelf, "prediction", stored))
                for name, stored in self.new_samples
            ],
        )
        return write(publication, *arguments)


@dataclass(frozen=True)
class Releasing:
    """An analysis that is to be released, with what is large still in the database."""

    name: str
    finished_at: datetime
    revision_id: str
    result: Stored
    saved: dict[str, Stored]
    """By stage."""
    earlier: tuple[bytes, str] | None
    """How the model reads files whose log its table was grown from."""

    def pack(self, shelf: Shelf) -> NewModel:
        table, result = stored_revision(shelf.read, self.revision_id), shelf.read(self.result)
        saved = {stage: shelf.read(each) for stage, each in self.saved.items()}
        options = inherited_options(self.revision_id, shelf)
        make = partial(pack_stored, self.name, self.finished_at, table, result, options, **saved)
        packed = reading_as_before(make, *self.earlier) if self.earlier else make()
        training = Training(shelf.keep(table), load_result(abridged(result)[0]).request, options)
        return NewModel.of(packed, training, shelf)


class TableListing(Schema):
    name: str
    """The table is at `tables/{name}.csv`."""
    title: str
    note: str
    n_rows: int


def list_tables(publication: Publication) -> list[TableListing]:
    return [
        TableListing(name=name, title=table.title, note=table.note, n_rows=len(table.rows))
        for name, table in each_table(publication)
    ]


def table_csv(publication: Publication, name: str) -> str:
    """After a line with its title."""
    table = find_table(publication, name)
    return f"{table.title}\n{to_csv([table.header, *table.rows])}"


def report(publication: Publication) -> str:
    from aliquot.reports.report import write_report  # Matplotlib would slow down start-up.

    return write_report(publication)


def workbook(publication: Publication) -> bytes:
    from aliquot.reports.workbook import write_workbook

    return write_workbook(publication)


def figures_zip(publication: Publication, look: Look) -> bytes:
    return zip_figures(list(every_figure(publication.subject)), look)
