"""Filling in a request's defaults and refusing what cannot run. These rules live only here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from aliquot.chemometrics.arrays import count_distinct, divide
from aliquot.chemometrics.data.columns import looks_measured, spell_column
from aliquot.chemometrics.data.dataset import Dataset, prepare
from aliquot.chemometrics.data.holdout import draw, set_aside
from aliquot.chemometrics.data.quality.injections import settle_columns
from aliquot.chemometrics.data.splitting import Split, all_rows, inner_splits, outer_splits
from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.memo import keep_recent
from aliquot.chemometrics.methods.auto import AUTO, Auto
from aliquot.chemometrics.methods.base import Method, Offer, Shape
from aliquot.chemometrics.planning.magnitude import check_magnitudes
from aliquot.chemometrics.planning.parameters import (
    as_params,
    fill_grids,
    read_grids,
)
from aliquot.chemometrics.planning.rehearsal import rehearse_folds
from aliquot.chemometrics.planning.samples import settle_replicates
from aliquot.chemometrics.planning.schemes import check_scheme, choose_scheme
from aliquot.chemometrics.planning.search.layout import lay_out_search, settle_methods
from aliquot.chemometrics.planning.selecting import (
    check_independence,
    fitting_sizes,
    resolve_curve,
    selection_sizes,
)
from aliquot.chemometrics.preprocessing.recipe import complete_recipe, kept_features
from aliquot.chemometrics.schemas.request import MAX_CANDIDATES, AnalysisRequest, FeatureCurve
from aliquot.chemometrics.selection.units import Units
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.study import Material, Study, make_candidates
from aliquot.errors import InputError, Problem
from aliquot.tables.table import Table

_OF_FOLDS = "cv_method", "cv_folds", "cv_repeats", "order_column", "window", "gap"

MOST_CLASSES = 500
MOST_COMBINATIONS = 3 * MAX_CANDIDATES
VALIDATION_FIELDS = (
    "feature_selection",
    "holdout",
    "n_permutations",
    "leakage_check",
    "feature_curve",
)


class Resolution:
    """`request` is resolved as far as `errors` allow. With none, `study` is ready to compute."""

    def __init__(self, table: Table, request: AnalysisRequest) -> None:
        self.request = request.model_copy(update={"unused": {}})
        self.errors: list[Problem] = []
        self.data: Dataset | None = None
        self.units: Units | None = None
        self.study: Study | None = None
        with self._collecting():
            self._resolve(table, find_offer(request.method))

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors += error.problems

    def _resolve(self, table: Table, method: Offer) -> None:
        request, is_scaling_fixed = self.request, self.request.scaling is not None
        for field in ignored_fields(method, request):
            setattr(request, field, AnalysisRequest.model_fields[field].default)
        request.scaling = request.scaling or ("autoscale" if table.axis is None else "center")
        request.scaling = request.scaling if method.is_scaled else "none"
        for field in ("label_column", "group_column", "order_column"):
            setattr(request, field, spell_column(table, getattr(request, field)))
        if request.holdout is not None:
            column = spell_column(table, request.holdout.column)
            request.holdout = request.holdout.model_copy(update={"column": column})
        if method is AUTO:
            method = settle_methods(table, request)
        if method.task == "exploration":
            _drop_validation(method, request)
        if method.label_help and request.label_column is None:
            raise InputError(f"Choose the label column. {method.label_help}", "label_column")
        request.quality_control = settle_columns(table, request.quality_control)
        task = method.label_task(table, request.label_column)
        replicates = settle_replicates(table, request, task)
        prepared = prepare(table, request, task, method.keeps_unlabelled)
        everything = replace(prepared, replicates=replicates)
        _check_controls(method, everything)
        check_magnitudes(method, everything, request)
        request.holdout = draw(table, everything, request, method.task)
        data, holdout = set_aside(table, everything, request.holdout)
        self.data = data
        request.cv_method, request.cv_folds = choose_scheme(data, request)
        if method.task == "classification" and looks_measured(table, request.label_column):
            raise InputError(
                f"“{request.label_column}” is a quantity: most of its values occur in one row "
                f"only. {method.label} predicts classes; for a quantity, choose PLS.",
                "label_column",
            )
        _check_labels(method, data, request)

        # These three do not depend on each other, so the dialog can show all their errors at once.
        with self._collecting():
            request.preprocessing = complete_recipe(
                request.preprocessing, everything.signals, method.keeps_gaps
            )
            _check_variation(data, request)
        with self._collecting():
            check_scheme(data, request)
        with self._collecting():
            read_grids(method, request.params)
        if self.errors:
            return
        material, selection = Material(data, request.preprocessing), request.feature_selection
        self.units = material.units(selection)
        if isinstance(request.feature_curve, FeatureCurve):
            request.feature_curve = resolve_curve(request.feature_curve, selection, material)
        study, inner = _lay_out(method, material, self.units, holdout, request)
        rehearse_folds(study, material, study.is_tuned or isinstance(method, Auto))
        if isinstance(method, Auto):
            study = lay_out_search(method, study, inner, everything.signals, is_scaling_fixed)
        if isinstance(method, Method) and method.needs_independent_features:
            check_independence(method, study)
        if request.n_permutations:
            study.once(design_shuffle)
        for field in ("leakage_check", "feature_curve"):
            if getattr(request, field) and not study.splits:
                raise InputError("This needs cross-validation.", field)
        if isinstance(method, DescriptiveMethod):
            method.check(table, study)
        self.study = study


def resolve(table: Table, request: AnalysisRequest) -> Resolution:
    """Cached, since every part of an analysis starts here. Treat what it returns as read-only."""
    return _resolve_json(table, request.model_dump_json())


@keep_recent
def _resolve_json(table: Table, request: str) -> Resolution:
    return Resolution(table, AnalysisRequest.model_validate_json(request))


def find_study(table: Table, request: AnalysisRequest) -> Study:
    resolution = resolve(table, request)
    if resolution.study is None:
        raise InputError(resolution.errors[0].message, resolution.errors[0].field)
    return resolution.study


def ignored_fields(method: Offer, request: AnalysisRequest) -> set[str]:
    """Those that a request may hold to no effect."""
    explores = method is not AUTO and method.task == "exploration"
    is_ignored = {
        "search": method is not AUTO,
        "analyte_column": not method.analyte_help,
        "group_column": explores and not method.group_help,
        **dict.fromkeys(["picked_from", "picked"], explores or not request.keeps_pick),
        **dict.fromkeys(_OF_FOLDS, explores),
    }
    return {field for field in is_ignored if is_ignored[field]}


def _drop_validation(method: Offer, request: AnalysisRequest) -> None:
    for field in VALIDATION_FIELDS:
        if getattr(request, field):
            raise InputError(
                f"{method.label} predicts nothing, so this does not apply to it.", field
            )
    request.cv_method = "none"


def _check_controls(method: Offer, data: Dataset) -> None:
    if method.task != "exploration" and data.quality and data.quality.is_qc[data.first_rows].any():
        raise InputError(
            "The QC rows cannot both guide quality control and be trained on and scored. Leave "
            "them out of the selected rows.",
            "quality_control",
        )


def _check_labels(method: Offer, data: Dataset, request: AnalysisRequest) -> None:
    name, n_values = request.label_column, count_distinct(data.y)
    if (
        isinstance(method, Method)
        and method.task == "classification"
        and n_values < method.fewest_classes
    ):
        raise InputError(
            f"“{name}” has only one class in the selected rows, “{data.label(data.y[0])}”. "
            f"{method.label} needs at least two classes to tell apart.",
            "label_column",
        )
    if len(data) < 3:
        raise InputError(f"An analysis needs at least 3 rows, not {len(data)}.", "rows")
    if method.task == "regression" and n_values < 2:
        raise InputError(
            f"“{name}” is {data.y[0]:g} in every selected row, so there is nothing to predict.",
            "label_column",
        )
    if method.task != "classification":
        return
    if n_values == len(data):
        cause = "Averaging leaves" if data.averaged else "There is"
        remedy = "Turn averaging off" if data.averaged else "For a quantity, choose PLS"
        raise InputError(
            f"{cause} only one row per class of “{name}”, so no class can be both learned and "
            f"tested. {remedy}, or choose another label.",
            "label_column",
        )
    if n_values > MOST_CLASSES:
        raise InputError(
            f"“{name}” has {n_values:,} classes; the limit is {MOST_CLASSES}. "
            "For a quantity, choose PLS.",
            "label_column",
        )


def _check_variation(data: Dataset, request: AnalysisRequest) -> None:
    varies = np.fmax.reduce(data.X) > np.fmin.reduce(data.X)
    if not varies[kept_features(request.preprocessing, data.signals)].any():
        raise InputError("Every feature is constant in the selected rows.", "features")


def _lay_out(
    method: Offer,
    material: Material,
    units: Units,
    holdout: Dataset | None,
    request: AnalysisRequest,
) -> tuple[Study, Shape]:
    """Cut the folds and fit the grids to them, and write those into the request.

    The shape is that of the smallest inner fold.
    """
    data, selection = material.data, request.feature_selection
    splits = outer_splits(data, request, data.y)
    smallest = min(splits or [all_rows(len(data))], key=lambda split: split.n_train)
    if smallest.n_train < 2:
        raise InputError("A training fold would hold a single row. Use other folds.", "cv_folds")
    inner_rows = [split.n_train for split in inner_splits(data, request, smallest, data.y)]
    n_inner = min(inner_rows, default=smallest.n_train)
    sizes: list[int | None] = [None]
    if selection is not None:
        ks = selection_sizes(selection, units)
        ks = fitting_sizes(method, ks, units, n_inner) or ks[:1]
        request.feature_selection = selection.model_copy(update={"k": ks if ks[1:] else ks[0]})
        sizes = [*ks]
    outer = _shape(
        data, request, splits or [smallest], units.most_features(sizes[-1] or len(units))
    )
    inner = replace(outer, n_rows=n_inner)
    grids = fill_grids(method, read_grids(method, request.params), outer, inner)
    request.params = as_params(grids)
    n_combinations = len(sizes) * np.prod([len(values) for values in grids.values()], dtype=float)
    if n_combinations > MOST_COMBINATIONS:
        raise InputError(
            f"The grids make {n_combinations:,.0f} combinations; the limit is {MOST_COMBINATIONS}.",
            "params",
        )
    candidates = make_candidates(method, grids, sizes, outer, units)
    return Study(request, material, holdout, splits, outer, grids, candidates), inner


def _shape(data: Dataset, request: AnalysisRequest, splits: list[Split], n_features: int) -> Shape:
    n_rows, n_classes = min(split.n_train for split in splits), len(data.classes or ())
    smallest_class = 0
    if n_classes:
        left_out = np.array([np.bincount(data.y[s.left_out], minlength=n_classes) for s in splits])
        counts = np.bincount(data.y[data.y >= 0], minlength=n_classes) - left_out
        smallest_class = int(counts[counts > 0].min())
    is_whole = request.feature_selection is None
    return Shape(
        n_rows=n_rows,
        n_features=n_features,
        n_classes=n_classes,
        n_test=max(len(split.test) for split in splits),
        smallest_class=smallest_class,
        is_spectral=data.positions is not None,
        is_singular=n_features > n_rows - n_classes or (is_whole and _is_collinear(data, request)),
    )


def _is_collinear(data: Dataset, request: AnalysisRequest) -> bool:
    """A quick guess, for time estimates alone."""
    if any(step.mixes_features for step in request.preprocessing):
        return True
    if data.X.shape[1] > 300:
        return data.positions is not None
    rows = np.nan_to_num(data.X[:: 1 + len(data) // 1000])
    rows = (rows - rows.mean(axis=0))[:, np.ptp(rows, axis=0) > 0]
    rows = divide(rows, np.linalg.norm(rows, axis=0))
    return bool(np.linalg.eigvalsh(rows.T @ rows).min(initial=1) < 1e-6)
