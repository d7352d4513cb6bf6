"""The final model: tuned and fitted on all development rows, then described."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aliquot.chemometrics.arrays import Floats, finite_or_none
from aliquot.chemometrics.data.splitting import all_rows
from aliquot.chemometrics.execution.projection import score_plot
from aliquot.chemometrics.execution.ranking import rank_candidates
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.planning.selecting import dependence
from aliquot.chemometrics.planning.variants import curve_studies
from aliquot.chemometrics.schemas.result import FinalModel, Findings, ScorePlot, TuningPoint
from aliquot.chemometrics.schemas.search import SearchResult
from aliquot.chemometrics.validation.fitted import Fitted, as_params
from aliquot.chemometrics.validation.pipeline import choose_on_all_rows
from aliquot.chemometrics.validation.predictor import PREDICTORS
from aliquot.chemometrics.validation.study import Study
from aliquot.chemometrics.validation.tuning import tune
from aliquot.schema import Schema


class FinalReport(Schema):
    model: FinalModel
    score_plot: ScorePlot | None
    findings: Findings | None
    selected: list[int]
    """Among the processed features, best first."""
    curve_ranking: list[int]
    """Likewise, as the feature curve's selector orders them on all rows."""
    dependence: str | None = None
    """Why its coefficients are not unique, which the check cannot know of a tuned number."""
    search: SearchResult | None = None


def fit_final_model(method: Method, study: Study) -> dict[str, NDArray[Any]]:
    data, index, merits, search = study.data, 0, np.empty(0), None
    if study.is_tuned or study.arms:
        tuning = tune(method, study, [all_rows(len(data))], data.y[None], data.y)
        index, merits = tuning.chosen[0, 0], tuning.merits[0, 0]
    candidate = study.candidates[index]
    if study.arms:
        search, (arm, candidate) = rank_candidates(study, tuning), study.arm_of(index)
        method, study = arm.method, arm.study
        merits = merits[index - study.candidates.index(candidate) :]
    fitted = Fitted(method, study, candidate)
    training = fitted.queries()
    report = FinalReport(
        model=_describe(fitted, merits),
        score_plot=score_plot(fitted.axes, training.scaled[0], data),
        findings=fitted.model.findings(data) if method.task == "exploration" else None,
        selected=[] if fitted.ranking is None else fitted.ranking.tolist(),
        curve_ranking=_curve_ranking(method, study),
        dependence=dependence(method, study, fitted),
        search=search,
    )
    arrays: dict[str, NDArray[Any]] = {
        "report": np.frombuffer(report.model_dump_json().encode(), dtype=np.uint8),
        "candidate": np.array(index),
        "predictor": np.frombuffer(PREDICTORS.dump(fitted.save()), dtype=np.uint8),
    }
    if report.findings is None:
        arrays["predicted"], arrays["scores"] = fitted.predict(training)
    if study.holdout is not None:
        held_out = fitted.predict(fitted.queries(study.holdout.signals))
        arrays["holdout_predicted"], arrays["holdout_scores"] = held_out
    return arrays


def _curve_ranking(method: Method, study: Study) -> list[int]:
    selecting = [each for each in study.once(curve_studies, method).values() if each.selector]
    if not selecting:
        return []
    (chosen,) = choose_on_all_rows(selecting[-1]).values()
    return list(chosen.ranking.tolist())


def _describe(fitted: Fitted, merits: Floats) -> FinalModel:
    study, stack, description = fitted.study, fitted.stack, fitted.description
    processed, columns = fitted.processed, fitted.columns
    scores = merits if study.data.classes else np.sqrt(-merits)
    model = FinalModel(
        params=fitted.params,
        n_features=len(columns),
        tuning=[
            TuningPoint(
                params=as_params(candidate, stack.total_variance[0], study.data.y),
                score=finite_or_none(score),
            )
            for candidate, score in zip(study.candidates, scores, strict=False)
        ],
        r2x=description.r2x,
        r2y=description.r2y,
        s_plot=description.s_plot,
        features=[processed.names[index] for index in columns],
        positions=None if processed.positions is None else processed.positions[columns].tolist(),
        vip=None if description.vip is None else description.vip.tolist(),
        importances=None if description.importances is None else description.importances.tolist(),
    )
    weights, intercept = description.coefficients, description.intercept
    # A class that only the hold-out set contains has no coefficients.
    is_complete = intercept is not None and np.isfinite(intercept).sum() == study.shape.n_responses
    if weights is not None and is_complete:
        model.coefficients = (weights / stack.scale[0]).tolist()
        model.intercept = (intercept - weights @ (stack.mean[0] / stack.scale[0])).tolist()
    return model
