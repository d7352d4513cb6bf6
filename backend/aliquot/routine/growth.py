"""The errand that adds a log's samples to a table. It stores nothing itself."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError, listing
from aliquot.experiments.computation import NewRevision, record_of, stored_draft
from aliquot.experiments.drafts import Draft
from aliquot.jobs.computation import Listed, Shelf
from aliquot.portable.growing import Growth, Referenced, as_file, only_rows, request_on, row_keys
from aliquot.released.computation import model_intake, stored_model
from aliquot.routine.computation import gather
from aliquot.tables.options import FolderOptions
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table


@dataclass(frozen=True)
class Grown:
    revision: NewRevision | None
    """None if the table has all the samples."""
    is_new_experiment: bool
    n_added: int
    n_present: int
    remarks: list[str]
    request: AnalysisRequest


@dataclass(frozen=True)
class Growing:
    model_id: str
    log: Listed
    versions: list[int]
    request: AnalysisRequest
    is_quantity: bool
    classes: list[str] | None
    is_transferred: bool
    revision_id: str | None
    """Of the experiment that should take the rows, if there is one."""
    filename: str
    otherwise: str
    """Is said if no such experiment takes them."""
    may_create: bool

    def __call__(self, shelf: Shelf) -> Grown:
        needed = model_intake(self.model_id, shelf).needed
        found = gather(self.log, self.versions, needed, self.is_quantity, shelf)
        samples, remarks = found.samples, []
        if found.unfit:
            remarks.append(f"Left out, as empty or lacking features: {listing(found.unfit)}.")
        if found.n_older:
            remarks.append(f"Only the latest were taken: {found.n_older:,} more are too many.")
        if not samples:
            none = "No sample in the log has a reference value to add."
            raise InputError(" ".join([none, *remarks]))
        trained = load_table(shelf.read(stored_model(self.model_id, "training_table")))
        if self.is_transferred:  # Raw rows of two instruments would teach a model their difference.
            trained = only_rows(trained, [])

        if appended := self._append(needed, samples, shelf):
            growth, table, revision = appended
        elif self.may_create:
            remarks.append(self.otherwise)
            growth, table, revision = self._create(self._growth(trained, needed, samples), shelf)
        else:
            raise InputError(self.otherwise)
        new = {key for each in samples for key in row_keys(each.table, needed, each.rows)}
        return Grown(
            revision,
            is_new_experiment=not appended,
            n_added=len(growth.added),
            n_present=len(growth.present) + len(growth.differing),
            remarks=remarks + self._remarks(growth),
            request=request_on(table, trained, self.request, needed, new),
        )

    def _remarks(self, growth: Growth) -> list[str]:
        references = dict.fromkeys(each.reference for each in growth.added)
        named: dict[str, Sequence[object]] = {
            "Unlike the training samples, so look at them first": [
                each.name for each in growth.added if each.is_outside
            ],
            "New classes, unless they are mistyped": [
                each for each in references if self.classes and each not in self.classes
            ],
            "In the table already with another value, which stays": [
                *dict.fromkeys(each.name for each in growth.differing)
            ],
        }
        return [f"{remark}: {listing(names)}." for remark, names in named.items() if names]

    def _growth(self, base: Table, needed: list[str], samples: list[Referenced]) -> Growth:
        growth = Growth(base, self.request, needed, self.is_quantity)
        growth.take(samples)
        return growth

    def _append(
        self, needed: list[str], samples: list[Referenced], shelf: Shelf
    ) -> tuple[Growth, Table, NewRevision | None] | None:
        """None if the rows would not arrive as they are meant."""
        if self.revision_id is None:
            return None
        base = shelf.table(self.revision_id)
        if self.request.label_column not in base.column_names:
            return None
        growth = self._growth(base, needed, samples)
        if not growth.added:
            return growth, base, None
        if base.plates:
            return None
        with suppress(InputError):
            draft = self._with_rows(stored_draft(record_of(self.revision_id, shelf), shelf), growth)
            if not draft.reading.errors and growth.arrived_in(draft.reading.table):
                return growth, draft.reading.table, NewRevision.of(draft, self.revision_id, shelf)
        return None

    def _with_rows(self, stored: Draft, growth: Growth) -> Draft:
        built = [*stored.reading.generated, *(each.name for each in stored.options.derived)]
        source, options = as_file(growth.new_rows(without=built), self.filename)
        own = FolderOptions(**options.model_dump(include=set(FolderOptions.model_fields)))
        own.quantity = growth.base.axis.quantity if growth.base.axis else None
        return stored.with_appended([source], own, growth.base.feature_names)

    def _create(self, growth: Growth, shelf: Shelf) -> tuple[Growth, Table, NewRevision]:
        if not growth.added:
            raise InputError("This version was trained on all the samples that have references.")
        source, options = as_file(growth.whole(), "Training table.csv")
        draft = Draft.of_upload([source], options)
        return growth, draft.reading.table, NewRevision.of(draft, None, shelf)
