"""Tells an open page which of the things that it holds have been deleted or made private."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select, union_all

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.models import Analysis
from aliquot.comparisons.models import Comparison
from aliquot.experiments.access import visible_to
from aliquot.experiments.models import Experiment
from aliquot.predictions.models import PredictionRun
from aliquot.released.access import owned_by, usable_by
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.schema import Schema
from aliquot.web.dependencies import DbSession

router = APIRouter(tags=["accounts"])

_IN_EXPERIMENTS = (
    select(Experiment.id),
    select(Analysis.id).join(Experiment),
    select(Comparison.id).join(Experiment),
    select(PredictionRun.id).join(Analysis).join(Experiment),
)


class Ids(Schema):
    ids: list[Annotated[str, Field(pattern="^[0-9a-f]{16}$")]] = Field(max_length=5000)
    """Of experiments, analyses, comparisons, models and predictions."""


@router.post("/visible")
def keep_visible(held: Ids, session: DbSession, user: CurrentUser) -> Ids:
    """Those of the ids that you may read. Changes nothing."""
    sender = PredictionRun.user_id == (user.id if user else None)
    readable = [
        *(query.where(visible_to(user)) for query in _IN_EXPERIMENTS),
        select(ReleasedModel.id).join(ModelSeries).where(usable_by(user)),
        select(PredictionRun.id)
        .join(ReleasedModel, PredictionRun.model)
        .join(ModelSeries)
        .where(usable_by(user), owned_by(user) | sender),
    ]
    queries = (query.where(query.selected_columns.id.in_(held.ids)) for query in readable)
    return Ids(ids=list(session.scalars(union_all(*queries))))
