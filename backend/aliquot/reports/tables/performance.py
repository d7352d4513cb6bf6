"""How well the model does."""

from collections.abc import Mapping, Sequence
from typing import Any

from aliquot.chemometrics.figures.performance import SOURCES
from aliquot.chemometrics.schemas.metrics.base import Metric
from aliquot.chemometrics.schemas.metrics.registry import METRICS, metrics_of
from aliquot.chemometrics.schemas.records import ClassMetrics, CrossValidation, Evaluation, Metrics
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.phrases import as_ranges
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import (
    Cell,
    Columns,
    ResultTable,
    Rounded,
    from_columns,
    share,
    tabulate,
)

Figures = Mapping[str, float | None]


def _cells(sets: Sequence[Figures], metric: Metric[Any], are_rivals: bool) -> list[Cell]:
    values = [each.get(metric.key) for each in sets]
    if key := metric.training_key:
        values = [each.get(key) if v is None else v for each, v in zip(sets, values, strict=True)]
    if metric.is_share:
        rivals = [each for each in values if are_rivals and each is not None]
        return [share(each, rivals) for each in values]
    return [None if each is None else Rounded(each, metric.show(each)) for each in values]


def _metric_columns(
    result: AnalysisResult, sets: Sequence[Figures], are_rivals: bool = False
) -> Columns:
    return {metric.label: _cells(sets, metric, are_rivals) for metric in metrics_of(result.task)}


def scored_sets(name: str, record: Evaluation | None) -> dict[str, Metrics]:
    """By sample and by row where those differ. The first is the one that the answer quotes."""
    if record is None:
        return {}
    if record.per_sample is None or record.per_sample.n == record.pooled.n:
        return {name: record.pooled}
    sets = {f"{name}, by sample": record.per_sample, f"{name}, by row": record.pooled}
    by_row = isinstance(record, CrossValidation) and record.verdict_unit == "row"
    return dict(reversed(sets.items())) if by_row else sets


def all_sets(publication: Publication) -> dict[str, Metrics]:
    result = publication.result
    sets = scored_sets("Cross-validation", result.cv) | scored_sets("Hold-out", result.holdout)
    return sets | ({"Training": result.training} if result.training else {})


def metrics(publication: Publication) -> ResultTable | None:
    result = publication.result
    sets: dict[str, Figures] = {name: dict(each) for name, each in all_sets(publication).items()}
    if not sets:
        return None
    for number, new in enumerate(publication.new_samples, 1):
        external = scored_sets(f"New samples {number}", new.result.external_test)
        sets |= {name: dict(each) for name, each in external.items()}
    if result.cv is not None:
        sets |= {"Mean of folds": result.cv.fold_mean, "SD of folds": result.cv.fold_std}
    note = "Training figures come from rows that the model has seen, and flatter it."
    if result.task == "regression":
        note += " For them, Q² is R². Bias is predicted minus reference; RPD ignores it."
        note += " RMSE is RMSECV in cross-validation, RMSEP on test samples and RMSEC in training."
    if result.cv is not None and None in result.cv.fold_mean.values():
        note += " A mean of folds is given only if every fold defines the figure."
    counts = [each.get("n") for each in sets.values()]
    columns = _metric_columns(result, list(sets.values()))
    return from_columns("Performance", note, {"Set": list(sets), "n": counts, **columns})


def _class_sets(publication: Publication) -> dict[str, ClassMetrics]:
    sets = all_sets(publication).items()
    return {name: each for name, each in sets if isinstance(each, ClassMetrics)}


def per_class(publication: Publication) -> ResultTable | None:
    sets = _class_sets(publication).items()
    return tabulate(
        "Classes",
        "Sensitivity: the share of a class that is found. Specificity: the share of the others "
        "that is kept out. Precision: the share of those assigned to it that belong there.",
        [(name, figures) for name, each in sets for figures in each.per_class],
        {
            "Set": lambda each: each[0],
            "Class": lambda each: each[1].name,
            "n": lambda each: each[1].n,
            "Sensitivity": lambda each: share(each[1].sensitivity),
            "Specificity": lambda each: share(each[1].specificity),
            "Precision": lambda each: share(each[1].precision),
        },
    )


