"""Each view names its columns, so that no secret or blob is shown by default."""

from typing import Any

from sqlalchemy import ColumnElement, Select
from sqlalchemy.orm import undefer
from starlette.requests import Request

from aliquot.accounts.models import User
from aliquot.admin.listing import ReadOnly, indented
from aliquot.analyses.models import Analysis
from aliquot.comparisons.models import Comparison
from aliquot.experiments.models import Experiment
from aliquot.jobs.models import KINDS, Job
from aliquot.predictions.models import PredictionRun
from aliquot.released.models import ModelSeries, ReleasedModel
from aliquot.searching import holds


class Experiments(ReadOnly, model=Experiment):
    column_list = ("id", "name", "owner.name", "shared", "revision_number", "created_at")
    column_details_list = (*column_list, "owner_id", "credit")
    column_labels = {"owner.name": "owner"}
    column_searchable_list = ("id", "name", "owner_id")
    column_sortable_list = ("name", "created_at")


class Analyses(ReadOnly, model=Analysis):
    name_plural = "Analyses"
    column_list = ("id", "name", "method", "status", "n_parts", "experiment_id", "created_at")
    column_details_list = (
        *column_list,
        *("user_id", "revision_id", "progress", "started_at", "finished_at"),
        *("error", "summary", "request_start"),
    )
    column_labels = {"request_start": "request"}
    column_formatters_detail = {"request_start": lambda row, name: indented(getattr(row, name))}
    column_searchable_list = ("id", "name", "method", "status", "experiment_id", "user_id")
    column_sortable_list = ("name", "method", "status", "created_at")

    def details_query(self, request: Request) -> Select[Any]:
        return super().details_query(request).options(undefer(Analysis.request_start))


class Comparisons(ReadOnly, model=Comparison):
    column_list = ("id", "name", "experiment_id", "created_at")
    column_details_list = (*column_list, "revision_id")
    column_searchable_list = ("id", "name", "experiment_id")
    column_sortable_list = ("name", "created_at")


class Models(ReadOnly, model=ReleasedModel):
    name, name_plural = "Model", "Models"
    column_list = ("id", "series.name", "version", "series.owner.name", "size", "created_at")
    column_details_list = (*column_list, "series.shared", "analysis_id", "training_rows")
    column_labels = {"series.name": "name", "series.owner.name": "owner", "series.shared": "shared"}
    column_searchable_list = ("id", "analysis_id")
    column_sortable_list = ("size", "created_at")

    def matching(self, term: str) -> ColumnElement[bool]:
        is_named = ReleasedModel.series.has(holds(ModelSeries.name, term))
        return super().matching(term) | is_named


class Predictions(ReadOnly, model=PredictionRun):
    name, name_plural = "Prediction", "Predictions"
    column_list = ("id", "name", "status", "n_samples", "analysis_id", "model_id", "created_at")
    column_details_list = (*column_list, "user_id", "n_rows", "finished_at", "error", "summary")
    column_searchable_list = ("id", "name", "status", "analysis_id", "model_id", "user_id")
    column_sortable_list = ("name", "status", "created_at")


class Jobs(ReadOnly, model=Job):
    column_list = ("id", "kind", "owner_id", "part", "status", "attempt", "worker", "created_at")
    column_details_list = (
        *column_list,
        *("experiment_id", "analysis_id", "model_id", "progress", "n_lost", "due_at", "traceback"),
    )
    column_searchable_list = ("id", "experiment_id", "analysis_id", "owner_id", "status", "worker")
    column_labels = {"owner_id": "work"}
    column_sortable_list = ("part", "status", "attempt", "created_at")

    def details_query(self, request: Request) -> Select[Any]:
        return super().details_query(request).options(undefer(Job.traceback))

    def named_table(self, row: Any, name: str) -> str | None:
        is_work = name == "owner_id"
        return KINDS[row.kind].__tablename__ if is_work else super().named_table(row, name)


class Users(ReadOnly, model=User):
    column_list = ("id", "name", "is_admin", "is_active", "created_at")
    column_details_list = column_list
    column_searchable_list = ("id", "name")
    column_sortable_list = ("name", "created_at")
