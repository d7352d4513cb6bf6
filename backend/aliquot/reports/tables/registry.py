"""The tables by the names that the API gives them, in the workbook's order."""

from collections.abc import Callable, Iterator
from functools import partial

from aliquot.errors import InputError
from aliquot.portable.export import Level, prediction_table
from aliquot.reports.publication import NewSamples, Publication
from aliquot.reports.tables import (
    calibration,
    descriptive,
    model,
    performance,
    quality,
    samples,
    search,
)
from aliquot.reports.tables.base import ResultTable

Builder = Callable[[Publication], ResultTable | None]

BUILDERS: dict[str, Builder] = {
    "performance": performance.metrics,
    "line": calibration.line,
    "recovery": calibration.recovery,
    "curves": calibration.curves,
    "limits": calibration.limits,
    "unknowns": calibration.unknowns,
    "standards": calibration.standards,
    "classes": performance.per_class,
    "confusion": performance.confusion,
    "errors": samples.largest_errors,
    "cv-samples": samples.cv_samples,
    "cv-rows": samples.cv_rows,
    "holdout-samples": samples.holdout_samples,
    "holdout-rows": samples.holdout_rows,
    "training-rows": samples.training_rows,
    "folds": performance.folds,
    "fit": performance.fit,
    "permutations": performance.permutations,
    "leakage": performance.leakage,
    "feature-curve": performance.feature_curve,
    "roc": performance.roc,
    "acceptance": samples.acceptance,
    "coefficients": model.coefficients,
    "features": model.features,
    "selection": model.selection,
    "candidates": search.candidates,
    "tuning": model.tuning,
    "variance": model.variance,
    "scores": samples.scores,
    "unusual-rows": samples.unusual_rows,
    "clusters": descriptive.clusters,
    "merges": descriptive.merges,
    "discoveries": descriptive.discoveries,
    "statistics": descriptive.statistics,
    "class-means": descriptive.class_means,
    "quality": quality.features,
    "exclusions": samples.exclusions,
    "notices": model.notices,
    "provenance": model.provenance,
}
USING_DIAGNOSTICS = ("roc", "acceptance", "features", "scores", "unusual-rows")


def _new_samples(new: NewSamples, number: int, level: Level, _: Publication) -> ResultTable | None:
    if level == "rows" and len(new.result.rows) == len(new.result.samples):
        return None
    header, *rows = prediction_table(new.result, level)
    note = f"{new.name}: {new.result.summary}"
    return ResultTable(f"New {level} {number}", note, [str(name) for name in header], rows)


def builders(publication: Publication) -> dict[str, Builder]:
    levels: tuple[Level, ...] = ("samples", "rows")
    return BUILDERS | {
        f"new-{level}-{new.id}": partial(_new_samples, new, number, level)
        for number, new in enumerate(publication.new_samples, 1)
        for level in levels
    }


def build_table(publication: Publication, name: str) -> ResultTable | None:
    """None if this analysis has no such table, or nothing to list in it."""
    build = builders(publication).get(name)
    table = build(publication) if build else None
    return table if table and table.rows else None


def find_table(publication: Publication, name: str) -> ResultTable:
    if (table := build_table(publication, name)) is None:
        known = ", ".join(known for known, _ in each_table(publication))
        raise InputError(
            f"This analysis has no table “{name}”. Its tables include {known}.", "name"
        )
    return table


def each_table(publication: Publication) -> Iterator[tuple[str, ResultTable]]:
    """One at a time, since each may have a line for every row."""
    for name in builders(publication):
        if table := build_table(publication, name):
            yield name, table


def build_tables(publication: Publication) -> dict[str, ResultTable]:
    return dict(each_table(publication))
