"""The verdict on a request before it is queued: all that the dialog shows."""

import numpy as np

from aliquot.chemometrics.arrays import count_distinct, members_of
from aliquot.chemometrics.data.columns import suited_task
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.quality.injections import control_rows
from aliquot.chemometrics.data.rows import sample_column
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE, offers
from aliquot.chemometrics.methods.auto import AUTO, method_of
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.advice import advise, advise_method
from aliquot.chemometrics.planning.notices import descriptive_notices, design_notices
from aliquot.chemometrics.planning.parameters import unused_values
from aliquot.chemometrics.planning.parts import count_models, estimate_seconds, permutation_run
from aliquot.chemometrics.planning.resolution import MOST_CLASSES, resolve
from aliquot.chemometrics.planning.samples import advise_on_samples
from aliquot.chemometrics.planning.schemes import describe_validation
from aliquot.chemometrics.planning.search.layout import search_offer
from aliquot.chemometrics.schemas.dialog import ClassSize, RequestCheck, SampleFolds
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError, Problem
from aliquot.tables.table import Table

MOST_DIAGRAM_SAMPLES = 300
MOST_DAYS = 7
SUGGESTED_PERMUTATIONS = (999, 199)
SUGGESTED_SECONDS = 10
CHOICES = ("cv_method", "group_column", "feature_selection.scope")
"""The fields that `describe_validation` tells of."""


def check_request(table: Table, request: AnalysisRequest) -> RequestCheck:
    resolution = resolve(table, request)
    data, study = resolution.data, resolution.study
    check = RequestCheck(request=resolution.request, errors=list(resolution.errors))
    check.n_controls = int(control_rows(table, check.request.label_column).sum())
    method = offers().get(request.method)
    if method is AUTO:
        check.search, method = search_offer(table, check.request), None
        if resolution.data is not None:
            method = method_of(check.request)
    elif method is not None and check.errors:
        check.advice = list(advise_method(table, check.request, method.task))
    if method is None or data is None or check.advice:
        return check
    check.n_rows, check.n_samples, check.n_features = len(data), data.n_samples, data.X.shape[1]
    check.classes = _class_sizes(data)
    check.excluded_samples = list(dict.fromkeys(excluded_samples(table, check.request).values()))
    if (n_sensors := len(set(data.sensors))) < check.n_features:
        check.n_sensors = n_sensors
    if resolution.units is not None:
        check.selection_unit, check.n_selectable = resolution.units.noun, len(resolution.units)
    if method.task != "exploration":
        check.advice = advise(table, data, resolution.request, study)
    elif method.label_help:
        check.advice = list(advise_on_samples(data, resolution.request))
    if study is None:
        return check
    check.n_features = study.material.n_features
    if descriptive := DESCRIPTIVE.get(method.name):
        check.notices = descriptive_notices(descriptive, table, study)
        check.estimated_seconds = descriptive.seconds(study)
        return check
    method = method_of(study.request)
    if check.search:
        check.search.recipes = list(dict.fromkeys(arm.recipe for arm in study.arms))
    check.notices = [*design_notices(method, study), *unused_values(request, study)]
    check.tuned = [name for name, values in study.grids.items() if len(values) > 1]
    check.n_models = count_models(method, study)
    check.estimated_seconds = estimate_seconds(method, study)
    check.suggested_permutations = _suggest_permutations(method, study)
    check.n_folds = study.n_folds
    check.fold_diagram = _fold_diagram(study)
    if (days := check.estimated_seconds / 86_400) > MOST_DAYS:
        check.errors.append(
            Problem(
                field="n_permutations" if request.n_permutations else "cv_folds",
                message=f"Training {check.n_models:,} models would take about {days:,.0f} days; "
                f"the limit is {MOST_DAYS}. Use fewer permutations or folds, or tune less.",
            )
        )
    return check


def suited_method(table: Table, label: str | None) -> str:
    """The first method of the registry for this kind of label."""
    task = "exploration" if label is None else suited_task(table, label)
    return next(name for name, method in METHODS.items() if method.task == task)


def default_name(check: RequestCheck) -> str:
    """A run whose validation calls for a caveat names it, to stand apart from a sound one."""
    plain, marked = automatic_names(check.request)
    is_marked = any(
        each.caveat and each.level == "warning" and each.field in CHOICES for each in check.notices
    )
    return marked if is_marked else plain


def automatic_names(request: AnalysisRequest) -> tuple[str, str]:
    """Without its validation, and with it."""
    method = offers()[request.method].label
    name = f"{method}: {request.label_column}" if request.label_column else method
    return name, f"{name} ({describe_validation(request)})"


def excluded_samples(table: Table, request: AnalysisRequest) -> dict[int, str]:
    """By row, for a resolved request."""
    if not request.exclusions:
        return {}
    column = sample_column(table, request)
    names = column.text if column else table.sample_names
    return {row: names[row] for row in sorted(each.row for each in request.exclusions)}


def _class_sizes(data: Dataset) -> list[ClassSize]:
    if data.classes is None or len(data.classes) > MOST_CLASSES:
        return []
    return [
        ClassSize(
            name=data.classes[data.y[rows[0]]],
            n_rows=len(rows),
            n_samples=count_distinct(data.samples[rows]),
        )
        for rows in members_of(data.y)
        if data.y[rows[0]] >= 0
    ]


def _suggest_permutations(method: Method, study: Study) -> int:
    """As many as take only seconds, where the test is valid."""
    try:
        runs = [permutation_run(method, study, count) for count in SUGGESTED_PERMUTATIONS]
    except InputError:
        return 0
    quick = (run for run in runs if run.seconds(run.n_folds, run.n_labellings) <= SUGGESTED_SECONDS)
    return next((run.n_labellings for run in quick), 0)


def _fold_diagram(study: Study) -> list[SampleFolds]:
    diagram: list[SampleFolds] = []
    for data in filter(None, (study.data, study.holdout)) if study.splits else ():
        is_held_out = data is study.holdout
        folds = np.full(len(data), -1) if is_held_out else study.fold_of_row
        first_rows = np.sort(np.unique(data.samples, return_index=True)[1])
        for row in first_rows[: MOST_DIAGRAM_SAMPLES - len(diagram)]:
            own = folds[data.samples == data.samples[row]].tolist()
            diagram.append(
                SampleFolds(
                    sample=data.sample_names[data.samples[row]],
                    label=data.classes[data.y[row]] if data.classes else None,
                    folds=[fold if fold >= 0 else None for fold in own],
                    held_out=is_held_out,
                )
            )
    return diagram
