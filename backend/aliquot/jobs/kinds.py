"""The kinds of work that jobs do."""

from aliquot.analyses.models import Analysis
from aliquot.diagnostics.models import Diagnosis
from aliquot.jobs.models import Work
from aliquot.predictions.models import PredictionRun

KINDS: dict[str, type[Work]] = {model.kind: model for model in (Analysis, Diagnosis, PredictionRun)}
