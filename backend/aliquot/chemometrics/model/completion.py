"""From a result to a model that stands alone. This takes folds of work, so it is done once."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from aliquot.chemometrics.arrays import Floats, Mask, count_distinct, members_of
from aliquot.chemometrics.assembly.chance import beats_chance
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.domain.bounds import upper_bound
from aliquot.chemometrics.model.domain.calibration import calibrate
from aliquot.chemometrics.model.domain.ruler import Domain
from aliquot.chemometrics.model.stored import (
    Card,
    Drift,
    Errors,
    Reach,
    StoredModel,
    digest_names,
    digest_rows,
)
from aliquot.chemometrics.preprocessing.impute import MedianFiller
from aliquot.chemometrics.preprocessing.recipe import kept_features, needed_features
from aliquot.chemometrics.schemas.records import QuantityMetrics
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.chemometrics.validation.predictor import Predictor
from aliquot.tables.table import Table


def model_of(
    table: Table,
    result: AnalysisResult,
    predictor: bytes | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> StoredModel:
    """Without the predictor that the analysis stored, that is fitted again and checked."""
    analysed = Analysed(table, result, predictor, may_fit=True)
    data, recipe = analysed.data, result.model_request.preprocessing
    kept = kept_features(recipe, data.signals)
    needed = np.isin(
        data.feature_names, needed_features(recipe, data.signals, result.model.features)
    )
    whole, *selected = calibrate(analysed, not needed[kept].all(), progress)
    used = np.ones_like(kept)
    for step, learned in zip(recipe, analysed.predictor.learned, strict=True):
        if step.chooses_features:
            used = step.chosen(learned)

    def reach(features: Mask, domain: Domain) -> Reach:
        features = features & used
        gaps = np.isnan(data.X)[:, features & kept].sum(axis=1)
        return Reach(
            features, domain, float(np.quantile(gaps, 0.95)), digest_rows(data.X, features)
        )

    drift = None
    if (qc := data.quality) and qc.drift:
        drift = Drift(qc.asked, qc.levels[np.isin(qc.names, data.feature_names)])
    medians = MedianFiller().fit(data.X).fills_
    return StoredModel(
        drift=drift,
        card=_card(analysed),
        feature_names=data.feature_names,
        positions=data.positions,
        medians=medians,
        predictor=_with_mean_probes(analysed, medians),
        whole=reach(kept | needed, whole),
        selected=reach(needed, selected[0]) if selected else None,
    )


def _with_mean_probes(analysed: Analysed, medians: Floats) -> Predictor:
    """The analysis's probes are training rows, which a model must not give away."""
    predictor, signals = analysed.predictor_with_rows, analysed.data.signals
    values = np.where(np.isnan(signals.values), medians, signals.values)
    n = len(values)
    rising = np.linspace(1, 2, n)
    probes = np.array([np.full(n, 1 / n), rising / rising.sum()]) @ values
    given = replace(signals, values=probes.copy(), rows=np.arange(2))
    return replace(predictor, probes=probes, processed_probes=predictor.process(given))


def _card(analysed: Analysed) -> Card:
    result, data = analysed.result, analysed.data
    row_errors, mean_errors = _held_out_errors(result)
    named = np.unique(data.samples) if data.has_sample_column else ()
    classes = members_of(data.y) if data.classes else [np.arange(len(data))]
    return Card(
        task=result.task,
        label_column=result.request.label_column,
        classes=result.classes,
        score_kind=analysed.predictor.method.score_kind,
        includes_controls=result.request.include_quality_controls,
        row_errors=row_errors,
        mean_errors=mean_errors,
        name_digests=np.sort(digest_names([data.sample_names[code] for code in named])),
        smallest_class=min(count_distinct(data.samples[rows]) for rows in classes),
        fewest_averaged=min(map(len, data.table_rows)) if data.averaged else None,
        provenance=result.provenance,
        beats_chance=beats_chance(result),
    )


def _held_out_errors(analysis: AnalysisResult) -> tuple[Errors, Errors]:
    """Of a single row, and of the mean of a sample's replicates."""
    record = analysis.cv or analysis.holdout
    if record is None or not isinstance(record.pooled, QuantityMetrics):
        return None, None

    def errors(metrics: QuantityMetrics, predictions: Predictions) -> Errors:
        misses = np.abs(predictions.predicted - predictions.true)
        return metrics.rmse, upper_bound(misses, predictions.sample_ranks())

    of_row = errors(record.pooled, record.predictions)
    if not isinstance(record.per_sample, QuantityMetrics):
        return of_row, of_row
    return of_row, errors(record.per_sample, record.sample_predictions)