def confusion(publication: Publication) -> ResultTable | None:
    classes, sets = publication.result.classes or [], _class_sets(publication)
    may_reject = publication.result.training_predictions[0].accepted is not None
    rows: list[list[Cell]] = [
        [name, true, *counts, *[unassigned] * may_reject]
        for name, each in sets.items()
        for true, counts, unassigned in zip(
            classes, each.confusion_matrix, each.unassigned, strict=True
        )
    ]
    header = ["Set", "True class", *(f"Predicted {name}" for name in classes)]
    note = "With repeats, the counts are summed over them."
    return ResultTable("Confusion matrices", note, header + ["No class"] * may_reject, rows)


def folds(publication: Publication) -> ResultTable | None:
    if (cv := publication.result.cv) is None:
        return None
    settings = {
        publication.parameter_label(name): [fold.params.get(name) for fold in cv.folds]
        for name in dict.fromkeys(name for fold in cv.folds for name in fold.params)
    }
    columns: Columns = {
        "Fold": range(1, len(cv.folds) + 1),
        "Repeat": [fold.repeat + 1 for fold in cv.folds] if cv.n_repeats > 1 else None,
        "Training rows": [fold.n_train for fold in cv.folds],
        **_metric_columns(publication.result, [fold.metrics for fold in cv.folds]),
        **settings,
        "Test samples": [", ".join(fold.test_samples) for fold in cv.folds],
        "Test rows": [as_ranges(fold.test_rows) for fold in cv.folds],
    }
    return from_columns("Folds", "A figure that one fold cannot define is empty.", columns)


def fit(publication: Publication) -> ResultTable | None:
    result, model = publication.result, publication.result.model
    if not result.classes or model.r2y is None:
        return None
    figures = {"R²X": model.r2x, "R²Y": model.r2y, "Q²": result.cv.pooled.q2 if result.cv else None}
    columns: Columns = {
        name: None if value is None else [Rounded(value, METRICS["q2"].show(value))]
        for name, value in figures.items()
    }
    if result.permutation and result.permutation.fit:
        columns["p for Q²"] = [result.permutation.fit.q2_p_value]
    note = (
        "R²X and R²Y are the shares of the features' and the classes' variance that the final "
        "model fits. Q² is the share of the classes' that cross-validation predicts."
    )
    return from_columns("R² and Q²", note, columns)


def permutations(publication: Publication) -> ResultTable | None:
    if (test := publication.result.permutation) is None:
        return None
    label = METRICS[test.statistic].label
    note = f"The real labels gave {test.observed:.4g}; p = {test.p_value:.3g}."
    columns = {"Permutation": range(1, len(test.null) + 1), label: test.null}
    if test.fit:
        columns |= {"Correlation": test.fit.correlation, "R²Y": test.fit.r2y, "Q²": test.fit.q2}
    return from_columns("Permutations", note, {**columns})


def leakage(publication: Publication) -> ResultTable | None:
    if not (ways := publication.result.leakage):
        return None
    scored = [dict(way.per_sample or way.pooled) for way in ways]
    figures = _metric_columns(publication.result, scored, are_rivals=True)
    names = {"Way": [way.label for way in ways], "Validation": [way.description for way in ways]}
    columns = {**names, **figures}
    unit = "sample" if ways[0].per_sample else "row"
    note = f"By {unit}. The first line takes no shortcut; the others show what each would change."
    return from_columns("Leakage check", note, columns)


def feature_curve(publication: Publication) -> ResultTable | None:
    if not (points := publication.result.feature_curve):
        return None
    fewest = publication.result.fewest_features
    nouns = f"{fewest.unit if fewest else 'feature'}s"
    columns: Columns = {
        nouns.capitalize(): [point.k for point in points],
        **_metric_columns(publication.result, [dict(point.pooled) for point in points]),
        "Stability": [point.stability for point in points],
        "Most often chosen": [", ".join(each.name for each in p.most_chosen) for p in points],
    }
    note = f"Cross-validated over rows. Stability is 1 when all folds choose the same {nouns}."
    return from_columns(f"Number of {nouns}", note, columns)


def roc(publication: Publication) -> ResultTable | None:
    rows: list[list[Cell]] = [
        [f"{SOURCES[each.source]}, by {each.unit}", curve.label, curve.auc, *point]
        for each in (publication.diagnostics.roc if publication.diagnostics else [])
        for curve in each.curves
        for point in zip(curve.false_positive_rate, curve.true_positive_rate, strict=True)
    ]
    header = ["Set", "Class", "AUC", "False positive rate", "True positive rate"]
    return ResultTable("ROC curves", "Each class against the rest.", header, rows)
