"""Each view of a table, as an errand computes it."""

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
from aliquot.chemometrics.exploration.missing import missing_values
from aliquot.chemometrics.exploration.plots import (
    CurveFigures,
    PlottedAgreement,
    PlottedMissingValues,
    plot_agreement,
    plot_curves,
    plot_missing,
)
from aliquot.chemometrics.exploration.replicates import Agreement, agreement
from aliquot.tables.table import Table


def view_curves(table: Table, request: ProcessedViewRequest) -> Curves:
    return curves(measurements(table, request), request.preprocessing)


def view_curves_figure(table: Table, request: ProcessedViewRequest) -> CurveFigures:
    return plot_curves(view_curves(table, request), request.label_column)


def view_heat_map(table: Table, request: HeatMapRequest) -> HeatMap:
    return heat_map(measurements(table, request), request)


def view_heat_map_figure(table: Table, request: HeatMapRequest) -> ViewFigure:
    return heat_map_figure(measurements(table, request), request)


def view_replicates(table: Table, request: ProcessedViewRequest) -> Agreement:
    return agreement(measurements(table, request).processed(request.preprocessing))


def view_replicates_figure(table: Table, request: ProcessedViewRequest) -> PlottedAgreement:
    return plot_agreement(view_replicates(table, request), request.label_column)


def view_missing(table: Table, request: ViewRequest) -> PlottedMissingValues:
    return plot_missing(missing_values(measurements(table, request)))
