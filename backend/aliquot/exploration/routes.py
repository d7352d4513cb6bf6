"""These calls store nothing. Views are POSTs because a recipe and a list of rows need a body."""

from fastapi import APIRouter, Response

from aliquot.chemometrics.exploration.curves import Curves
from aliquot.chemometrics.exploration.heatmap import (
    HeatMap,
    HeatMapRequest,
)
from aliquot.chemometrics.exploration.measurements import (
    ProcessedViewRequest,
    ViewFigure,
    ViewRequest,
)
from aliquot.chemometrics.exploration.plots import (
    CurveFigures,
    PlottedAgreement,
    PlottedMissingValues,
)
from aliquot.chemometrics.exploration.replicates import Agreement
from aliquot.chemometrics.exploration.responses import FingerprintRequest, fingerprint_figure
from aliquot.chemometrics.figures.style import Palette, palette
from aliquot.experiments.access import ReadableRevision
from aliquot.exploration import computation as views
from aliquot.jobs.errands import Computed, from_table

router = APIRouter(prefix="/experiments/{experiment_id}/explore", tags=["explore"])


@router.post("/curves", response_model=Curves)
def explore_curves(revision: ReadableRevision, request: ProcessedViewRequest) -> Response:
    """Spectra or response profiles, raw or after a recipe, thinned without losing spikes."""
    return Computed(*from_table(revision, "long", views.view_curves, request))


@router.post("/curves/figure", response_model=CurveFigures)
def explore_curves_figure(revision: ReadableRevision, request: ProcessedViewRequest) -> Response:
    """The same curves, described as figures."""
    return Computed(*from_table(revision, "long", views.view_curves_figure, request))


@router.post("/heatmap", response_model=HeatMap)
def explore_heat_map(revision: ReadableRevision, request: HeatMapRequest) -> Response:
    """The scaled values in the order of a hierarchical clustering, with its dendrograms."""
    return Computed(*from_table(revision, "long", views.view_heat_map, request))


@router.post("/heatmap/figure", response_model=ViewFigure)
def explore_heat_map_figure(revision: ReadableRevision, request: HeatMapRequest) -> Response:
    """The same map, described as a figure."""
    return Computed(*from_table(revision, "long", views.view_heat_map_figure, request))


@router.post("/fingerprint", response_model=ViewFigure)
def explore_fingerprint(revision: ReadableRevision, request: FingerprintRequest) -> Response:
    """Each class's mean response: as bars, a radar plot, or a map of coloured spots."""
    return Computed(*from_table(revision, "long", fingerprint_figure, request))


@router.post("/replicates", response_model=Agreement)
def explore_replicates(revision: ReadableRevision, request: ProcessedViewRequest) -> Response:
    """How well replicates agree, by row and by feature."""
    return Computed(*from_table(revision, "long", views.view_replicates, request))


@router.post("/replicates/figure", response_model=PlottedAgreement)
def explore_agreement_figure(revision: ReadableRevision, request: ProcessedViewRequest) -> Response:
    """The same numbers, with their figures."""
    return Computed(*from_table(revision, "long", views.view_replicates_figure, request))


@router.post("/missing", response_model=PlottedMissingValues)
def explore_missing_values(revision: ReadableRevision, request: ViewRequest) -> Response:
    """Missing values by feature, row and class, and the constant features."""
    return Computed(*from_table(revision, "long", views.view_missing, request))


@router.get("/palette", response_model=Palette)
def get_palette(revision: ReadableRevision, label_column: str) -> Response:
    """The order, colours and markers of a column's classes, as every figure has them."""
    return Computed(*from_table(revision, "brief", palette, label_column))
