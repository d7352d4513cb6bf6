"""The fingerprint of the table's classes, before any analysis."""

import numpy as np

from aliquot.chemometrics.exploration.measurements import (
    ProcessedViewRequest,
    ViewFigure,
    measurements,
)
from aliquot.chemometrics.figures.fingerprint.means import take_fingerprint
from aliquot.chemometrics.figures.fingerprint.views import describe_fingerprint
from aliquot.chemometrics.figures.options import Asked, FigureOptions
from aliquot.chemometrics.figures.points import MOST_LISTED_CLASSES
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.errors import InputError
from aliquot.tables.table import Table


class FingerprintRequest(ProcessedViewRequest):
    options: FigureOptions = FigureOptions()


def fingerprint_figure(table: Table, request: FingerprintRequest) -> ViewFigure:
    data = measurements(table, request).processed(request.preprocessing, keeps_gaps=True)
    signals = Signals(data.X, data.rows, data.feature_names, data.positions)
    samples = np.unique(data.samples, return_inverse=True)[1]
    if (prints := take_fingerprint(table, signals, samples, data.labels, data.styles)) is None:
        raise InputError(
            "Spectra have no fingerprint: Spectra shows their class means."
            if table.axis
            else f"For a fingerprint, colour by a column of up to {MOST_LISTED_CLASSES} classes.",
            "label_column",
        )
    asked = Asked(request.options)
    figure = describe_fingerprint(prints, asked)
    figure.controls = asked.controls
    return data.shown_as(figure)
