"""Which samples are compared with which: the design follows from the label and the samples."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from aliquot.chemometrics.arrays import Indices, count_distinct, varies_within
from aliquot.chemometrics.descriptive.units import Units, control_class
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError, listing

LOG_BASES = {"no": None, "log2": 2.0, "log10": 10.0, "ln": float(np.e)}


@dataclass(frozen=True, eq=False)
class Design:
    kind: Literal["two_classes", "several_classes", "quantity"]
    is_paired: bool
    units: Units
    codes: list[int]
    """Of the classes that are tested. Of two, the reference comes first."""
    lone_codes: list[int]
    """Of those with a single sample, which has no spread."""
    log_base: float | None
    """If the tested values are logarithms."""
    has_ratios: bool
    """Not if a step has rescaled logarithms."""


def find_design(study: Study) -> Design:
    data, request = study.data, study.request
    label, units = request.label_column, Units.of(_subjects(study), study.data.y)
    if count_distinct(units.y) < 2:
        raise InputError(
            f"“{label}” is “{data.label(data.y[0])}” in every selected row, so there is nothing "
            "to compare.",
            "label_column",
        )
    is_paired, n_subjects = _is_paired(study, units), count_distinct(units.subjects)
    if n_subjects < (fewest := 2 if is_paired else 3):
        raise InputError(
            f"A test needs at least {fewest} samples, not {n_subjects}. Replicates of one sample "
            "are not independent, so they count once.",
            "label_column",
        )
    if data.classes is None:
        return Design("quantity", is_paired, units, [], [], *_logarithms(study))
    sizes = np.bincount(units.y, minlength=len(data.classes))
    codes, lone = np.flatnonzero(sizes > 1).tolist(), np.flatnonzero(sizes == 1).tolist()
    if len(codes) < 2:
        raise InputError(
            "A test needs two classes with at least 2 samples each, and these have one: "
            f"{listing(data.classes[code] for code in lone)}. Replicates of one sample are not "
            "independent, so they count once. Explore shows the fingerprint without a test.",
            "label_column",
        )
    if len(codes) > 2:
        return Design("several_classes", is_paired, units, codes, lone, *_logarithms(study))
    names, reference = [data.classes[code] for code in codes], request.params["reference"]
    if reference == "second" or (reference == "auto" and control_class(names) == names[1]):
        codes.reverse()
    return Design("two_classes", is_paired, units, codes, lone, *_logarithms(study))


def _subjects(study: Study) -> Indices:
    """A sample and its exact copies are one, unless they differ in the label."""
    data, column = study.data, study.request.group_column
    if column is None:
        in_conflict = np.isin(data.twins, varies_within(data.y, data.twins))
        return np.where(in_conflict, data.twins.max() + 1 + data.samples, data.twins)
    if len(spanning := varies_within(data.groups, data.samples)):
        raise InputError(
            f"The replicates of {listing(data.sample_names[code] for code in spanning)} differ in "
            f"“{column}”, so they would count more than once. Choose a column that holds whole "
            "samples.",
            "group_column",
        )
    return data.groups


def _is_paired(study: Study, units: Units) -> bool:
    data, label = study.data, study.request.label_column
    held = np.bincount(units.subjects)[units.subjects]
    is_whole = held >= (count_distinct(units.y) if data.classes else 2)
    if held.max() == 1 or is_whole.all():
        return bool(held.max() > 1)

    def names(which: Indices) -> str:
        codes = np.unique(data.samples[np.isin(units.of_row, which)])
        return listing(data.sample_names[code] for code in codes)

    if np.mean(held > 1) < 0.5:
        raise InputError(
            f"The rows of {names(np.flatnonzero(held > 1))} differ in “{label}”, and those of the "
            "other samples do not. Correct the label, or leave those rows out.",
            "label_column",
        )
    raise InputError(
        f"The design looks paired, but not every value of “{label}” was measured for "
        f"{names(np.flatnonzero(~is_whole))}. Leave those rows out, or select the values that "
        "all samples have. If different samples share a name, combine the sample column with "
        "another under Import settings.",
        "label_column",
    )


def _logarithms(study: Study) -> tuple[float | None, bool]:
    base, has_ratios = LOG_BASES[str(study.request.params["logged"])], True
    for step in study.request.preprocessing:
        if base and step.changes_values and not step.fills_gaps:
            has_ratios = False
        base = step.log_base or base
    return base, has_ratios
