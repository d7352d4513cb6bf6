"""Rows that have no label, and so trained nothing, on the model's axes."""

from dataclasses import replace

import numpy as np

from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.data.quality.screening import screen
from aliquot.chemometrics.data.rows import unlabelled_rows
from aliquot.chemometrics.model.analysed import Analysed, place
from aliquot.chemometrics.schemas.diagnostics import Unlabelled
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError
from aliquot.tables.table import Table


def _corrected(model: Analysed, rows: Indices) -> Table:
    """With the drift taken out of these rows, as it was out of the training rows."""
    table, request = model.table, model.result.request
    if not (request.quality_control and request.quality_control.correct_drift):
        return table
    columns = np.flatnonzero(np.isin(table.feature_names, model.data.feature_names))
    values = table.features.copy()
    values[:, columns] = screen(table, request, request.quality_control, columns, rows).values
    return replace(table, features=values)


def place_unlabelled(model: Analysed) -> Unlabelled | None:
    result, request = model.result, model.result.request
    if result.task == "exploration" or result.score_plot is None:
        return None
    if not len(rows := unlabelled_rows(model.table, request)):
        return None
    alike = AnalysisRequest(
        method="pca",
        rows=rows.tolist(),
        features=model.data.feature_names,
        group_replicates=request.group_replicates,
        average_replicates=request.average_replicates,
    )
    predictor = model.predictor_with_rows
    try:
        data = prepare(_corrected(model, rows), alike)
        coordinates = place(predictor.axes, predictor.inputs(predictor.process(data.signals)))
    except InputError as error:
        return Unlabelled(refusal=str(error))
    kept = np.flatnonzero(np.isfinite(coordinates).all(axis=0))
    return Unlabelled(
        rows=[data.table_rows[index] for index in kept],
        samples=[data.sample_names[code] for code in data.samples[kept]],
        coordinates=coordinates[:, kept].tolist(),
    )
