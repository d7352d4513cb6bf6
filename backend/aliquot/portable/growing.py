"""Logged samples as further rows of a training table. A row is known by its readings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from aliquot.chemometrics.model.prediction.labels import numbers_in
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.portable.file import Packed, load_file, pack
from aliquot.portable.intake import INTAKES
from aliquot.portable.monitoring.entries import is_unnamed
from aliquot.tables.formats.source import Source
from aliquot.tables.options import AxisTitle, ByName, FileOptions, ImportOptions
from aliquot.tables.output.csv_file import csv_chunks
from aliquot.tables.table import Annotation, Table

_TELLING_FEATURES = 4
"""With fewer, two samples may well have the same readings."""
_AS_WRITTEN = FileOptions(
    encoding="utf-8-sig",
    delimiter=",",
    decimal=".",
    orientation="rows",
    skip_rows=0,
    header_rows=1,
    keep_summary_rows=True,
).model_dump(exclude_defaults=True)


@dataclass(frozen=True)
class Referenced:
    name: str
    analyte: str | None
    reference: float | str
    file: str
    batch: str
    """What was sent together counts as one plate, day or batch, unless its file says which."""
    table: Table
    rows: list[int]
    is_outside: bool


def only_rows(table: Table, rows: list[int]) -> Table:
    annotations = {
        name: Annotation(
            [each.text[row] for row in rows], None if each.numbers is None else each.numbers[rows]
        )
        for name, each in table.annotations.items()
    }
    return replace(table, features=table.features[rows], annotations=annotations, plates=None)


def row_keys(table: Table, features: list[str], rows: list[int] | None = None) -> list[bytes]:
    return [row.tobytes() for row in _values(table, features, rows)]


def _values(table: Table, features: list[str], rows: list[int] | None = None) -> np.ndarray:
    values = table.features if rows is None else table.features[rows]
    if table.feature_names != features:
        place = {name: column for column, name in enumerate(table.feature_names)}
        padded = np.column_stack([values, np.full(len(values), np.nan)])
        values = padded[:, [place.get(name, -1) for name in features]]
    return np.ascontiguousarray(np.where(np.isnan(values), np.nan, values + 0.0))


@dataclass
class Growth:
    """The rows that `base` lacks. `features` are the model's, and tell rows apart."""

    base: Table
    request: AnalysisRequest
    features: list[str]
    is_quantity: bool
    added: list[Referenced] = field(default_factory=list)
    present: list[Referenced] = field(default_factory=list)
    differing: list[Referenced] = field(default_factory=list)
    """Present, with another value than their reference."""

    def _labels(self, table: Table) -> list[float | str | None]:
        column = table.column(self.request.label_column or "")
        return [*numbers_in(column)] if self.is_quantity else [*column.text]

    def take(self, samples: Iterable[Referenced]) -> None:
        labels, rule = self._labels(self.base), self.request.group_replicates
        known: dict[bytes, set[float | str | None]] = {}
        for key, label in zip(row_keys(self.base, self.features), labels, strict=True):
            known.setdefault(key, set()).add(label)
        label_of = dict(zip(self.base.sample_names, labels, strict=True))
        seen = set()
        for each in samples:
            keys = row_keys(each.table, self.features, each.rows)
            if (identity := (each.name, each.analyte, each.reference, *keys)) in seen:
                continue  # Its file was sent twice.
            seen.add(identity)
            is_telling = len(self.features) >= _TELLING_FEATURES
            new = [
                row
                for row, key in zip(each.rows, keys, strict=True)
                if not (key in known and (is_telling or each.reference in known[key]))
            ]
            if not new:
                is_same = all(each.reference in known[key] for key in keys)
                (self.present if is_same else self.differing).append(each)
                continue
            for key in keys:
                known.setdefault(key, set()).add(each.reference)
            name = stem = (
                f"{each.file}, {each.name.lower()}" if is_unnamed(each.name) else each.name
            )
            number = 0
            # A namesake with another value would be taken for a replicate.
            while label_of.setdefault(name, each.reference) != each.reference:
                number += 1
                name = f"{stem}, new" + f" {number}" * (number > 1)
            is_cut = isinstance(rule, ByName) and name == each.name
            self.added.append(replace(each, name="" if is_cut else name, rows=new))

    def new_rows(self, without: Iterable[str] = ()) -> Table:
        """With the base's columns. A name that is left empty is the one in its file."""
        base, request, left_out = self.base, self.request, set(without)

        def cells(column: str, each: Referenced) -> list[str]:
            value = each.reference
            stated = {
                base.sample_column: each.name,
                request.analyte_column: each.analyte,
                request.label_column: value if isinstance(value, str) else repr(value),
            }.get(column)
            own = each.table.annotations.get(column)
            texts = own.text if own else None
            if column == base.sample_column:
                texts = texts or each.table.sample_names
            other = each.batch if column in (request.group_column, request.order_column) else ""
            return [stated or (texts and texts[row]) or other for row in each.rows]

        annotations = {
            name: Annotation([cell for each in self.added for cell in cells(name, each)])
            for name in dict.fromkeys([*base.annotations, request.label_column or ""])
            if name not in left_out
        }
        features = [name for name in base.feature_names if name not in annotations]
        values = np.vstack([_values(each.table, features, each.rows) for each in self.added])
        return Table([*annotations, *features], features, values, annotations, base.sample_column)

    def whole(self) -> Table:
        new = self.new_rows()

        def texts(name: str) -> list[str]:
            if name in self.base.annotations:
                return self.base.annotations[name].text
            numbers = numbers_in(self.base.column(name))  # As text, they would be rounded.
            return ["" if each is None else repr(each) for each in numbers]

        annotations = {
            name: Annotation(texts(name) + column.text) for name, column in new.annotations.items()
        }
        values = np.vstack([_values(self.base, new.feature_names), new.features])
        return replace(new, features=values, annotations=annotations, axis=self.base.axis)

    def arrived_in(self, table: Table) -> bool:
        """Whether reading files gave the rows, labels and samples that were meant."""
        whole = self.whole()

        def grouping(each: Table) -> list[int]:
            firsts: dict[str, int] = {}
            return [firsts.setdefault(name, row) for row, name in enumerate(each.sample_names)]

        return (
            self.request.label_column in table.column_names
            and set(table.feature_names) >= set(whole.feature_names)
            and row_keys(table, self.features) == row_keys(whole, self.features)
            and self._labels(table) == self._labels(whole)
            and grouping(table) == grouping(whole)
        )


