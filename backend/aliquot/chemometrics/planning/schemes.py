"""Which cross-validation scheme a request gets by default, and which it cannot have."""

import numpy as np

from aliquot.chemometrics.arrays import count_distinct
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import (
    ROW_WISE,
    most_walk_forward_folds,
    outer_splits,
    start_times,
)
from aliquot.chemometrics.planning.flaws import follows_levels, lost_classes
from aliquot.chemometrics.schemas.dialog import SchemeChoice
from aliquot.chemometrics.schemas.request import AnalysisRequest, CvMethod
from aliquot.errors import InputError, listing
from aliquot.phrases import count

MOST_DEFAULT_FOLDS = 200
MOST_FOLDS = 10_000
MOST_PREDICTIONS = 500_000
MOST_WALKED_ROWS = 20_000_000
"""Rows times folds: a walk-forward fold lists most rows, where others list a few."""
LEAVE_ONE_OUT_BELOW = 50
USUAL_REPLICATES = 6


STRATIFIED: dict[CvMethod | None, CvMethod] = {"group": "stratified_group", "kfold": "stratified"}

_SCHEMES = [
    SchemeChoice(
        name="group", label="Group K-Fold", help="All replicates of a sample are tested together."
    ),
    SchemeChoice(
        name="stratified",
        label="Stratified K-Fold",
        help="Rows at random, with the classes in proportion.",
    ),
    SchemeChoice(
        name="kfold", label="Random K-Fold", help="Rows at random, for tables without replicates."
    ),
    SchemeChoice(
        name="stratified_group",
        label="Stratified Group K-Fold",
        help="Whole samples, with the classes or the range of values spread over the folds.",
    ),
    SchemeChoice(
        name="leave_one_out",
        label="Leave One Out",
        help="Each row is tested by a model of all the others.",
        takes_folds=False,
        takes_repeats=False,
    ),
    SchemeChoice(
        name="time_series",
        label="Walk-Forward",
        help="Each model trains on the past and predicts what follows.",
        takes_repeats=False,
        takes_order=True,
    ),
    SchemeChoice(
        name="none",
        label="No cross-validation",
        help="Training figures only, which say little about new samples.",
        takes_folds=False,
        takes_repeats=False,
        validates=False,
    ),
]
SCHEMES = {scheme.name: scheme for scheme in _SCHEMES}


def describe_validation(request: AnalysisRequest) -> str:
    text = SCHEMES[request.cv_method or "none"].label
    if request.group_column:
        text += f" by “{request.group_column}”"
    if request.cv_folds:
        text += f", {request.cv_folds} folds"
    if request.cv_repeats > 1:
        text += f", {request.cv_repeats} repeats"
    if (selection := request.feature_selection) is not None:
        where = "inside each fold" if selection.scope == "inside_folds" else "once on all rows"
        text += f", features selected {where}"
    return text


def choose_scheme(data: Dataset, request: AnalysisRequest) -> tuple[CvMethod, int | None]:
    """The scheme that will run and its number of folds, with defaults where they are omitted."""
    scheme = request.cv_method or _default_scheme(data, request)
    if not SCHEMES[scheme].takes_folds:
        # Given a number of folds, Chrometrica runs these as Random K-Fold.
        return (scheme, None) if request.cv_folds is None else ("kfold", request.cv_folds)
    folds = default_folds(data, scheme, request) if request.cv_folds is None else request.cv_folds
    if request.cv_method is None and scheme in STRATIFIED:
        # The smallest class may allow fewer stratified folds than the default number.
        fitting = min(folds, default_folds(data, STRATIFIED[scheme], request))
        plain, stratified = (
            request.model_copy(update={"cv_method": name, "cv_folds": number})
            for name, number in [
                (scheme, folds),
                (STRATIFIED[scheme], folds if request.cv_folds or scheme == "group" else fitting),
            ]
        )
        if _is_uneven(data, plain, request.cv_folds is None) and can_run(data, stratified):
            return STRATIFIED[scheme], stratified.cv_folds
    return scheme, folds


def _is_uneven(data: Dataset, request: AnalysisRequest, has_default_folds: bool) -> bool:
    """Whether folds that ignore the label happen to follow it, as with samples in rotation."""
    is_grouped = request.cv_method == "group"
    if request.cv_folds == data.n_groups if is_grouped else data.classes is None:
        return False
    if not can_run(data, request):
        return False
    splits = outer_splits(data, request, data.y)
    if data.classes is None:
        return follows_levels(data, request, splits)
    if is_grouped and has_default_folds:
        held = np.array([np.isin(np.unique(data.y), data.y[split.test]) for split in splits])
        return not held.all()
    return bool(len(lost_classes(data, request, splits)))


def can_run(data: Dataset, request: AnalysisRequest) -> bool:
    try:
        check_scheme(data, request)
    except InputError:
        return False
    return True


def _default_scheme(data: Dataset, request: AnalysisRequest) -> CvMethod:
    if request.order_column is not None:
        return "time_series"
    if request.group_column is not None:
        return "group"
    if not data.has_sample_column:
        is_plain = request.cv_folds is None and request.cv_repeats == 1
        if len(data) < LEAVE_ONE_OUT_BELOW and is_plain:
            return "leave_one_out"
        return "kfold" if data.classes is None else "stratified"
    return "kfold" if data.each_class_is_one_sample else "group"


