"""Every metric, in the order that tables show them. The first of a task is its headline's."""

from typing import Any

from aliquot.chemometrics.schemas.metrics import classes, quantities
from aliquot.chemometrics.schemas.metrics.base import Metric
from aliquot.chemometrics.schemas.request import Task

_ALL: list[Metric[Any]] = [
    classes.ACCURACY,
    classes.BALANCED_ACCURACY,
    classes.F1_MACRO,
    classes.MCC,
    classes.KAPPA,
    classes.ROC_AUC,
    quantities.RMSE,
    quantities.MAE,
    quantities.BIAS,
    quantities.Q2,
    quantities.RPD,
]

METRICS = {metric.key: metric for metric in _ALL}


def metrics_of(task: Task) -> list[Metric[Any]]:
    return [metric for metric in METRICS.values() if metric.task == task]
