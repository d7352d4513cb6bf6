"""New samples in, verdicts and an external test out."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np

from aliquot.chemometrics.model.prediction import sentences
from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.prediction.calibration import calibrate
from aliquot.chemometrics.model.prediction.domain import Domain
from aliquot.chemometrics.model.prediction.external import external_test, mark_untested, untested
from aliquot.chemometrics.model.prediction.judge import Judge
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.tables.table import Table

_DOMAINS: WeakKeyDictionary[StoredModel, dict[bool, Domain]] = WeakKeyDictionary()


def predict(
    model: StoredModel, table: Table, progress: Callable[[float], None] = lambda share: None
) -> PredictionResult:
    """`table` has the features that the model needs, and perhaps more."""
    analysis, new = model.result, Arrivals(model, table)
    domains, only_selected = _DOMAINS.setdefault(model, {}), new.lacks_dropped_features
    if only_selected not in domains:
        domains[only_selected] = calibrate(model, only_selected, progress)
    judge = Judge(model, new, domains[only_selected])
    obstacles = untested(new, judge.counts, model.data)
    tested = judge.answers(np.array([each is None for each in obstacles]))
    result = PredictionResult(
        task=analysis.task,
        summary="",
        label_column=analysis.request.label_column,
        classes=analysis.classes,
        score_kind=analysis.score_kind,
        rows=judge.rows(),
        samples=judge.samples(),
        n_filled=int(new.n_filled.sum()),
        n_calibration_samples=len(set(domains[only_selected].samples.tolist())),
        only_selected_features=only_selected,
        n_training_rows=obstacles.count("training_row"),
        external_test=tested and external_test(tested, new.labels, model.data),
        notices=new.notices,
    )
    if analysis.task != "exploration" and any(label is not None for label in new.labels):
        mark_untested(result, obstacles)
    result.notices += sentences.remarks(result, analysis)
    result.summary = sentences.summarise(result)
    return result
