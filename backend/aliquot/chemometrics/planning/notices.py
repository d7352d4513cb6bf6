"""What a reader must know to trust a result: said in the dialog, and again with the result."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from aliquot.chemometrics.arrays import count_distinct, members_of, varies_within
from aliquot.chemometrics.data.splitting import ROW_WISE, start_times
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.phrases import count, percent
from aliquot.chemometrics.planning.flaws import follows_levels, lost_classes, split_units
from aliquot.chemometrics.planning.giveaway import giveaway_notices
from aliquot.chemometrics.planning.samples import sample_notices
from aliquot.chemometrics.planning.schemes import SCHEMES
from aliquot.chemometrics.planning.variants import variants
from aliquot.chemometrics.preprocessing.recipe import kept_features
from aliquot.chemometrics.schemas import caveats
from aliquot.chemometrics.schemas.result import (
    SHORTCUTS,
    Caveat,
    ClassMetrics,
    Notice,
    ValidatedResult,
)
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import listing

SIGNIFICANCE = 0.05
MOST_TWINS_NAMED = 20


def _note(code: str, field: str | None, message: str, caveat: Caveat | None = None) -> Notice:
    return Notice(code=code, field=field, message=message, caveat=caveat)


def _warn(code: str, field: str | None, message: str, caveat: Caveat | None = None) -> Notice:
    return Notice(code=code, field=field, level="warning", message=message, caveat=caveat)


def design_notices(method: Method, study: Study) -> list[Notice]:
    """Those that follow from the request and the table, before anything is fitted."""
    request, data = study.request, study.data
    notices = [*sample_notices(data, request, method.task), *_about_data(study)]
    if method.task != "exploration":
        notices += giveaway_notices(data, request)
        notices += [*_about_labels(study), *_about_lost_labels(study), *_about_twins(study)]
        notices += [*_about_folds(study), *_about_holdout(study)]
    if request.leakage_check and len(study.once(variants, method).keys() & SHORTCUTS) == 1:
        message = "The leakage check has no shortcut to try: no folds or selection could leak here."
        notices.append(_note("nothing_to_leak", "leakage_check", message))
    if request.n_permutations:
        notices += _about_permutations(study)
    return notices


def _about_data(study: Study) -> Iterator[Notice]:
    data, label = study.data, study.request.label_column
    if data.n_unlabelled:
        message = f"Left out: {count(data.n_unlabelled, 'row')} with an empty “{label}”."
        yield _note("unlabelled_rows", "label_column", message)
    if n_picked := len({each.row for each in study.request.exclusions if each.after_fit}):
        yield _note(
            "excluded_after_fit",
            "exclusions",
            f"Excluded after seeing a fitted model: {count(n_picked, 'row')}. Unless the "
            "measurement was at fault, leaving out what a model misses flatters it.",
        )
    if data.label_copies:
        message = f"Not used as a feature, since it only recodes “{label}”: "
        yield _warn("label_copy", "label_column", f"{message}{listing(data.label_copies)}.")
    gaps = np.isnan(data.X) & kept_features(study.request.preprocessing, data.signals)
    if gaps.any():
        yield _note(
            "imputed",
            "preprocessing",
            f"Filled in, each time from the training rows alone: "
            f"{count(int(gaps.sum()), 'missing value')} in {count(int(gaps.any(1).sum()), 'row')}.",
        )


def _about_labels(study: Study) -> Iterator[Notice]:
    data, request = study.data, study.request
    if 0 < len(data.mixed_samples) < data.n_samples:
        yield _warn(
            "mixed_labels",
            "label_column",
            f"The replicates of {listing(data.mixed_samples)} differ in “{request.label_column}”, "
            "so there is no verdict per sample. Is that a typing error?",
        )
    if request.feature_selection and request.feature_selection.scope == "all_rows":
        yield _warn(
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
            yield _warn(
                "lone_class",
                "label_column",
                f"Only one {unit if grouped else 'row'} stands for each of these classes: "
                f"{listing(data.label(code) for code in lone)}. When it is tested the model has "
                "never seen its class, so it always counts as wrong.",
            )


def _about_lost_labels(study: Study) -> Iterator[Notice]:
    data, request = study.data, study.request
    scheme = SCHEMES[request.cv_method or "none"].label
    if len(lost := lost_classes(data, request, study.splits)):
        yield _warn(
            "lost_class",
            "cv_method",
            f"{scheme} tests these classes with a model trained on few or none of their samples: "
            f"{listing(data.label(code) for code in lost)}. That lowers the figures, however good "
            "the method is.",
            caveats.LOST_LABELS,
        )
    elif follows_levels(data, request, study.splits):
        yield _warn(
            "lost_level",
            "cv_method",
            f"{scheme} puts samples with like values of “{request.label_column}” in one fold, so "
            "each model must predict values that it has not seen. That makes the errors larger.",
            caveats.LOST_LABELS,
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
        yield _warn(
            "conflicting_twins",
            "label_column",
            f"These samples have exactly the same readings but differ in "
            f"“{study.request.label_column}”: {listing(conflicts, MOST_TWINS_NAMED)}. No model can "
            "get both right. Was one pasted over the other?",
        )
    if copies:
        is_kept = study.splits and not split_units(data.twins, study.splits)
        yield _note(
            "copied_samples",
            "cv_folds",
            f"These samples have exactly the same readings: {listing(copies, MOST_TWINS_NAMED)}."
            + " The folds keep each with its twin." * bool(is_kept),
        )


def _about_folds(study: Study) -> Iterator[Notice]:
    data, request = study.data, study.request
    if not study.splits:
        return
    has_twins = count_distinct(data.twins) < len(data)
    n_split = split_units(data.twins, study.splits) if has_twins else 0
    if data.each_class_is_one_sample:
        yield _note(
            "recognition",
            "cv_method",
            "Each class is one sample, so this measures recognising known samples from their "
            "other replicates, not predicting new ones.",
            caveats.KNOWN_SAMPLES,
        )
    elif request.cv_method in ROW_WISE and n_split:
        yield _warn(
            "splits_replicates",
            "cv_method",
            f"{SCHEMES[request.cv_method].label} puts replicates or copies of "
            f"{count(n_split, 'sample')} on both sides of a split. "
            "The model has then seen the sample it is tested on, so the figures are optimistic.",
            caveats.SPLIT_SAMPLES,
        )
    elif n_split:
        yield _warn(
            "splits_replicates",
            "group_column",
            f"Replicates or copies of {count(n_split, 'sample')} lie in several values of "
            f"“{request.group_column}”, and so on both sides of a split. This tests known samples "
            f"under a new “{request.group_column}”, and is optimistic for new samples.",
            caveats.SPLIT_SAMPLES,
        )
    if not data.has_sample_column and request.group_column is None:
        yield _note(
            "independent_rows",
            "cv_method",
            "This table has no sample column, so its rows are taken as independent samples "
            "(identical rows stay together). If some are replicates, name the samples first.",
        )
    if request.cv_method == "time_series":
        n_tested = count_distinct(data.samples[np.concatenate([s.test for s in study.splits])])
        yield _note(
            "walk_forward",
            "cv_method",
            f"Walk-forward tests the later {n_tested} of {data.n_samples} samples; the earliest "
            "only train. Each is tested whole, in the fold where its first replicate falls.",
        )


def _about_holdout(study: Study) -> Iterator[Notice]:
    data, holdout = study.data, study.holdout
    if holdout is None:
        return
    yield _note(
        "holdout",
        "holdout",
        f"{count(holdout.n_samples, 'sample')} ({count(len(holdout), 'row')}) set aside. "
        "Cross-validation, tuning and the final model use only the others.",
    )
    if len(shared := np.unique(holdout.samples[np.isin(holdout.twins, data.twins)])):
        yield _warn(
            "holdout_splits_samples",
            "holdout",
            f"Replicates or copies of {listing(data.sample_names[code] for code in shared)} also "
            "lie outside the hold-out set, so its figures are optimistic for new samples.",
            caveats.SEEN_HOLDOUT,
        )
    elif (column := study.request.group_column) and np.isin(holdout.groups, data.groups).any():
        yield _warn(
            "holdout_splits_groups",
            "holdout",
            f"The hold-out set shares values of “{column}” with the training rows, so it does not "
            f"test the model on a new “{column}”.",
        )
    if study.request.cv_method == "time_series" and holdout.time.min() < start_times(data).max():
        yield _warn(
            "holdout_not_latest",
            "holdout",
            "Some training samples are later than the hold-out set, so it does not test the model "
            "on the future.",
        )
    if data.classes and len(strangers := np.setdiff1d(holdout.y, data.y)):
        yield _warn(
            "holdout_new_class",
            "holdout",
            f"Only the hold-out set has {listing(data.label(code) for code in strangers)}, so the "
            "model cannot name them and they count as wrong.",
        )


def _about_permutations(study: Study) -> Iterator[Notice]:
    smallest = study.once(design_shuffle).smallest_p_value(study.data.classes is not None)
    if smallest > SIGNIFICANCE * (1 + 1e-9):
        yield _warn(
            "few_arrangements",
            "n_permutations",
            f"The labels can be arranged in only {count(round(1 / smallest), 'distinct way')}, "
            f"too few for p to reach {SIGNIFICANCE} however good the model is.",
        )
    elif 1 / (study.request.n_permutations + 1) > SIGNIFICANCE:
        yield _warn(
            "few_permutations",
            "n_permutations",
            f"p can reach {SIGNIFICANCE} only from {ceil(1 / SIGNIFICANCE) - 1} permutations up.",
        )


def outcome_notices(result: ValidatedResult) -> Iterator[Notice]:
    cv = result.cv
    if cv is None or not isinstance(cv.pooled, ClassMetrics):
        return
    chance = 1 / sum(figures.n > 0 for figures in cv.pooled.per_class)
    score, rejects = cv.pooled.balanced_accuracy, any(cv.pooled.unassigned)
    depletes_class = cv.method in ("group", "kfold", "leave_one_out")
    is_explained = rejects or any(n.code in ("lost_class", "lone_class") for n in result.notices)
    if score is not None and score < chance and depletes_class and not is_explained:
        yield _note(
            "below_chance",
            None,
            f"Balanced accuracy, {percent(score)}, is below chance ({percent(chance)}). Leaving a "
            "sample out makes its class the training minority, so a model with no real signal "
            "tends to vote against it. Read this as no signal, not as a reversed one.",
        )
