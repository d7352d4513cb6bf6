"""SIMCA's acceptance plot. As shares of their limit, distances from any fold fit one plot."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, finite_or_none
from aliquot.chemometrics.methods.simca import Simca, class_models
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.schemas.diagnostics import (
    AcceptanceRates,
    ClassAcceptance,
    ClassDistances,
)
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.chemometrics.validation.predictor import Predictor


def accepts_classes(predictor: Predictor) -> bool:
    return isinstance(predictor.method, Simca)


def limit_shares(predictor: Predictor, scaled_rows: Floats) -> Floats:
    """(K, 2, rows) NaN for a class that the model never saw."""
    shares = np.full((predictor.saved["n_classes"], 2, len(scaled_rows)), np.nan)
    for code, each in class_models(predictor.saved).items():
        shares[code] = each.shares(scaled_rows)
    return shares


def class_distances(label: str, shares: Floats) -> ClassDistances:
    score, residual = ([finite_or_none(value) for value in each] for each in shares)
    return ClassDistances(label=label, score=score, residual=residual)


def acceptance(model: Analysed) -> list[ClassAcceptance] | None:
    result, classes = model.result, model.data.classes
    if not accepts_classes(model.predictor) or classes is None:
        return None
    shares = limit_shares(model.predictor, model.inputs())
    return [
        ClassAcceptance(
            **dict(class_distances(classes[code], shares[code])),
            n_components=each.n_components,
            score_freedom=int(each.limit.freedom[0]),
            residual_freedom=int(each.limit.freedom[1]),
            training=_rates(classes[code], result.training_predictions),
            cross_validation=result.cv and _rates(classes[code], result.cv.predictions),
            holdout=result.holdout and _rates(classes[code], result.holdout.predictions),
        )
        for code, each in class_models(model.predictor.saved).items()
    ]


def _rates(label: str, predictions: Predictions) -> AcceptanceRates:
    is_member, accepted = predictions.true_labels == label, predictions.accepted
    assert accepted is not None
    is_accepted = np.zeros(len(predictions), dtype=bool)
    is_accepted[accepted.owners[predictions.labels(accepted.values) == label]] = True
    own, others = is_accepted[is_member], ~is_accepted[~is_member]
    return AcceptanceRates(
        sensitivity=own.mean() if len(own) else None,
        specificity=others.mean() if len(others) else None,
    )
