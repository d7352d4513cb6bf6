"""The kinds of work that jobs do."""

from aliquot.analyses.models import Analysis
from aliquot.jobs.models import Work

KINDS: dict[str, type[Work]] = {model.kind: model for model in (Analysis,)}
