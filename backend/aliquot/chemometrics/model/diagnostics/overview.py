"""All diagnostics that need only the final model."""

from aliquot.chemometrics.model.diagnostics.acceptance import acceptance
from aliquot.chemometrics.model.diagnostics.outliers import Decomposition
from aliquot.chemometrics.model.diagnostics.roc import roc_curves
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.diagnostics import Diagnostics, Loadings
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.tables.table import Table


def diagnose(table: Table, result: AnalysisResult) -> Diagnostics:
    return diagnose_model(StoredModel(table, result))


def diagnose_model(model: StoredModel) -> Diagnostics:
    return Diagnostics(
        loadings=_loadings(model),
        outliers=model.once(Decomposition).outliers(),
        roc=roc_curves(model.result),
        acceptance=acceptance(model),
    )


def _loadings(model: StoredModel) -> Loadings | None:
    if (plot := model.result.score_plot) is None:
        return None
    values = model.fitted.axes.loadings[: len(plot.axes)]
    return Loadings(kind=plot.kind, axes=plot.axes, values=values.tolist())
