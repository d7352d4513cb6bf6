"""Refusing values too large or too small to compute with."""

import numpy as np

from aliquot.chemometrics.algebra.stack import SCALE_POWER
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.methods.base import Offer
from aliquot.chemometrics.methods.trees import TreeMethod
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError, listing
from aliquot.phrases import name_rows

LARGEST_VALUE = 1e30
"""PLS takes sixth powers, and trees work in single precision."""


def check_magnitudes(method: Offer, data: Dataset, request: AnalysisRequest) -> None:
    _check_size(data.signals, "features")
    if data.classes is None:
        name = str(request.label_column)
        _check_size(Signals(data.y[:, None], data.first_rows, [name], None), "label_column")
        choices = {name: each for name, each in request.params.items() if isinstance(each, str)}
        is_coarse = isinstance(method, TreeMethod) and method.is_library(choices)
        if is_coarse and 0 < (span := np.ptp(data.y)) < method.finest_range:
            raise InputError(
                f"“{name}” spans only {span:.2g}, too little for {method.label} to tell its "
                "values apart. Use a smaller unit, or another method.",
                "label_column",
            )
    is_rescaled = any(step.rescales for step in request.preprocessing)
    if method.finest_range and not is_rescaled:
        span = np.fmax.reduce(np.fmax.reduce(data.X) - np.fmin.reduce(data.X))
        # Scaling divides by a power of the variance, which is about the span squared.
        if span and span ** (1 - 2 * SCALE_POWER[request.scaling or "none"]) < method.finest_range:
            raise InputError(
                f"No feature spans more than {span:.2g}, too little for {method.label} to tell "
                "its values apart. Choose Autoscale.",
                "scaling",
            )


def _check_size(signals: Signals, field: str) -> None:
    values = signals.values
    sizes = np.fmax(np.fmax.reduce(values), -np.fmin.reduce(values))
    if len(huge := np.flatnonzero(sizes > LARGEST_VALUE)):
        column = values[:, huge[0]]
        first = np.flatnonzero(np.abs(column) > LARGEST_VALUE)[:1]
        raise InputError(
            f"“{signals.names[huge[0]]}” is {column[first[0]]:g} in "
            f"{name_rows(signals.rows[first])}; the limit is {LARGEST_VALUE:g}. If that is an "
            "instrument's mark for overload, empty such cells or leave their rows out.",
            field,
        )
    if 0 < np.fmax.reduce(sizes) < 1 / LARGEST_VALUE:
        raise InputError(
            f"All values of {listing(signals.names)} are below {1 / LARGEST_VALUE:g}, too small "
            "to compute with. Use a smaller unit.",
            field,
        )
