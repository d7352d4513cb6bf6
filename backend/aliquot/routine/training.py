"""Adding a log's samples, with their references, to the table for the next version."""

from bisect import bisect
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fastapi import HTTPException
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import now
from aliquot.errors import InputError, listing
from aliquot.experiments import service as experiments
from aliquot.experiments.access import can_edit
from aliquot.experiments.drafts import Draft
from aliquot.experiments.models import Experiment
from aliquot.jobs.errands import Errands
from aliquot.portable.growing import (
    Growth,
    Referenced,
    as_file,
    only_rows,
    request_on,
    row_keys,
)
from aliquot.released.logbook import TrainingTable, lines_of
from aliquot.released.models import ReleasedModel
from aliquot.released.service import intake_of
from aliquot.revisions import revision_table
from aliquot.routine.computation import FOR_TRAINING, gather
from aliquot.routine.schemas import GrownTable
from aliquot.tables.options import FolderOptions, Grouping
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table

_FOUND = "holdout", "analyte_column", "label_column"
_GONE = "The model's experiment has been deleted"
_TRANSFERRED = (
    "The model's training rows are from the first instrument, so a new experiment holds only these "
    "samples. Keep to the transferred model until there are enough of them."
)
_UNFIT = "The model's experiment is read from files that these rows cannot follow"


def add_to_training(session: Session, user: User | None, model: ReleasedModel) -> GrownTable:
    """To the model's experiment if that can take them, or else to a new one with its rows."""
    if model.training_table is None:
        raise InputError(
            "This version did not come from an analysis on this server, so there is no training "
            "table to add to. Open the version that did, or download the log."
        )
    log = lines_of(model.series_id, *FOR_TRAINING, having=("referenced_at",))
    wanted = _of_same_instrument(model), intake_of(session, model.id).needed, _is_quantity(model)
    found = Errands.of(session).call(partial(gather, log, *wanted), "long")
    samples, remarks = found.samples, []
    if found.unfit:
        remarks.append(f"Left out, as empty or lacking features: {listing(found.unfit)}.")
    if found.n_older:
        remarks.append(f"Only the latest were taken: {found.n_older:,} more are too many.")
    if not samples:
        raise InputError(" ".join(["No sample in the log has a reference value to add.", *remarks]))
    analysis = session.get(Analysis, model.analysis_id) if model.analysis_id else None
    task = _Task(session, user, model, samples, _request(model, analysis))
    trained, is_transferred = load_table(model.training_table), bool(model.card.get("transfer"))
    if is_transferred:  # Raw rows of two instruments would teach a model their difference.
        trained = only_rows(trained, [])

    made = session.scalar(select(TrainingTable.experiment_id).filter_by(model_id=model.id))
    experiment_id = made or (analysis and analysis.experiment_id)
    experiment = session.get(Experiment, experiment_id) if experiment_id else None
    growth = task.append(experiment) if experiment and can_edit(user, experiment) else None
    if experiment is None or growth is None:
        if experiment and made:
            raise InputError(
                f"“{experiment.name}” has been changed so that it cannot take these rows. Undo "
                "that or delete it, and try again."
            )
        why = _UNFIT if experiment else _GONE
        both = f"{why}, so a new one holds its training rows and these samples."
        remarks.append(_TRANSFERRED if is_transferred else both)
        experiment, growth = task.create(trained)
    if odd := [each.name for each in growth.added if each.is_outside]:
        remarks.append(f"Unlike the training samples, so look at them first: {listing(odd)}.")
    classes = model.card["classes"]
    if unknown := [e.reference for e in growth.added if classes and e.reference not in classes]:
        remarks.append(f"New classes, unless they are mistyped: {listing(dict.fromkeys(unknown))}.")
    if growth.differing:
        names = listing(dict.fromkeys(each.name for each in growth.differing))
        remarks.append(f"In the table already with another value, which stays: {names}.")
    table, features = revision_table(session, experiment.revision.id), growth.features
    new = {key for each in samples for key in row_keys(each.table, features, each.rows)}
    return GrownTable(
        experiment_id=experiment.id,
        revision_id=experiment.revision.id,
        experiment_name=experiment.name,
        n_added=len(growth.added),
        n_present=len(growth.present) + len(growth.differing),
        remarks=remarks,
        request=request_on(table, trained, task.request, features, new),
    )


