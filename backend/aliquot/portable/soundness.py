"""Whether the parts of a file fit together. A checksum shows only that it arrived whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass

import numpy as np

from aliquot.chemometrics.algebra.growing import LEAF_CHILD
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import StoredModel, check_probes
from aliquot.chemometrics.schemas.prediction import NewPrediction
from aliquot.chemometrics.schemas.transfer import WIDEST_WINDOW
from aliquot.errors import InputError
from aliquot.portable.card import ModelCard
from aliquot.portable.curves import StoredCurves
from aliquot.portable.intake import Intake
from aliquot.tables.limits import MAX_COLUMNS
from aliquot.tables.table import Table

_INCONSISTENT = "The model's file is damaged: {}. Export it again."
LONGEST_CARD = 5_000_000
"""Every list of models carries it."""


@contextmanager
def refusing_nonsense() -> Iterator[None]:
    """Each method and step knows the shapes of its own arrays only by using them."""
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(_INCONSISTENT.format("its parts do not fit together"), "file") from error


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(_INCONSISTENT.format(fault), "file")


def check_fit(
    card: ModelCard, intake: Intake, model: StoredModel | None, curves: StoredCurves | None
) -> None:
    _require(len(card.model_dump_json()) <= LONGEST_CARD, "its card is too long")
    holder = model or curves
    _require(not (model and curves) and holder, "it must hold one model")
    assert holder is not None
    names, n = holder.feature_names, len(holder.feature_names)
    _require(0 < n <= MAX_COLUMNS and len(set(names)) == n, "its features lack names of their own")
    _require(
        intake.features == names and intake.needed and set(intake.needed) <= set(names),
        "it reads other features than it uses",
    )
    _require(holder.positions is None or _is_finite(holder.positions, n), "its axis is broken")
    if spectra := intake.spectra:
        is_whole = spectra.mean.shape == (n,) and spectra.levels.shape == (2,)
        _require(is_whole and _is_finite(spectra.positions, n), "its axis is broken")
    if plates := intake.plates:
        chosen = plates.options.reads or [0]
        _require(max(chosen) < len(plates.reads), "it uses reads that its plates lack")
    if model:
        _check_model(card, model)
    elif curves:
        _check_curves(card, curves)


def _is_finite(values: np.ndarray, length: int) -> bool:
    return values.shape == (length,) and values.dtype.kind == "f" and np.isfinite(values).all()


def _check_model(card: ModelCard, model: StoredModel) -> None:
    own, predictor, n = model.card, model.predictor, len(model.feature_names)
    _require(
        (card.task, card.label_column, card.classes) == (own.task, own.label_column, own.classes),
        "its card is that of another model",
    )
    _require(own.task != "classification" or own.classes, "it has no classes")
    _require(_is_finite(model.medians, n) and predictor.probes.shape == (2, n), "it lacks features")
    width, columns = len(predictor.scale.mean), predictor.columns
    _require(
        columns.dtype.kind == "i"
        and columns.ndim == 1
        and ((columns >= 0) & (columns < width)).all(),
        "it selects features that it lacks",
    )
    for scale, length in (predictor.scale, width), (predictor.selected_scale, len(columns)):
        is_whole = _is_finite(scale.mean, length) and _is_finite(scale.divisor, length)
        _require(is_whole and (scale.divisor > 0).all(), "its scaling is broken")
    saved = predictor.saved
    _require(saved.get("n_classes", 0) <= len(own.classes or ()), "it lacks classes")
    _require("children" not in saved or _are_trees(saved), "its trees are broken")
    check_probes(model)
    if fix := model.transfer and model.transfer.correction:
        is_whole = _is_finite(fix.shift, width) and _is_finite(np.array([fix.slope, fix.bias]), 2)
        is_narrow = fix.band is None or (
            len(fix.band) == width and fix.band.shape[1] <= WIDEST_WINDOW
        )
        if fix.filter:
            is_narrow &= all(each.shape[1:] == (width,) for each in _arrays(fix.filter))
        is_finite = all(np.isfinite(each).all() for each in _arrays(fix))
        _require(is_whole and is_narrow and is_finite, "its correction is broken")
    for reach in filter(None, (model.whole, model.selected)):
        domain, mask = reach.domain, reach.features
        _require(mask.shape == (n,) and mask.dtype == bool and mask.any(), "it lacks features")
        _require(
            _is_finite(domain.limits, len(domain.ruler.reasons))
            and (domain.limits > 0).all()
            and _is_finite(domain.held_out, len(domain.samples))
            and np.isfinite(domain.sample_limit(2))
            and all(np.isfinite(each).all() for each in _arrays(domain)),
            "its domain is broken",
        )
        names = np.array(model.feature_names)[mask].tolist()
        values = np.ascontiguousarray(predictor.probes[:, mask], float)
        rows = predict(model, Table(names, names, values, {})).rows
        _require(all(map(_is_answered, rows)), "it cannot predict")


def _are_trees(saved: Saved) -> bool:
    """Each branch leads onwards within its own tree, so every path ends."""
    roots, children, starts = (saved[key].astype(int) for key in ("roots", "children", "starts"))
    sizes = np.diff(roots, append=len(children))
    if roots[0] != 0 or (sizes <= 0).any():
        return False
    places, ends = np.arange(len(children)) - roots.repeat(sizes), sizes.repeat(sizes)
    leads_on = (children > places[:, None]) & (children < ends[:, None])
    are_held = starts[0] == 0 and starts[-1] == len(saved["values"]) and np.diff(starts).min() >= 0
    return bool(are_held and (leads_on | (children == LEAF_CHILD)).all())


def _is_answered(row: NewPrediction) -> bool:
    scores = (row.extrapolated or row).scores
    return row.distance is not None and (not scores or any(each is not None for each in scores))


def _arrays(part: object) -> Iterator[np.ndarray]:
    if isinstance(part, np.ndarray):
        yield part
    elif isinstance(part, tuple):
        for each in part:
            yield from _arrays(each)
    elif is_dataclass(part):
        yield from _arrays(tuple(getattr(part, each.name) for each in fields(part)))


def _check_curves(card: ModelCard, stored: StoredCurves) -> None:
    _require(stored.curves and card.curves == stored.curves, "its card is that of another model")
    names = stored.feature_names
    for curve, share in zip(stored.curves, stored.usual_shares, strict=True):
        n = {"linear": 2, "logistic4": 4}[curve.model]
        _require(
            len(curve.parameters) == len(curve.covariance_root) == n
            and np.array(curve.covariance_root).ndim == 2
            and 0 < curve.alpha < 1
            and 0 < share <= 1
            and curve.degrees_of_freedom > 0
            and curve.residual_sd >= 0,
            "a curve is broken",
        )
    stored.predict(Table(names, names, np.linspace(0.2, 0.8, len(names))[None] ** 2, {}))
