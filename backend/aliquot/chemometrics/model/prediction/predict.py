"""A verdict for each new row and sample."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, members_of
from aliquot.chemometrics.assembly.evaluation import Predicted
from aliquot.chemometrics.model.prediction import sentences
from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.prediction.bounds import upper_bound
from aliquot.chemometrics.model.prediction.domain import DISTANCES, Domain
from aliquot.chemometrics.model.prediction.external import external_test, training_copies
from aliquot.chemometrics.model.stored import StoredModel, place
from aliquot.chemometrics.schemas.prediction import NewPrediction, PredictionResult, Reason
from aliquot.chemometrics.schemas.result import (
    AnalysisResult,
    Interval,
    Prediction,
    QuantityMetrics,
)
from aliquot.tables.table import Table

_DOMAINS: WeakKeyDictionary[StoredModel, Domain] = WeakKeyDictionary()


def predict(
    model: StoredModel, table: Table, progress: Callable[[float], None] = lambda share: None
) -> PredictionResult:
    """`table` has the model's features, in their order."""
    analysis, new = model.result, Arrivals(model, table)
    if model not in _DOMAINS:
        _DOMAINS[model] = Domain(model, progress)
    judge = Judge(model, new, _DOMAINS[model])
    copies = training_copies(new.data, new.labels, model.data)
    unseen = [None if row in copies else label for row, label in enumerate(new.labels)]
    result = PredictionResult(
        task=analysis.task,
        summary="",
        label_column=analysis.request.label_column,
        classes=analysis.classes,
        score_kind=analysis.score_kind,
        rows=judge.rows(),
        samples=judge.samples(),
        n_filled=int(new.n_filled.sum()),
        n_calibration_samples=_DOMAINS[model].n_samples,
        n_training_rows=len(copies),
        external_test=judge.answers and external_test(judge.answers, unseen, model.data),
        notices=new.notices,
    )
    result.notices += sentences.remarks(result, analysis)
    result.summary = sentences.summarise(result)
    return result


class Judge:
    def __init__(self, model: StoredModel, new: Arrivals, domain: Domain) -> None:
        fitted, queries = model.fitted, model.fitted.selected(new.queries)
        self._new, self._limit = new, cache(domain.sample_limit)
        self._position = np.full(len(new.data), -1)
        """Of each row among the usable ones."""
        self._position[new.usable] = np.arange(len(new.usable))
        self._ratios: Floats = domain.ratios(new.queries)
        self._coordinates = place(fitted, queries.scaled[0]).T
        self._row_error, self._mean_error = _held_out_errors(model.result)
        self.answers: Predicted | None = None
        if model.result.task != "exploration":
            self.answers = Predicted(
                replace(new.data, classes=model.data.classes),
                new.usable,
                *fitted.predict(queries),
                repeats=np.zeros_like(new.usable),
                accepted_from=fitted.method.accepted_from,
            )

    def rows(self) -> list[NewPrediction]:
        listed = self.answers.listed() if self.answers else []
        answers = dict(zip(self._new.usable.tolist(), listed, strict=False))
        rows = np.arange(len(self._new.data))
        return [
            self._entry(rows[row, None], answers.get(row), self._new.data.averaged)
            for row in rows.tolist()
        ]

    def samples(self) -> list[NewPrediction]:
        data = self._new.data
        listed = self.answers.listed_by_sample() if self.answers else []
        answers = {each.sample: each for each in listed}
        return [
            self._entry(rows, answers.get(data.sample_names[data.samples[rows[0]]]), True)
            for rows in sorted(members_of(data.samples), key=lambda rows: int(rows[0]))
        ]

    def _entry(self, rows: Indices, answer: Prediction | None, is_merged: bool) -> NewPrediction:
        new, data = self._new, self._new.data
        usable = self._position[rows][self._position[rows] >= 0]
        table_rows = sorted(each for row in rows for each in data.table_rows[row])
        labels = {new.labels[row] for row in rows} - {None}
        distance, reason = self._locate(usable)
        value = answer.predicted if answer else None
        error, interval = None, None
        errors = self._mean_error if len(usable) > 1 else self._row_error
        if errors is not None and isinstance(value, float):
            error, interval = errors[0], Interval(low=value - errors[1], high=value + errors[1])
        return NewPrediction(
            row=None if is_merged else table_rows[0],
            rows=table_rows if is_merged else None,
            sample=data.sample_names[data.samples[rows[0]]],
            true=labels.pop() if len(labels) == 1 else None,
            predicted=value,
            scores=answer.scores if answer else None,
            accepted=answer.accepted if answer else None,
            expected_error=error,
            interval=interval,
            in_domain=reason is None,
            distance=distance,
            reason=reason,
            n_filled=int(new.n_filled[rows].sum()),
            coordinates=self._coordinates[usable].mean(axis=0).tolist() if len(usable) else None,
        )

    def _locate(self, usable: Indices) -> tuple[float | None, Reason | None]:
        if not len(usable):
            return None, "unusable"
        ratios = self._ratios[usable]
        distance = float(ratios.max(axis=1).mean() / self._limit(len(usable)))
        if self._new.is_incomplete[self._new.usable[usable]].mean() >= 0.5:
            return distance, "incomplete"
        return distance, DISTANCES[int(ratios.mean(axis=0).argmax())] if distance > 1 else None


Errors = tuple[float, float] | None
"""The RMSE, and the size that 95% of errors stay under."""


def _held_out_errors(analysis: AnalysisResult) -> tuple[Errors, Errors]:
    """Of a single row, and of the mean of a sample's replicates."""
    record = analysis.cv or analysis.holdout
    if record is None or not isinstance(record.pooled, QuantityMetrics):
        return None, None

    def errors(metrics: QuantityMetrics, predictions: list[Prediction]) -> Errors:
        pairs = np.array([(each.predicted, each.true) for each in predictions], dtype=float)
        samples = np.unique([each.sample for each in predictions], return_inverse=True)[1]
        return metrics.rmse, upper_bound(np.abs(pairs[:, 0] - pairs[:, 1]), samples)

    of_row = errors(record.pooled, record.predictions)
    if not isinstance(record.per_sample, QuantityMetrics):
        return of_row, of_row
    return of_row, errors(record.per_sample, record.sample_predictions)