def _request(model: ReleasedModel, analysis: Analysis | None) -> AnalysisRequest:
    """What was chosen, with the replicates and the hold-out that were found."""
    resolved = AnalysisRequest.model_validate(model.training_request)
    if analysis is None:
        return resolved.model_copy(update={"cv_folds": None})  # They suited the rows of then.
    kept: dict[str, object] = {name: getattr(resolved, name) for name in _FOUND}
    if isinstance(resolved.group_replicates, Grouping):
        kept["group_replicates"] = resolved.group_replicates
    return AnalysisRequest.model_validate(analysis.submitted).model_copy(update=kept)


def _of_same_instrument(model: ReleasedModel) -> list[int]:
    """A transfer begins another instrument's versions, also if it was stored under this name."""
    versions = {each.version: bool(each.card.get("transfer")) for each in model.series.versions}
    starts = [version for version, is_transferred in versions.items() if is_transferred]
    own = bisect(sorted(starts), model.version)
    return [version for version in versions if bisect(sorted(starts), version) == own]


def _is_quantity(model: ReleasedModel) -> bool:
    return bool(model.card["task"] == "regression")


@dataclass(frozen=True)
class _Task:
    session: Session
    user: User | None
    model: ReleasedModel
    samples: list[Referenced]
    request: AnalysisRequest

    def _growth(self, base: Table) -> Growth:
        needed = intake_of(self.session, self.model.id).needed
        growth = Growth(base, self.request, needed, _is_quantity(self.model))
        growth.take(self.samples)
        return growth

    def append(self, experiment: Experiment) -> Growth | None:
        """None if the rows would not arrive as they are meant. Nothing is changed then."""
        base = revision_table(self.session, experiment.revision.id)
        if self.request.label_column not in base.column_names:
            return None
        growth = self._growth(base)
        if not growth.added:
            return growth
        if base.plates:
            return None
        with suppress(InputError):
            draft = self._with_rows(experiment, growth)
            if not draft.reading.errors and growth.arrived_in(draft.reading.table):
                experiments.revise(self.session, experiment, draft)
                return growth
        return None

    def _with_rows(self, experiment: Experiment, growth: Growth) -> Draft:
        stored = Draft.of_revision(self.session, experiment.revision)
        built = [*stored.reading.generated, *(each.name for each in stored.options.derived)]
        name = f"From the log, {now():%Y-%m-%d}.csv"
        source, options = as_file(growth.new_rows(without=built), name)
        own = FolderOptions(**options.model_dump(include=set(FolderOptions.model_fields)))
        own.quantity = growth.base.axis.quantity if growth.base.axis else None
        return stored.with_appended([source], own, growth.base.feature_names)

    def create(self, trained: Table) -> tuple[Experiment, Growth]:
        session, model, growth = self.session, self.model, self._growth(trained)
        if not growth.added:
            raise InputError("This version was trained on all the samples that have references.")
        name = f"{model.name[:170]}: training table"
        source, options = as_file(growth.whole(), "Training table.csv")
        experiment = experiments.create(
            session, self.user, name, Draft.of_upload([source], options)
        )
        link = TrainingTable(
            experiment_id=experiment.id,
            model_id=model.id,
            intake=model.intake,
            reads=model.card["reads"],
        )
        session.add(link)
        try:
            session.commit()
        except IntegrityError:
            session.rollback()
            experiments.remove(session, experiment)
            raise HTTPException(409, "They are being added already. Try again.") from None
        return experiment, growth
