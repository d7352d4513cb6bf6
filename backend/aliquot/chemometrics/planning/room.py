"""Whether an analysis fits the limits that it will run under, judged from its shape."""

from collections.abc import Iterator

from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.methods.auto import method_of
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.methods.trees import TreeMethod
from aliquot.chemometrics.planning.parts import plan_parts
from aliquot.chemometrics.planning.variants import variants
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import Problem
from aliquot.processes.supervisor import Limits

MEGABYTE = 2**20
# Bytes of a compute process at its peak, which is in assembly or in the diagnostics.
PROCESS, PER_ROW, PER_AXIS, PER_VALUE = 400 * MEGABYTE, 900, 90, 56
PER_PREDICTION, PER_SCORE = 150, 100
PER_VARIANT_PREDICTION, PER_VARIANT_SCORE = 100, 45
PER_LEAF = 150
PER_DESCRIBED_ROW, PER_DESCRIBED_FEATURE, PER_DESCRIBED_VALUE = 2_700, 1_500, 24
MOST_AXES = 10


def count_scores(study: Study) -> tuple[int, int]:
    """The predictions of held-out rows that a result lists, and the scores of each."""
    n_tested = sum(len(split.test) for split in study.splits)
    return max(n_tested, len(study.data)) + len(study.holdout or ()), len(study.data.classes or "y")


def peak_memory(method: Method, study: Study, n_table_cells: int) -> int:
    n_rows, n_features = len(study.data), len(study.data.feature_names)
    n_predictions, n_scores = count_scores(study)
    n_scores *= method.task != "exploration"
    n_variants = sum(each is not study for each in study.once(variants, method).values())
    each = PER_PREDICTION + PER_SCORE * n_scores
    each += n_variants * (PER_VARIANT_PREDICTION + PER_VARIANT_SCORE * n_scores)
    rows = n_rows * (PER_ROW + PER_AXIS * min(n_features, MOST_AXES) + PER_VALUE * n_features)
    return PROCESS + 8 * n_table_cells + rows + n_predictions * each + _trees(method, study)


def _trees(method: Method, study: Study) -> int:
    """Other methods hold about as much as the rows take, or work in blocks."""
    if study.arms:
        return max(_trees(arm.method, arm.study) for arm in study.arms)
    if not isinstance(method, TreeMethod):
        return 0
    grown = (method.most_leaves(len(study.data), each.settings) for each in study.candidates)
    return PER_LEAF * max(grown)


def _memory_to_describe(study: Study, n_table_cells: int) -> int:
    n_rows, n_features = len(study.data), len(study.data.feature_names)
    rows = n_rows * (PER_DESCRIBED_ROW + PER_DESCRIBED_VALUE * n_features)
    return PROCESS + 8 * n_table_cells + rows + PER_DESCRIBED_FEATURE * n_features


def excesses(study: Study, n_table_cells: int, limits: Limits) -> Iterator[Problem]:
    request = study.request
    field, remedy = "rows", "Select fewer rows or features, or average the replicates."
    if request.feature_curve or request.leakage_check:
        field = "feature_curve" if request.feature_curve else "leakage_check"
        remedy = "Leave out the feature curve and the leakage check, or select fewer rows."
    elif request.cv_repeats > 1:
        field, remedy = "cv_repeats", "Use fewer repeats, or select fewer rows."
    if descriptive := DESCRIPTIVE.get(request.method):
        needed, longest = _memory_to_describe(study, n_table_cells), descriptive.seconds(study)
    else:
        method = method_of(request)
        needed = peak_memory(method, study, n_table_cells)
        longest = max(sum(work.seconds for work in part) for part in study.once(plan_parts, method))
        if needed - _trees(method, study) <= limits.memory:
            field, remedy = "method", "Grow fewer trees or larger leaves, or select fewer rows."
    if needed > limits.memory:
        yield Problem(
            field=field,
            message=f"This needs about {needed / MEGABYTE:,.0f} MB of memory; the limit is "
            f"{limits.memory / MEGABYTE:,.0f} MB (ALIQUOT_JOB_MEMORY_MB). {remedy}",
        )
    if longest > limits.seconds:
        yield Problem(
            field="method",
            message=f"One step would take about {longest:,.0f} seconds; the limit is "
            f"{limits.seconds:,g} (ALIQUOT_JOB_SECONDS). Select fewer rows or features, tune "
            "less, or choose a quicker method.",
        )
