"""What the folds and the hold-out set do and do not test."""

from collections.abc import Iterator

import numpy as np

from aliquot.chemometrics.arrays import count_distinct
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import ROW_WISE, start_times
from aliquot.chemometrics.planning.flaws import follows_levels, lost_classes, split_units
from aliquot.chemometrics.planning.schemes import SCHEMES
from aliquot.chemometrics.schemas import caveats
from aliquot.chemometrics.schemas.caveats import Notice, note, warn
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import listing
from aliquot.phrases import count

SHORTEST_STRETCH = 25
"""Rows of a log. In a shorter piece, every row is close to one outside it."""


def fold_notices(study: Study) -> list[Notice]:
    return [*_about_lost_labels(study), *_about_folds(study), *_about_holdout(study)]


def _about_lost_labels(study: Study) -> Iterator[Notice]:
    data, request = study.data, study.request
    scheme = SCHEMES[request.cv_method or "none"].label
    if len(lost := lost_classes(data, request, study.splits)):
        yield warn(
            "lost_class",
            "cv_method",
            f"{scheme} tests these classes with a model trained on few or none of their samples: "
            f"{listing(data.label(code) for code in lost)}. That lowers the figures, however good "
            "the method is.",
            caveats.LOST_LABELS,
        )
    elif follows_levels(data, request, study.splits):
        yield warn(
            "lost_level",
            "cv_method",
            f"{scheme} puts samples with like values of “{request.label_column}” in one fold, so "
            "each model must predict values that it has not seen. That makes the errors larger.",
            caveats.LOST_LABELS,
        )


def _about_folds(study: Study) -> Iterator[Notice]:
    data, request = study.data, study.request
    if not study.splits:
        return
    has_twins = count_distinct(data.twins) < len(data)
    n_split = split_units(data.twins, study.splits) if has_twins else 0
    if data.each_class_is_one_sample:
        yield note(
            "recognition",
            "cv_method",
            "Each class is one sample, so this measures recognising known samples from their "
            "other replicates, not predicting new ones.",
            caveats.KNOWN_SAMPLES,
        )
    elif request.cv_method in ROW_WISE and n_split:
        yield warn(
            "splits_replicates",
            "cv_method",
            f"{SCHEMES[request.cv_method].label} puts replicates or copies of "
            f"{count(n_split, 'sample')} on both sides of a split. "
            "The model has then seen the sample it is tested on, so the figures are optimistic.",
            caveats.SPLIT_SAMPLES,
        )
    elif n_split:
        yield warn(
            "splits_replicates",
            "group_column",
            f"Replicates or copies of {count(n_split, 'sample')} lie in several values of "
            f"“{request.group_column}”, and so on both sides of a split. This tests known samples "
            f"under a new “{request.group_column}”, and is optimistic for new samples.",
            caveats.SPLIT_SAMPLES,
        )
    is_shuffled = (
        request.cv_method != "time_series" and data.n_groups > len(data) / SHORTEST_STRETCH
    )
    if data.clock and is_shuffled:
        yield warn(
            "one_log",
            "cv_method",
            f"The rows follow each other in “{data.clock}”, and each is nearly the same as the "
            "next, as in one log. Choose Walk-Forward, or a group column that parts whole runs.",
            caveats.NEIGHBOURS_IN_TIME,
        )
    elif not data.has_sample_column and request.group_column is None:
        yield note(
            "independent_rows",
            "cv_method",
            "This table has no sample column, so its rows are taken as independent samples "
            "(identical rows stay together). If some are replicates, name the samples first.",
        )
    if request.cv_method == "time_series":
        n_tested = count_distinct(data.samples[np.concatenate([s.test for s in study.splits])])
        yield note(
            "walk_forward",
            "cv_method",
            f"Walk-forward tests the later {n_tested} of {data.n_samples} samples; the earliest "
            "only train. Each is tested whole, in the fold where its first replicate falls.",
        )


def _are_mingled(holdout: Dataset, data: Dataset) -> bool:
    """Whether the hold-out set is several short pieces of the table, and not whole stretches."""
    is_held = np.argsort(np.r_[holdout.first_rows, data.first_rows]) < len(holdout)
    n_pieces = np.count_nonzero(is_held & np.r_[True, ~is_held[:-1]])
    return bool(n_pieces > max(2, len(holdout) / SHORTEST_STRETCH))


def _about_holdout(study: Study) -> Iterator[Notice]:
    data, holdout = study.data, study.holdout
    if holdout is None:
        return
    yield note(
        "holdout",
        "holdout",
        f"{count(holdout.n_samples, 'sample')} ({count(len(holdout), 'row')}) set aside. "
        "Cross-validation, tuning and the final model use only the others.",
    )
    if len(shared := np.unique(holdout.samples[np.isin(holdout.twins, data.twins)])):
        yield warn(
            "holdout_splits_samples",
            "holdout",
            f"Replicates or copies of {listing(data.sample_names[code] for code in shared)} also "
            "lie outside the hold-out set, so its figures are optimistic for new samples.",
            caveats.SEEN_HOLDOUT,
        )
    elif (column := study.request.group_column) and np.isin(holdout.groups, data.groups).any():
        yield warn(
            "holdout_splits_groups",
            "holdout",
            f"The hold-out set shares values of “{column}” with the training rows, so it does not "
            f"test the model on a new “{column}”.",
        )
    if data.clock and _are_mingled(holdout, data):
        yield warn(
            "holdout_within_log",
            "holdout",
            f"The hold-out rows lie between training rows in “{data.clock}”, and each is nearly "
            "the same as the next, as in one log. Set aside a later stretch, or whole runs.",
            caveats.HOLDOUT_AMONG_NEIGHBOURS,
        )
    if study.request.cv_method == "time_series" and holdout.time.min() < start_times(data).max():
        yield warn(
            "holdout_not_latest",
            "holdout",
            "Some training samples are later than the hold-out set, so it does not test the model "
            "on the future.",
        )
    if data.classes and len(strangers := np.setdiff1d(holdout.y, data.y)):
        yield warn(
            "holdout_new_class",
            "holdout",
            f"Only the hold-out set has {listing(data.label(code) for code in strangers)}, so the "
            "model cannot name them and they count as wrong.",
        )
