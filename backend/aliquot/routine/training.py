"""Adding a log's samples, with their references, to the table for the next version."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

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
from aliquot.experiments.revisions import revision_table
from aliquot.portable.routine.growing import Growth, Referenced, as_file, request_on, row_keys
from aliquot.predictions.models import PredictionRun
from aliquot.released.logbook import IN_ORDER_OF_TIME, LogEntry, TrainingTable
from aliquot.released.models import ReleasedModel
from aliquot.released.service import intake_of
from aliquot.routine.schemas import GrownTable
from aliquot.tables.options import FolderOptions, Grouping
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table

_FOUND = "holdout", "analyte_column", "label_column"
_GONE = "The model's experiment has been deleted"
_TRANSFERRED = "The model's experiment is of the first instrument"
_UNFIT = "The model's experiment is read from files that these rows cannot follow"


def add_to_training(session: Session, user: User | None, model: ReleasedModel) -> GrownTable:
    """To the model's experiment if that can take them, or else to a new one with its rows."""
    if model.training_table is None:
        raise InputError(
            "This version did not come from an analysis on this server, so there is no training "
            "table to add to. Open the version that did, or download the log."
        )
    samples, unfit = _referenced(session, model)
    remarks = [f"Left out, as empty or lacking features: {listing(unfit)}."] * bool(unfit)
    if not samples:
        raise InputError(" ".join(["No sample in the log has a reference value to add.", *remarks]))
    analysis = session.get(Analysis, model.analysis_id) if model.analysis_id else None
    task = _Task(session, user, model, samples, _request(model, analysis))
    trained = load_table(model.training_table)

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
        why = _UNFIT if experiment else _TRANSFERRED if model.card.get("transfer") else _GONE
        remarks.append(f"{why}, so a new one holds its training rows and these samples.")
        experiment, growth = task.create(trained)
    if odd := [each.name for each in growth.added if each.is_outside]:
        remarks.append(f"Unlike the training samples, so look at them first: {listing(odd)}.")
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
        return resolved
    kept: dict[str, object] = {name: getattr(resolved, name) for name in _FOUND}
    if isinstance(resolved.group_replicates, Grouping):
        kept["group_replicates"] = resolved.group_replicates
    return AnalysisRequest.model_validate(analysis.submitted).model_copy(update=kept)


def _referenced(session: Session, model: ReleasedModel) -> tuple[list[Referenced], list[str]]:
    """Those of every version that suit this one, and the names of those that do not."""

    @cache
    def table_of(prediction_id: str) -> Table:
        content = select(PredictionRun.content).filter_by(id=prediction_id)
        return load_table(session.scalars(content).one())

    query = select(LogEntry).filter_by(series_id=model.series_id)
    query = query.where(LogEntry.referenced_at.is_not(None)).order_by(*IN_ORDER_OF_TIME)
    needed, is_quantity = set(intake_of(session, model.id).needed), _is_quantity(model)
    samples, unfit = [], []
    for entry in session.scalars(query).all():
        table, reference = table_of(entry.prediction_id), entry.reference
        if reference is None or isinstance(reference, float) != is_quantity:
            continue
        if entry.rows and needed.issubset(table.feature_names):
            rows, batch = (
                list(map(int, entry.rows.split())),
                f"{entry.created_at:%Y-%m-%d %H:%M:%S}",
            )
            samples.append(
                Referenced(
                    entry.sample,
                    entry.analyte,
                    reference,
                    entry.file,
                    batch,
                    table,
                    rows,
                    (entry.distance or 0) > 1,
                )
            )
        else:
            unfit.append(entry.sample)
    return samples, unfit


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
