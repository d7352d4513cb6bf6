"""Which validation suits this table: by size, balance, replicates, time and tuning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
from pydantic import JsonValue

from aliquot.chemometrics.arrays import Indices, count_distinct, varies_within
from aliquot.chemometrics.data.columns import encode, filled_rows, looks_measured, read_time
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import ROW_WISE
from aliquot.chemometrics.planning.flaws import follows_levels, lost_classes
from aliquot.chemometrics.planning.giveaway import advise_on_giveaways
from aliquot.chemometrics.planning.samples import advise_on_samples
from aliquot.chemometrics.planning.schemes import (
    LEAVE_ONE_OUT_BELOW,
    STRATIFIED,
    can_run,
    default_folds,
)
from aliquot.chemometrics.schemas.dialog import Advice, Fix
from aliquot.chemometrics.schemas.request import AnalysisRequest, CvMethod, Task
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError, listing
from aliquot.tables.groups import is_amount
from aliquot.tables.table import Table

IMBALANCE = 2
MANY_SAMPLES = 10_000
TIME_WORDS = {"date", "day", "time", "timestamp", "datetime", "week", "month", "year", "order"}
BATCH_WORDS = {"batch", "plate", "lot", "site", "instrument", "operator", "lab", "session"}
_RATE = re.compile(r"((?<![a-z])per[ _.]|/ ?)[\d _.]*(day|week|month|year)")
"""`Loss per month` is no time."""
_USE_PLS = Fix(label="Use PLS", changes={"method": "pls", "params": {}})


def _fix(label: str, **changes: JsonValue) -> Fix:
    return Fix(label=label, changes=changes)


def _scheme(label: str, cv_method: str, **changes: JsonValue) -> Fix:
    plain: dict[str, JsonValue] = {"cv_folds": None, "cv_repeats": 1}
    return _fix(label, cv_method=cv_method, **(plain | changes))


def advise_method(table: Table, request: AnalysisRequest, task: Task) -> Iterator[Advice]:
    """A method for classes was given a quantity, or the other way round."""
    name = request.label_column
    if name not in table.column_names:
        return
    if task == "classification" and looks_measured(table, name):
        message = f"“{name}” is a quantity, which calls for a regression method."
        yield Advice(code="method", message=message, fix=_USE_PLS)
    elif task == "regression" and table.column(name).numbers is None:
        message = f"“{name}” holds text, which calls for a method for classes."
        yield Advice(code="method", message=message, fix=_fix("Use LDA", method="lda", params={}))


def advise(
    table: Table, data: Dataset, request: AnalysisRequest, study: Study | None
) -> list[Advice]:
    """Also for a request with errors, since a fix may be the way out of them."""
    advice = [*advise_on_samples(data, request), *advise_on_giveaways(data, request)]
    if data.classes and is_amount(label := request.label_column or "", table.column(label)):
        message = f"“{label}” is a quantity. As classes, its values lose their order and spacing."
        advice.append(Advice(code="quantity", message=message, fix=_USE_PLS))
    advice += _lone_classes(data, request)
    advice += [*_lost_labels(study)] or _scheme_advice(data, request)
    if request.group_column is None and request.cv_method not in ("time_series", "none"):
        advice += _structure(table, data, request)
    if request.feature_selection and request.feature_selection.scope == "all_rows":
        inside = request.feature_selection.model_dump() | {"scope": "inside_folds"}
        advice.append(
            Advice(
                code="select_inside",
                message="Select features inside each fold, so that test rows have no say in them.",
                fix=_fix("Select inside folds", feature_selection=inside),
            )
        )
    if study is not None and study.is_tuned and study.splits:
        advice.append(
            Advice(
                code="nested",
                message=f"{len(study.candidates):,} settings are compared inside each training "
                "fold (nested cross-validation), so tuning cannot flatter the result.",
            )
        )
    return advice


def _lone_classes(data: Dataset, request: AnalysisRequest) -> Iterator[Advice]:
    lone = data.lone_classes
    if not len(lone) or count_distinct(data.y) - len(lone) < 2 or request.cv_method == "none":
        return
    rows = [
        row for index in np.flatnonzero(np.isin(data.y, lone)) for row in data.table_rows[index]
    ]
    reason = (
        "The only sample of its class" if not request.group_column else "Its class is one group"
    )
    exclusions: list[JsonValue] = [each.model_dump() for each in request.exclusions]
    exclusions += [{"row": row, "reason": reason} for row in rows]
    yield Advice(
        code="lone_class",
        message=f"A class needs two independent samples to be both learned and tested. These have "
        f"one: {listing(data.label(code) for code in lone)}.",
        fix=_fix(f"Leave {'it' if len(lone) == 1 else 'them'} out", exclusions=exclusions),
    )


def _lost_labels(study: Study | None) -> Iterator[Advice]:
    """The notice says what the folds lose. This offers the way out, where there is one."""
    if study is None or (scheme := STRATIFIED.get(study.request.cv_method)) is None:
        return
    data, request, splits = study.data, study.request, study.splits
    if not len(lost_classes(data, request, splits)) and not follows_levels(data, request, splits):
        return
    is_possible = can_run(data, request.model_copy(update={"cv_method": scheme}))
    folds = request.cv_folds if is_possible else None
    yield Advice(
        code="stratify",
        message=f"These folds happen to follow “{request.label_column}”. Stratified folds spread "
        "its values evenly, so that every model trains on all of them.",
        fix=_fix("Stratify the folds", cv_method=scheme, cv_folds=folds),
    )


def _scheme_advice(data: Dataset, request: AnalysisRequest) -> Iterator[Advice]:
    scheme, folds, n = request.cv_method, request.cv_folds or 0, data.n_groups
    if scheme == "none":
        message = "Without cross-validation there is no estimate for new samples."
        yield Advice(code="validate", message=message, fix=_fix("Cross-validate", cv_method=None))
        return
    if data.each_class_is_one_sample or scheme == "time_series":
        return
    units = f"values of “{request.group_column}”" if request.group_column else "samples"
    has_replicates = data.has_sample_column and n < len(data)
    sizes = data.class_sizes(data.groups).values() if data.classes else [1]
    is_imbalanced = max(sizes) >= IMBALANCE * min(sizes) and min(sizes) >= 2
    is_exhaustive = scheme == "leave_one_out" or folds == n
    if has_replicates and scheme in ROW_WISE:
        yield Advice(
            code="replicates",
            message=f"The {len(data):,} rows are replicates or copies of {n:,} samples. Keep each "
            "sample's rows in one fold, or the model is tested on samples that it has seen.",
            fix=_scheme("Use Group K-Fold", "group"),
        )
    elif is_imbalanced and scheme in ("kfold", "group") and not is_exhaustive:
        yield Advice(
            code="imbalance",
            message=f"The classes range from {min(sizes):,} to {max(sizes):,} {units}. "
            "Stratified folds keep the rare ones in every training set.",
            fix=_scheme("Stratify the folds", STRATIFIED[scheme]),
        )
    elif n < LEAVE_ONE_OUT_BELOW and not is_exhaustive and 2 <= folds < min(n, 10):
        exhaustive = "leave_one_out" if scheme in ROW_WISE else "group"
        yield Advice(
            code="small",
            message=f"With only {n} {units}, each of {folds} folds takes many away from training. "
            "Leaving one out at a time wastes the fewest.",
            fix=_scheme(
                f"Leave one {'group' if request.group_column else 'sample'} out", exhaustive
            ),
        )
    elif n > MANY_SAMPLES and (folds > 5 or is_exhaustive):
        yield Advice(
            code="large",
            message=f"With {n:,} {units}, 5 folds give much the same estimate in less time.",
            fix=_fix("Use 5 folds", cv_folds=5),
        )
    elif has_replicates and n == data.n_samples and not request.group_column:
        how = "Each sample is" if is_exhaustive else "Whole samples are"
        yield Advice(
            code="suitable",
            message=f"{how} tested with all replicates held out, which suits {n:,} samples "
            f"measured in {len(data):,} rows.",
        )


def _structure(table: Table, data: Dataset, request: AnalysisRequest) -> Iterator[Advice]:
    """Columns that look like batches or time, and that whole samples are nested in."""
    found: set[str] = set()
    for name in table.annotations:
        words = set(re.findall(r"[a-z]+", _RATE.sub("", name.lower())))
        kind = "time" if words & TIME_WORDS else "batch" if words & BATCH_WORDS else None
        if kind is None or kind in found or name in (request.label_column, table.sample_column):
            continue
        codes = _nesting_codes(table, data, name)
        if codes is None:
            continue
        batches = replace(data, groups=codes)
        advice = _confounding(batches, name)
        if advice is None and batches.n_groups >= 3:
            advice = (
                _time_advice(table, data, name) if kind == "time" else _batch_advice(batches, name)
            )
        if advice is not None:
            found.add(kind)
            yield advice


def _confounding(batches: Dataset, name: str) -> Advice | None:
    is_confounded = 1 < len(batches.lone_classes) == count_distinct(batches.y) == batches.n_groups
    if not is_confounded or batches.each_class_is_one_sample:
        return None
    return Advice(
        code="confounded",
        message=f"Each class has a value of “{name}” to itself, so no validation can tell a "
        f"difference between the classes from one that comes with “{name}”.",
    )


def _nesting_codes(table: Table, data: Dataset, name: str) -> Indices | None:
    """A column's value for each row of the data, if every sample has exactly one."""
    column, sizes = table.annotations[name], [len(rows) for rows in data.table_rows]
    rows = np.fromiter(chain.from_iterable(data.table_rows), dtype=np.intp)
    if len(filled_rows(column, rows)) < len(rows):
        return None
    codes = encode(column, rows)[0]
    is_nested = not len(varies_within(codes, np.repeat(data.samples, sizes)))
    return codes[np.cumsum(sizes) - 1] if is_nested else None


def _time_advice(table: Table, data: Dataset, name: str) -> Advice | None:
    try:
        in_time = replace(data, time=read_time(table, name, data.first_rows))
    except InputError:
        return None
    if not _can_run(in_time, "time_series"):
        return None
    return Advice(
        code="time",
        message=f"“{name}” orders the samples in time. If the model is to predict later "
        "measurements, train on the past only, so that drift counts against it.",
        fix=_scheme("Walk forward", "time_series", order_column=name, n_permutations=0),
    )


def _batch_advice(batches: Dataset, name: str) -> Advice | None:
    if batches.n_groups == batches.n_samples or not _can_run(batches, "group"):
        return None
    return Advice(
        code="batch",
        message=f"The samples come in {batches.n_groups} values of “{name}”. Leaving each out "
        "whole shows how the model does on a new one.",
        fix=_scheme(f"Group by {name}", "group", group_column=name),
    )


def _can_run(data: Dataset, scheme: CvMethod) -> bool:
    request = AnalysisRequest(method="", cv_method=scheme)
    request.cv_folds = default_folds(data, scheme, request)
    return can_run(data, request)
