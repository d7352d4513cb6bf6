"""All diagnostics that need only the final model."""

from aliquot.chemometrics.diagnostics.acceptance import acceptance
from aliquot.chemometrics.diagnostics.outliers import Decomposition
from aliquot.chemometrics.diagnostics.result import Diagnostics, Loadings
from aliquot.chemometrics.diagnostics.roc import roc_curves
from aliquot.chemometrics.result import AnalysisResult
from aliquot.chemometrics.stored import StoredModel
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
