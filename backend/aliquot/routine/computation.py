"""Errands that go through a whole log: matching references, and gathering training rows."""

from dataclasses import dataclass
from types import SimpleNamespace

from aliquot.errors import InputError
from aliquot.experiments.sent import SentFile
from aliquot.jobs.computation import Listed, Shelf, Stored, listed_rows
from aliquot.portable.card import ModelCard
from aliquot.portable.growing import Referenced, only_rows
from aliquot.portable.monitoring.references import Reference, read_references
from aliquot.routine.schemas import MatchedReferences, Repeated
from aliquot.tables.output.codec import load_table

_SHARED = "version", "prediction_id", "sample", "analyte", "reference_value", "reference_label"
FOR_MATCHING = *_SHARED, "id", "digest"
FOR_TRAINING = *_SHARED, "rows", "file", "created_at", "distance"
MOST_CHANGES = 100_000
MOST_NAMED = 1_000
MOST_NEW_CELLS = 2_000_000
MOST_NEW_ROWS = 50_000
"""These bound what comes back to the server's process, and what a table grows by at once."""


def _reference(line: SimpleNamespace) -> Reference | None:
    found: Reference | None = line.reference_value
    return line.reference_label if found is None else found


@dataclass(frozen=True)
class Matching:
    log: Listed
    versions: list[int]
    prediction_id: str | None
    card: ModelCard
    unit: str | None
    file: SentFile
    column: str | None
    repeated: Repeated

    def __call__(self, shelf: Shelf) -> tuple[MatchedReferences, dict[str, Reference | None]]:
        """With the values that change, by line."""
        lines: dict[tuple[str, str | None], list[tuple[str, str, Reference | None]]] = {}
        for row in listed_rows(shelf, self.log):
            if row.version in self.versions and self.prediction_id in (None, row.prediction_id):
                line = row.id, row.digest, _reference(row)
                lines.setdefault((row.sample, row.analyte), []).append(line)
        if not lines:
            raise InputError("The log has no samples yet. Predict them first.")
        samples, classes = dict.fromkeys(name for name, _ in lines), self.card.classes or []
        source = self.file.source(shelf)
        file = read_references(source, self.card, self.unit, samples, self.column)
        said = MatchedReferences(column=file.column, unmatched=file.unmatched)
        values: dict[str, Reference | None] = {}
        for key, own in lines.items():
            if key not in file.values:
                continue
            value, *others = file.values[key]
            if others or value is None:
                (said.conflicting if others else said.unreadable).append(key[0])
                continue
            # The same readings, sent twice or to two versions, are one measurement.
            chosen = [each for each in own if self.repeated == "all" or each[1] == own[-1][1]]
            if self.repeated == "skip" and len(chosen) < len(own):
                said.repeated.append(key[0])
                continue
            former = {before for _, _, before in chosen}
            said.n_unchanged += former == {value}
            said.n_corrected += bool(former - {value, None})
            said.n_added += None in former and former <= {value, None}
            values |= {line_id: value for line_id, _, before in chosen if before != value}
            if isinstance(value, str) and value not in classes:
                said.new_classes.append(value)
        if len(values) > MOST_CHANGES:
            raise InputError(f"A file may set {MOST_CHANGES:,} references. Split it.", "file")
        for names in (v for _, v in said if isinstance(v, list)):
            names[:] = list(dict.fromkeys(names))[:MOST_NAMED]
        return said, values


@dataclass
class Gathered:
    samples: list[Referenced]
    """Oldest first."""
    unfit: list[str]
    n_older: int
    """Left out, as there are too many."""


def gather(
    log: Listed, versions: list[int], needed: list[str], is_quantity: bool, shelf: Shelf
) -> Gathered:
    """The latest samples that have references, with their rows and no others."""
    lines = [
        each
        for each in listed_rows(shelf, log)
        if each.version in versions and isinstance(_reference(each), float) == is_quantity
    ]
    by_prediction: dict[str, list[int]] = {}
    for place, line in reversed(list(enumerate(lines))):
        by_prediction.setdefault(line.prediction_id, []).append(place)
    found: dict[int, Referenced] = {}
    unfit, n_cells, n_rows = list[str](), 0, 0
    for prediction_id, places in by_prediction.items():
        if n_cells > MOST_NEW_CELLS or n_rows > MOST_NEW_ROWS:
            break
        table = load_table(shelf.read(Stored("predictions", prediction_id, "content")))
        is_fit, rows = set(needed) <= set(table.feature_names), list[int]()
        spans: dict[int, list[int]] = {}
        for place in places:
            own = list(map(int, lines[place].rows.split()))
            if not (own and is_fit):
                unfit.append(lines[place].sample)
            elif n_cells <= MOST_NEW_CELLS and n_rows <= MOST_NEW_ROWS:
                spans[place] = list(range(len(rows), len(rows) + len(own)))
                rows += own
                n_rows += len(own)
                n_cells += len(own) * len(table.column_names)
        table = only_rows(table, rows)
        for place, span in spans.items():
            line, reference = lines[place], _reference(lines[place])
            assert reference is not None
            found[place] = Referenced(
                name=line.sample,
                analyte=line.analyte,
                reference=reference,
                file=line.file,
                batch=f"{line.created_at:%Y-%m-%d %H:%M:%S}",
                table=table,
                rows=span,
                is_outside=(line.distance or 0) > 1,
            )
    n_older = len(lines) - len(found) - len(unfit)
    return Gathered([found[place] for place in sorted(found)], unfit[:MOST_NAMED], n_older)
