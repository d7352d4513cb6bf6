"""Feature statistics as the dialog offers it: its settings, its notices and its words."""

from collections.abc import Iterator
from functools import partial
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from aliquot.chemometrics.arrays import count_distinct
from aliquot.chemometrics.data.columns import suited_task
from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.descriptive.statistics.comparing import EFFECTS, TESTS, Columns, compare
from aliquot.chemometrics.descriptive.statistics.design import LOG_BASES, Design, find_design
from aliquot.chemometrics.descriptive.statistics.reference import p_and_q_values
from aliquot.chemometrics.methods.base import Parameter
from aliquot.chemometrics.schemas.caveats import Notice, caveats_on, marked, note, warn
from aliquot.chemometrics.schemas.descriptive import Statistics
from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.schemas.result import AnalysisResult, StatisticsResult
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import listing
from aliquot.phrases import count, figure
from aliquot.tables.table import Table

FALSE_DISCOVERY_RATE = 0.05


def _choice(name: str, label: str, help: str, choices: list[str]) -> Parameter:
    return Parameter(
        name=name, label=label, help=help, kind="choice", choices=choices, default=choices[0]
    )


def _listed(columns: Columns, names: list[str], classes: list[str]) -> list[dict[str, Any]]:
    cells: dict[str, list[Any]] = {"name": names}
    for field, values in columns.items():
        cells[field] = np.where(np.isfinite(values), values.astype(object), None).tolist()  # type: ignore[call-overload]
        if field in ("higher", "lower"):
            cells[field] = [
                None if place is None else classes[int(place)] for place in cells[field]
            ]
    return [dict(zip(cells, line, strict=True)) for line in zip(*cells.values(), strict=True)]


def _relation(found: Statistics, label: str | None, n: int) -> str:
    """Completes "n features ..."."""
    s = "s" * (n == 1)
    if found.design == "quantity":
        return f"change{s} with “{label}”"
    if found.design == "two_classes":
        return f"differ{s} between {found.classes[1]} and {found.classes[0]}"
    return f"differ{s} among the {len(found.classes):,} classes of “{label}”"


def _summary(found: Statistics, label: str | None, has_replicates: bool) -> str:
    n, tested = found.n_discoveries, [each for each in found.features if each.p_value is not None]
    if not tested:
        return "No feature could be tested: none has enough values that vary."
    best = min(tested, key=lambda each: each.p_value or 0)
    samples = count(found.n_samples, "sample") + ", their replicates averaged" * has_replicates
    text = (
        f"{f'{n:,}' if n else 'None'} of {count(found.n_tested, 'feature')} "
        f"{_relation(found, label, max(n, 1))} at a false discovery rate of "
        f"{found.false_discovery_rate:.0%}, by {found.test} on {samples}. "
    )
    if n:
        higher = f", highest in {best.higher}" * bool(best.higher)
        return text + f"The clearest is {best.name}{higher} (q = {figure(best.q_value or 0)})."
    n_low = sum((each.p_value or 0) < 0.05 for each in tested)
    return text + (
        f"Uncorrected, p is below 0.05 for {n_low:,}, where chance alone gives about "
        f"{0.05 * len(tested):,.0f}. That does not show that there is no difference."
    )


def _smallest_rank_p(design: Design) -> float:
    """That of a perfect separation, where the test is exact."""
    if design.is_paired:
        is_signed = design.kind != "several_classes"
        return 2 * 0.5 ** count_distinct(design.units.subjects) * is_signed
    if design.kind != "two_classes":
        return 0
    first, second = (int((design.units.y == code).sum()) for code in design.codes)
    return 2 / comb(first + second, first)


