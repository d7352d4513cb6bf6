"""All diagnostics that need only the final model."""

from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.diagnostics.acceptance import acceptance
from aliquot.chemometrics.model.diagnostics.outliers import Decomposition
from aliquot.chemometrics.model.diagnostics.roc import roc_curves
from aliquot.chemometrics.model.diagnostics.unlabelled import place_unlabelled
from aliquot.chemometrics.schemas.diagnostics import Diagnostics, Loadings
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.tables.table import Table


def diagnose(table: Table, result: AnalysisResult, predictor: bytes | None = None) -> Diagnostics:
    return diagnose_model(Analysed(table, result, predictor))


def diagnose_model(model: Analysed) -> Diagnostics:
    return Diagnostics(
        loadings=_loadings(model),
        outliers=model.once(Decomposition).outliers(),
        roc=roc_curves(model.result),
        acceptance=acceptance(model),
        unlabelled=place_unlabelled(model),
    )


def _loadings(model: Analysed) -> Loadings | None:
    if (plot := model.result.score_plot) is None:
        return None
    values = model.predictor.axes.loadings[: len(plot.axes)]
    return Loadings(kind=plot.kind, axes=plot.axes, values=values.tolist())
