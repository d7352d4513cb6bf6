"""Adding a log's samples, with their references, to the table for the next version."""

from bisect import bisect
from contextlib import closing

from fastapi import HTTPException
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.db import now
from aliquot.errors import InputError
from aliquot.experiments import service as experiments
from aliquot.experiments.access import can_edit
from aliquot.experiments.computation import NewRevision
from aliquot.experiments.models import Experiment
from aliquot.jobs.errands import Errands
from aliquot.jobs.spool import Spool
from aliquot.released.logbook import TrainingTable, lines_of
from aliquot.released.models import ReleasedModel
from aliquot.routine.computation import FOR_TRAINING
from aliquot.routine.growth import Growing
from aliquot.routine.schemas import GrownTable
from aliquot.tables.options import Grouping

_FOUND = "holdout", "analyte_column", "label_column"
_GONE = "The model's experiment has been deleted"
_TRANSFERRED = (
    "The model's training rows are from the first instrument, so a new experiment holds only these "
    "samples. Keep to the transferred model until there are enough of them."
)
_UNFIT = "The model's experiment is read from files that these rows cannot follow"


def add_to_training(session: Session, user: User | None, model: ReleasedModel) -> GrownTable:
    """To the model's experiment if that can take them, or else to a new one with its rows."""
    if model.training_request is None:
        raise InputError(
            "This version did not come from an analysis on this server, so there is no training "
            "table to add to. Open the version that did, or download the log."
        )
    analysis = session.get(Analysis, model.analysis_id) if model.analysis_id else None
    made = session.scalar(select(TrainingTable.experiment_id).filter_by(model_id=model.id))
    experiment_id = made or (analysis and analysis.experiment_id)
    experiment = session.get(Experiment, experiment_id) if experiment_id else None
    is_transferred, why = bool(model.card.get("transfer")), _UNFIT if experiment else _GONE
    otherwise = f"{why}, so a new one holds its training rows and these samples."
    if experiment and made:
        otherwise = (
            f"“{experiment.name}” has been changed so that it cannot take these rows. Undo "
            "that or delete it, and try again."
        )
    elif is_transferred:
        otherwise = _TRANSFERRED
    task = Growing(
        model_id=model.id,
        log=lines_of(model.series_id, *FOR_TRAINING, having=("referenced_at",)),
        versions=_of_same_instrument(model),
        request=_request(model, analysis),
        is_quantity=model.card["task"] == "regression",
        classes=model.card["classes"],
        is_transferred=is_transferred,
        revision_id=experiment.revision.id if experiment and can_edit(user, experiment) else None,
        filename=f"From the log, {now():%Y-%m-%d}.csv",
        otherwise=otherwise,
        may_create=not (experiment and made),
    )
    with closing(Spool()) as spool:
        grown = Errands.of(session).call(task, "long", spool)
        if grown.revision and grown.is_new_experiment:
            experiment = _create(session, user, model, grown.revision)
        elif grown.revision and experiment:
            experiments.store_next(session, experiment, grown.revision)
    assert experiment is not None
    return GrownTable(
        experiment_id=experiment.id,
        revision_id=experiment.revision.id,
        experiment_name=experiment.name,
        n_added=grown.n_added,
        n_present=grown.n_present,
        remarks=grown.remarks,
        request=grown.request,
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


def _create(
    session: Session, user: User | None, model: ReleasedModel, made: NewRevision
) -> Experiment:
    experiment = experiments.store_first(session, user, f"{model.name[:170]}: training table", made)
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
    return experiment
