"""The metrics of each task, in the order that tables show them. The first is the headline's."""

from typing import Any

from aliquot.chemometrics.schemas.metrics import classes, quantities
from aliquot.chemometrics.schemas.metrics.base import Metric
from aliquot.chemometrics.schemas.request import Task

METRICS: dict[Task, list[Metric[Any]]] = {
    "classification": [
        classes.ACCURACY,
        classes.BALANCED_ACCURACY,
        classes.F1_MACRO,
        classes.MCC,
        classes.KAPPA,
        classes.ROC_AUC,
    ],
    "regression": [
        quantities.RMSE,
        quantities.MAE,
        quantities.BIAS,
        quantities.Q2,
        quantities.RPD,
    ],
}


def find_metric(key: str) -> Metric[Any]:
    return next(metric for metrics in METRICS.values() for metric in metrics if metric.key == key)
