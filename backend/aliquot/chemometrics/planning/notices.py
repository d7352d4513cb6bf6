"""What a reader must know to trust a result: said in the dialog, and again with the result."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from aliquot.chemometrics.arrays import members_of, varies_within
from aliquot.chemometrics.data.splitting import ROW_WISE
from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.planning.flaws import split_units
from aliquot.chemometrics.planning.fold_notices import fold_notices
from aliquot.chemometrics.planning.giveaway import giveaway_notices
from aliquot.chemometrics.planning.samples import sample_notices
from aliquot.chemometrics.planning.search.layout import search_notices
from aliquot.chemometrics.planning.variants import variants
from aliquot.chemometrics.preprocessing.recipe import kept_features
from aliquot.chemometrics.schemas import caveats
from aliquot.chemometrics.schemas.caveats import Notice, note, warn
from aliquot.chemometrics.schemas.records import SHORTCUTS
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.tables.table import Table

SIGNIFICANCE = 0.05
MOST_TWINS_NAMED = 20


def design_notices(method: Method, study: Study) -> list[Notice]:
    """Those that follow from the request and the table, before anything is fitted."""
    request, data = study.request, study.data
    notices = [*sample_notices(data, request, method.task), *_about_data(study)]
    if method.task != "exploration":
        notices += giveaway_notices(data, request)
        notices += [*_about_labels(study), *_about_twins(study), *fold_notices(study)]
        notices += search_notices(study)
    if request.leakage_check and len(study.once(variants, method).keys() & SHORTCUTS) == 1:
        message = "The leakage check has no shortcut to try: no folds or selection could leak here."
        notices.append(note("nothing_to_leak", "leakage_check", message))
    if request.n_permutations:
        notices += _about_permutations(study)
    return notices


def descriptive_notices(method: DescriptiveMethod, table: Table, study: Study) -> list[Notice]:
    task = method.label_task(table, study.request.label_column)
    about_samples = sample_notices(study.data, study.request, task)
    return [*about_samples, *_about_data(study), *method.notices(table, study)]


def _about_data(study: Study) -> Iterator[Notice]:
    data, label = study.data, study.request.label_column
    if data.quality:
        yield note("quality_control", "quality_control", data.quality.summary)
    if data.sparse:
        fate = "Dropped for their gaps"
        if set(data.sparse) <= set(data.feature_names):
            fate = (
                "Each fold drops features by the gaps in its own training rows. On all rows, it is"
            )
        message = f"{fate}: {count(len(data.sparse), 'feature')} ({listing(data.sparse)})."
        yield note("sparse_features", "preprocessing", message)
    if data.n_unlabelled:
        fate = (
            "Read back as unknowns" if find_offer(study.request.method).analyte_help else "Left out"
        )
        message = f"{fate}: {count(data.n_unlabelled, 'row')} with an empty “{label}”."
        yield note("unlabelled_rows", "label_column", message)
    if n_picked := len({each.row for each in study.request.exclusions if each.after_fit}):
        yield note(
            "excluded_after_fit",
            "exclusions",
            f"Excluded after seeing a fitted model: {count(n_picked, 'row')}. Unless the "
            "measurement was at fault, leaving out what a model misses flatters it.",
        )
    if data.label_copies:
        message = f"Not used as a feature, since it only recodes “{label}”: "
        yield warn("label_copy", "label_column", f"{message}{listing(data.label_copies)}.")
    gaps = np.isnan(data.X) & kept_features(study.request.preprocessing, data.signals)
    if gaps.any() and any(step.fills_gaps for step in study.request.preprocessing):
        source = ", each time from the training rows alone" * bool(study.splits or study.holdout)
        yield note(
            "imputed",
            "preprocessing",
            f"Filled in{source}: "
            f"{count(int(gaps.sum()), 'missing value')} in {count(int(gaps.any(1).sum()), 'row')}.",
        )


def _about_labels(study: Study) -> Iterator[Notice]:
    data, request = study.data, study.request
    if 0 < len(data.mixed_samples) < data.n_samples:
        yield warn(
            "mixed_labels",
            "label_column",
            f"The replicates of {listing(data.mixed_samples)} differ in “{request.label_column}”, "
            "so there is no verdict per sample. Is that a typing error?",
        )
    if request.feature_selection and request.feature_selection.scope == "all_rows":
        yield warn(
            "selection_on_all_rows",
            "feature_selection.scope",
            "Features are selected once on all rows, test rows included, so the cross-validated "
            "figures are optimistic. Even pure noise can score well this way.",
            caveats.SELECTED_ON_ALL_ROWS,
        )
    if study.splits and request.cv_method != "time_series":
        grouped = request.cv_method not in ROW_WISE
        sizes = np.bincount(data.y) if data.classes else np.empty(0)
        lone = data.lone_classes if grouped else np.flatnonzero(sizes == 1)
        if len(lone):
            unit = f"value of “{request.group_column}”" if request.group_column else "sample"
            yield warn(
                "lone_class",
                "label_column",
                f"Only one {unit if grouped else 'row'} stands for each of these classes: "
                f"{listing(data.label(code) for code in lone)}. When it is tested the model has "
                "never seen its class, so it always counts as wrong.",
            )


def _about_twins(study: Study) -> Iterator[Notice]:
    """Samples under different names whose readings are the same."""
    data, parts = study.data, [each for each in (study.data, study.holdout) if each is not None]
    twins = np.concatenate([each.twins for each in parts])
    samples = np.concatenate([each.samples for each in parts])
    y = np.concatenate([each.y for each in parts])
    copied = np.flatnonzero(np.isin(twins, varies_within(samples, twins)))
    copies, conflicts = [], []
    for members in members_of(twins[copied]) if len(copied) else ():
        rows = copied[members]
        labels = {
            data.sample_names[code]: listing(
                map(data.label, np.unique(y[rows][samples[rows] == code]))
            )
            for code in np.unique(samples[rows])
        }
        if len(set(labels.values())) == 1:
            copies.append(" = ".join(labels))
        else:
            conflicts.append(" = ".join(f"{name} ({label})" for name, label in labels.items()))
    if conflicts:
        yield warn(
            "conflicting_twins",
            "label_column",
            f"These samples have exactly the same readings but differ in "
            f"“{study.request.label_column}”: {listing(conflicts, MOST_TWINS_NAMED)}. No model can "
            "get both right. Was one pasted over the other?",
        )
    if copies:
        is_kept = study.splits and not split_units(data.twins, study.splits)
        yield note(
            "copied_samples",
            "cv_folds",
            f"These samples have exactly the same readings: {listing(copies, MOST_TWINS_NAMED)}."
            + " The folds keep each with its twin." * bool(is_kept),
        )


def _about_permutations(study: Study) -> Iterator[Notice]:
    smallest = study.once(design_shuffle).smallest_p_value(study.data.classes is not None)
    if smallest > SIGNIFICANCE * (1 + 1e-9):
        yield warn(
            "few_arrangements",
            "n_permutations",
            f"The labels can be arranged in only {count(round(1 / smallest), 'distinct way')}, "
            f"too few for p to reach {SIGNIFICANCE} however good the model is.",
        )
    elif 1 / (study.request.n_permutations + 1) > SIGNIFICANCE:
        yield warn(
            "few_permutations",
            "n_permutations",
            f"p can reach {SIGNIFICANCE} only from {ceil(1 / SIGNIFICANCE) - 1} permutations up.",
        )
