"""Every metric, in the order that tables show them. The first of a task is its headline's."""

from typing import Any

from aliquot.chemometrics.schemas.metrics import classes, quantities
from aliquot.chemometrics.schemas.metrics.base import Metric
from aliquot.chemometrics.schemas.request import Task

_ALL: list[Metric[Any]] = [
    classes.accuracy,
    classes.balanced_accuracy,
    classes.f1_macro,
    classes.mcc,
    classes.kappa,
    classes.roc_auc,
    quantities.rmse,
    quantities.mae,
    quantities.bias,
    quantities.q2,
    quantities.rpd,
]

METRICS = {metric.key: metric for metric in _ALL}
Q2, RMSE, RPD = quantities.q2, quantities.rmse, quantities.rpd


def metrics_of(task: Task) -> list[Metric[Any]]:
    return [metric for metric in METRICS.values() if metric.task == task]
