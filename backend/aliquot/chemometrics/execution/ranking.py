"""The candidates of the search on all rows, best first."""

import numpy as np

from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.arrays import finite_or_none
from aliquot.chemometrics.methods.base import Relative
from aliquot.chemometrics.schemas.search import SearchCandidate, SearchResult
from aliquot.chemometrics.validation.fitted import as_params
from aliquot.chemometrics.validation.study import Study
from aliquot.chemometrics.validation.tuning import Tuning


def _variance(study: Study) -> float:
    stack = FoldStack(Pool(study.material.processed.values[None]), study.scaling)
    return float(stack.total_variance[0])


def rank_candidates(study: Study, tuning: Tuning) -> SearchResult:
    """How they did in the folds is added once those are done."""
    candidates, y = [], study.data.y
    for index in tuning.ranking():
        arm, candidate = study.arm_of(index)
        is_relative = any(isinstance(value, Relative) for value in candidate.settings.values())
        merit = tuning.merits[0, 0, index]
        candidates.append(
            SearchCandidate(
                method=arm.method.name,
                preprocessing=arm.study.request.preprocessing,
                scaling=arm.study.scaling,
                params=as_params(candidate, _variance(arm.study) if is_relative else 1, y),
                recipe=arm.recipe,
                score=finite_or_none(merit if study.data.classes else np.sqrt(-merit)),
                n_wins=0,
            )
        )
        study.release(arm)
    return SearchResult(
        metric="balanced_accuracy" if study.data.classes else "rmse",
        candidates=candidates,
        recipes=list(dict.fromkeys(arm.recipe for arm in study.arms)),
        methods=list(dict.fromkeys(arm.method.name for arm in study.arms)),
        n_settings=len(study.candidates),
    )
