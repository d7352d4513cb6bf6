"""What selection may keep, and whether a method that needs independent features gets them."""

import numpy as np
from scipy.linalg import qr

from aliquot.chemometrics.methods.base import Method, Offer
from aliquot.chemometrics.schemas.request import FeatureCurve, FeatureSelection
from aliquot.chemometrics.selection.base import default_sizes
from aliquot.chemometrics.selection.registry import find_selector
from aliquot.chemometrics.selection.units import Units
from aliquot.chemometrics.validation.fitted import Fitted
from aliquot.chemometrics.validation.study import Material, Study
from aliquot.errors import InputError, listing
from aliquot.phrases import count

DEPENDENT = 1e-7
"""Of its spread, what the other features may leave of one that is their combination."""
OTHERWISE = "Use fewer features, or choose PLS or Ridge."


def needs_independence(method: Offer) -> bool:
    return isinstance(method, Method) and method.needs_independent_features


def fitting_sizes(method: Offer, sizes: list[int], units: Units, n_rows: int) -> list[int]:
    """Those that the method can fit to `n_rows` training rows."""
    return [k for k in sizes if not needs_independence(method) or units.most_features(k) < n_rows]


def selection_sizes(selection: FeatureSelection, units: Units) -> list[int]:
    field = "feature_selection.k"
    if selection.k is None:
        most = find_selector(selection.method).most_tuned
        return [k for k in default_sizes(len(units)) if k <= most]
    wanted = selection.k if isinstance(selection.k, list) else [selection.k]
    if not wanted or min(wanted) < 1:
        raise InputError(f"At least 1 {units.noun} must be selected.", field)
    if min(wanted) > len(units):
        most_units = count(len(units), units.noun)
        raise InputError(f"At most {most_units} can be selected here, not {min(wanted)}.", field)
    return sorted({k for k in wanted if k <= len(units)})


def resolve_curve(
    curve: FeatureCurve, selection: FeatureSelection | None, material: Material
) -> FeatureCurve:
    method = curve.method or (selection.method if selection else "stepwise")
    try:
        is_usual = not material.sensors.are_single and not find_selector(method).has_own_units
        by_sensor = selection.by_sensor if selection else is_usual
        curve = FeatureCurve(
            method=method, by_sensor=by_sensor if curve.by_sensor is None else curve.by_sensor
        )
        material.units(curve.selection(selection))
    except InputError as error:
        raise InputError(str(error), "feature_curve") from None
    return curve


def check_independence(method: Method, study: Study) -> None:
    """On the features of the final model. A fold in which they happen to coincide still runs."""
    n_rows, n_features = study.shape.n_rows, study.shape.n_features
    field = "features" if study.selector is None else "feature_selection.k"
    if n_features >= n_rows:
        raise InputError(
            f"{method.label} has no unique answer for {count(n_features, 'feature')} and "
            f"{count(n_rows, 'training row')}: it needs more rows than features. {OTHERWISE}",
            field,
        )
    # With a tuned number the final model's is not yet known, but it holds the fewest.
    if message := dependence(method, study, Fitted(method, study, study.candidates[0])):
        raise InputError(message, field)


def dependence(method: Method, study: Study, fitted: Fitted) -> str | None:
    """Names the model's features that follow from its others, if that matters to the method."""
    varies = ~fitted.stack.is_constant[0]
    if not (method.needs_independent_features and varies.any()):
        return None
    matrix = fitted.stack.matrix(0)[:, varies]
    triangle, order = qr(matrix / np.linalg.norm(matrix, axis=0), mode="r", pivoting=True)
    if not len(spare := fitted.columns[varies][order[np.abs(triangle.diagonal()) < DEPENDENT]]):
        return None
    names = listing(fitted.processed.names[index] for index in np.sort(spare))
    after = " after preprocessing" * bool(study.request.preprocessing)
    return (
        f"{method.label} has no unique answer, because {names} can be calculated exactly from "
        f"the other features{after}. {OTHERWISE}"
    )
