"""New samples in, verdicts and an external test out."""

import numpy as np

from aliquot.chemometrics.model.prediction import sentences
from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.prediction.external import external_test, mark_untested, untested
from aliquot.chemometrics.model.prediction.instrument import OTHER_INSTRUMENT
from aliquot.chemometrics.model.prediction.judge import Judge
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.tables.table import Table


def predict(model: StoredModel, table: Table) -> PredictionResult:
    """`table` has the features that the model needs, and perhaps more."""
    card, new = model.card, Arrivals(model, table)
    judge = Judge(model, new)
    obstacles = untested(new, judge.counts)
    tested = judge.answers(np.array([each is None for each in obstacles]))
    result = PredictionResult(
        task=card.task,
        summary="",
        label_column=card.label_column,
        classes=card.classes,
        score_kind=card.score_kind,
        rows=judge.rows(),
        samples=judge.samples(),
        n_filled=int(new.n_filled.sum()),
        n_calibration_samples=len(set(new.reach.domain.samples.tolist())),
        only_selected_features=new.lacks_dropped_features,
        n_training_rows=obstacles.count("training_row"),
        external_test=tested and external_test(tested, new.labels, card.name_digests),
        notices=new.notices,
    )
    if card.task != "exploration" and any(label is not None for label in new.labels):
        mark_untested(result, obstacles)
    result.notices += [OTHER_INSTRUMENT] * judge.is_shifted_batch
    result.notices += sentences.remarks(result, card)
    result.summary = sentences.summarise(result)
    return result