def as_file(table: Table, filename: str) -> tuple[Source, ImportOptions]:
    """With the options that read it back as it is."""
    options = ImportOptions(
        **_AS_WRITTEN,
        quantity=table.axis.quantity if table.axis else None,
        axis=AxisTitle.like(table.axis) if table.axis else None,
        sample_column=table.sample_column or False,
        group_replicates=False,
        roles={name: table.role(name) for name in table.column_names},
        fill_down=[],
        merge_similar=[],
    )
    return Source(filename, "".join(csv_chunks(table)).encode()), options


def request_on(
    table: Table, trained: Table, request: AnalysisRequest, features: list[str], new: set[bytes]
) -> AnalysisRequest:
    """The request's rows are `trained`'s. They are found again in `table`, and `new` join them."""
    keys, places = row_keys(table, features), dict[bytes, list[int]]()
    for row, key in enumerate(keys):
        places.setdefault(key, []).append(row)
    moved = {
        row: places[key].pop(0)
        for row, key in enumerate(row_keys(trained, features))
        if places.get(key)
    }

    def follow(rows: list[int]) -> list[int]:
        return [moved[row] for row in rows if row in moved]

    request = request.model_copy(deep=True)
    if request.rows is not None:
        joining = (row for row, key in enumerate(keys) if key in new)
        request.rows = sorted({*follow(request.rows), *joining})
    request.exclusions = [
        each.model_copy(update={"row": moved[each.row]})
        for each in request.exclusions
        if each.row in moved
    ]
    if not moved:
        request.holdout = None
    if request.holdout:
        request.holdout.rows = follow(request.holdout.rows)
    return request


def reading_as_before(make: Callable[[], Packed], intake: bytes, reads: str) -> Packed:
    """A model of a plain table, which still takes the plates or files that its rows came from."""
    packed, earlier = make(), INTAKES.load(intake)
    file = load_file(packed.content)
    own = file.intake
    if not set(own.features) <= set(earlier.features):
        return packed
    spectra = earlier.spectra if own.features == earlier.features else own.spectra
    colours = earlier.colours and replace(earlier.colours, needed=earlier.colours.features)
    kept = replace(
        earlier, features=own.features, needed=own.needed, spectra=spectra, colours=colours
    )
    return pack(replace(file, intake=kept, card=file.card.model_copy(update={"reads": reads})))