def _look_logged(study: Study) -> bool:
    """Intensities differ by orders of magnitude, and their logarithms by a few units."""
    values = study.data.X[:, :: 1 + study.data.X.shape[1] // 500]
    low, usual, high = np.nanquantile(values, [0.01, 0.5, 1])
    if study.data.positions is not None or not (low > 0 and usual > 2.5 and high < 40):
        return False
    # Small amounts lie there too, but the larger of them vary more, as logarithms do not.
    frame = pd.DataFrame(values)
    ranked = pd.concat([frame.mean(), frame.std()], axis=1).corr("spearman").to_numpy()
    return not ranked[0, 1] > 0.6


class FeatureStatistics(DescriptiveMethod):
    name = "feature_statistics"
    label = "Feature statistics"
    help = "Tests each feature alone, with volcano and box plots. Replicates count once."
    question = "Find the features that differ"
    label_help = "The classes to compare, or a quantity to follow."
    group_help = "Rows that share this are one subject, as a patient before and after."
    is_scaled, keeps_gaps = False, True
    recomputed_table = "statistics"
    parameters = (
        _choice(
            "test",
            "Test",
            "Welch's tests compare means. Rank tests suit skewed values and outliers.",
            ["welch", "rank"],
        ),
        _choice(
            "logged",
            "Values are logarithms",
            "Say so if the table already holds logarithms, for the fold changes to be right.",
            list(LOG_BASES),
        ),
        _choice(
            "reference",
            "Reference class",
            "Of two classes, the one that the other is compared with. By default the first, "
            "unless the second is named like a control.",
            ["auto", "first", "second"],
        ),
    )

    def label_task(self, table: Table, label: str | None) -> Task:
        return suited_task(table, label or "")

    def check(self, table: Table, study: Study) -> None:
        study.once(find_design)

    def notices(self, table: Table, study: Study) -> Iterator[Notice]:
        data, design, request = study.data, study.once(find_design), study.request
        if design.lone_codes:
            lone = listing(data.label(code) for code in design.lone_codes)
            yield warn("lone_class", "label_column", f"Not tested, with only one sample: {lone}.")
        if request.params["test"] == "rank" and (p := _smallest_rank_p(design)) > 0.05:
            message = f"With so few samples a rank test cannot give p below {p:.2g}."
            yield warn("few_arrangements", "params", f"{message} Choose Welch's.")
        fills = any(step.fills_gaps for step in request.preprocessing)
        if not fills and (n_missing := int(np.isnan(data.X).sum())):
            message = (
                f"Each feature is tested on the values that it has; {n_missing:,} missing in all."
            )
            yield note("missing_values", "preprocessing", message)
        if data.classes and design.log_base is None and _look_logged(study):
            yield note(
                "maybe_logged",
                "params",
                "Fold changes take the values as amounts. If they are logarithms, say so under "
                "Parameters. The tests are the same either way.",
            )

    def seconds(self, study: Study) -> float:
        return super().seconds(study) + 1e-5 * study.shape.n_features

    def describe(self, table: Table, study: Study, common: dict[str, Any]) -> AnalysisResult:
        design, processed = study.once(find_design), study.material.processed
        kind = str(study.request.params["test"])
        test = TESTS[design.kind, design.is_paired, kind]
        columns = compare(design, kind, design.units.means(processed.values))
        is_tested, q = ~np.isnan(columns["p_value"]), columns["p_value"].copy()
        q[is_tested] = false_discovery_control(q[is_tested])
        classes = [str(study.data.label(code)) for code in design.codes]
        n_samples = count_distinct(design.units.subjects) - len(design.lone_codes)
        found = Statistics(
            design=design.kind,
            is_paired=design.is_paired,
            test=test.name,
            statistic_name=test.statistic,
            effect_name=EFFECTS[design.kind, design.is_paired],
            classes=classes,
            n_samples=n_samples,
            n_tested=is_tested.sum(),
            false_discovery_rate=FALSE_DISCOVERY_RATE,
            n_discoveries=(q <= FALSE_DISCOVERY_RATE).sum(),
            features=_listed(columns | {"q_value": q}, processed.names, classes),
        )
        if not is_tested.all():
            untested = listing(np.array(processed.names)[~is_tested].tolist())
            remedy = " A rank test needs no spread within the classes." * (test.statistic == "F")
            message = f"Not tested, for too few values or no spread: {untested}.{remedy}"
            common["notices"].append(note("untested_features", "features", message))
        headline = f"{found.n_discoveries:,} of {count(found.n_tested, 'feature')}"
        headline += f" at q ≤ {FALSE_DISCOVERY_RATE}"
        return StatisticsResult(
            **common,
            headline=marked(headline, caveats_on("cv", common["notices"])),
            summary=_summary(
                found, study.request.label_column, len(design.units) < len(study.data)
            ),
            statistics=found,
        )

    def paragraph(self, study: Study, result: AnalysisResult) -> Iterator[str]:
        assert result.kind == "statistics"
        found, design, request = result.statistics, study.once(find_design), result.request
        if len(design.units) < len(study.data):
            whose = f"one “{request.group_column}”" if request.group_column else "one sample"
            whose += " under one label" * design.is_paired
            yield f"The rows of {whose} were averaged, so that each counts once."
        pairs = (
            f", within each “{request.group_column}”"
            if request.group_column
            else ", within each sample"
        )
        yield (
            f"Each feature was tested against “{request.label_column}” by {found.test}"
            f"{pairs * design.is_paired} (n = {found.n_samples:,}), on the values that it has."
        )
        yield (
            f"The {found.n_tested:,} two-sided p-values were adjusted by the method of Benjamini "
            f"and Hochberg, and q ≤ {found.false_discovery_rate} was taken as significant."
        )
        if design.kind != "quantity" or design.is_paired:
            yield f"Effect sizes are given as {found.effect_name.replace('Partial', 'partial')}."
        if design.kind != "quantity":
            pair = "the highest class with the lowest"
            if design.kind == "two_classes":
                pair = f"{found.classes[1]} with {found.classes[0]}"
            means = "geometric means before the logarithm" if design.log_base else "means"
            yield f"The AUC and the fold change (the ratio of {means}) compare {pair}."

    def reference(self, table: Table, study: Study) -> partial[pd.DataFrame]:
        design = study.once(find_design)
        return partial(
            p_and_q_values,
            subjects=design.units.subjects[design.units.of_row].tolist(),
            classes=design.codes,
            is_paired=design.is_paired,
            by_ranks=study.request.params["test"] == "rank",
        )
