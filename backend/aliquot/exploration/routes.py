"""These calls store nothing. Views are POSTs because a recipe and a list of rows need a body."""

from typing import Annotated

from fastapi import APIRouter, Depends

from aliquot.chemometrics.exploration.curves import Curves, curves
from aliquot.chemometrics.exploration.heatmap import (
    HeatMap,
    HeatMapRequest,
    heat_map,
    heat_map_figure,
)
from aliquot.chemometrics.exploration.measurements import (
    ProcessedViewRequest,
    ViewFigure,
    ViewRequest,
    measurements,
)
from aliquot.chemometrics.exploration.missing import MissingValues, missing_values
from aliquot.chemometrics.exploration.replicates import Agreement, agreement
from aliquot.chemometrics.exploration.responses import FingerprintRequest, fingerprint_figure
from aliquot.chemometrics.figures.style import Palette, palette
from aliquot.experiments.access import ReadableRevision
from aliquot.experiments.revisions import revision_table
from aliquot.tables.table import Table
from aliquot.web.dependencies import DbSession

router = APIRouter(prefix="/experiments/{experiment_id}/explore", tags=["explore"])


def _table(session: DbSession, revision: ReadableRevision) -> Table:
    table = revision_table(session, revision.id)
    # A slow recipe must not hold a database connection.
    session.close()
    return table


ExploredTable = Annotated[Table, Depends(_table)]


@router.post("/curves")
def explore_curves(table: ExploredTable, request: ProcessedViewRequest) -> Curves:
    """Spectra or response profiles, raw or after a recipe, thinned without losing spikes."""
    return curves(measurements(table, request), request.preprocessing)


@router.post("/heatmap")
def explore_heat_map(table: ExploredTable, request: HeatMapRequest) -> HeatMap:
    """The scaled values in the order of a hierarchical clustering, with its dendrograms."""
    return heat_map(measurements(table, request), request)


@router.post("/heatmap/figure")
def explore_heat_map_figure(table: ExploredTable, request: HeatMapRequest) -> ViewFigure:
    """The same map, described as a figure."""
    return heat_map_figure(measurements(table, request), request)


@router.post("/fingerprint")
def explore_fingerprint(table: ExploredTable, request: FingerprintRequest) -> ViewFigure:
    """Each class's mean response: as bars, a radar plot, or a map of coloured spots."""
    return fingerprint_figure(table, request)


@router.post("/replicates")
def explore_replicates(table: ExploredTable, request: ProcessedViewRequest) -> Agreement:
    """How well replicates agree, by row and by feature."""
    return agreement(measurements(table, request).processed(request.preprocessing))


@router.post("/missing")
def explore_missing_values(table: ExploredTable, request: ViewRequest) -> MissingValues:
    """Missing values by feature, row and class, and the constant features."""
    return missing_values(measurements(table, request))


@router.get("/palette")
def get_palette(table: ExploredTable, label_column: str) -> Palette:
    """The order, colours and markers of a column's classes, as every figure has them."""
    return palette(table, label_column)