def default_folds(data: Dataset, scheme: CvMethod, request: AnalysisRequest) -> int:
    if scheme == "group":
        folds = data.n_groups
    elif scheme == "stratified" and data.classes is not None:
        sizes = data.class_sizes(np.arange(len(data))).values()
        folds = min(10, *sizes, _most_folds(data, scheme, request)[0])
    elif scheme == "kfold" and data.has_sample_column and data.each_class_is_one_sample:
        folds = len(data) // USUAL_REPLICATES
    else:
        folds = min(5, _most_folds(data, scheme, request)[0])
    return 10 if folds > MOST_DEFAULT_FOLDS else max(2, folds)


def _most_folds(data: Dataset, scheme: CvMethod, request: AnalysisRequest) -> tuple[int, str]:
    """The limit on the number of folds, and its reason."""
    if scheme == "time_series":
        sizes = np.unique(start_times(data), return_counts=True)[1]
        # One row is too little to train on, so the next time point joins it.
        most = most_walk_forward_folds(len(sizes), request.gap) - int(sizes[0] == 1)
        gap = f" and a gap of {request.gap}" if request.gap else ""
        reason = f"the samples start at {count(len(sizes), 'distinct time')}{gap}"
        for_memory = MOST_WALKED_ROWS // len(data), f"there are {len(data):,} rows"
        return min((most, reason), for_memory)
    if scheme == "stratified" and data.classes is not None:
        largest = max(data.class_sizes(data.loose_units).values())
        return largest, f"the largest class holds {count(largest, 'distinct row')}"
    if scheme in ROW_WISE:
        n_units = count_distinct(data.loose_units)
        return (
            n_units,
            f"the selection holds {count(n_units, 'distinct ' * (n_units < len(data)) + 'row')}",
        )
    groups = count(data.n_groups, "distinct " * (data.n_groups < data.n_samples) + "sample")
    if request.group_column:
        groups = f"{count(data.n_groups, 'value')} of “{request.group_column}”"
    return data.n_groups, f"the selected rows hold {groups}"


def check_scheme(data: Dataset, request: AnalysisRequest) -> None:
    """Refuse a scheme that cannot run on these rows, naming the limit."""
    scheme, folds = request.cv_method, request.cv_folds
    assert scheme is not None
    _check_options(data, request, scheme)
    if scheme == "none":
        return
    most, reason = _most_folds(data, scheme, request)
    label = SCHEMES[scheme].label
    if most < 2:
        raise InputError(f"{label} needs at least 2 folds, but {reason}.", "cv_folds")
    folds = most if folds is None else folds
    if folds < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {folds}.", "cv_folds")
    if scheme == "stratified":
        sizes = data.class_sizes(np.arange(len(data)))
        if small := [f"{name} ({size})" for name, size in sizes.items() if size < folds]:
            raise InputError(
                f"{label} with {folds} folds needs at least {folds} rows in every class. "
                f"Too small: {listing(small, limit=30)}.",
                "cv_folds",
            )
    if folds > most:
        raise InputError(
            f"{label} allows at most {most} folds here, not {folds}, because {reason}.", "cv_folds"
        )
    if folds * request.cv_repeats > MOST_FOLDS:
        raise InputError(
            f"That makes {folds * request.cv_repeats:,} folds; the limit is {MOST_FOLDS:,}.",
            "cv_folds",
        )
    if request.cv_repeats > 1 and len(data) * request.cv_repeats > MOST_PREDICTIONS:
        raise InputError(
            f"Rows times repeats may be at most {MOST_PREDICTIONS:,}, "
            f"not {len(data) * request.cv_repeats:,}.",
            "cv_repeats",
        )


def _check_options(data: Dataset, request: AnalysisRequest, scheme: CvMethod) -> None:
    label = SCHEMES[scheme].label
    if scheme == "stratified" and data.classes is None:
        raise InputError(f"{label} balances classes, but this label is a quantity.", "cv_method")
    if scheme in ROW_WISE and request.group_column is not None:
        raise InputError(
            f"{label} would split the groups of “{request.group_column}”. "
            "Choose Group K-Fold, or no group column.",
            "group_column",
        )
    is_grouped = scheme not in (*ROW_WISE, "none")
    if is_grouped and len(data.lone_classes) == count_distinct(data.y):
        unit = f"value of “{request.group_column}”" if request.group_column else "sample"
        raise InputError(
            f"Each class is a single {unit}, so {label} would test every class with a model "
            "that has never seen it. Choose Random K-Fold, or another label.",
            "cv_method",
        )
    if request.cv_repeats > 1 and not SCHEMES[scheme].takes_repeats:
        raise InputError(f"{label} is the same every time, so it has no repeats.", "cv_repeats")
    if is_grouped and request.cv_repeats > 1 and request.cv_folds == data.n_groups:
        raise InputError(
            f"With a fold for each of the {data.n_groups} groups every repeat is the same. "
            "Choose fewer folds, or one repeat.",
            "cv_repeats",
        )
    for field in ("order_column", "window", "gap"):
        if getattr(request, field) and not SCHEMES[scheme].takes_order:
            raise InputError(f"This applies to Walk-Forward only, not to {label}.", field)
