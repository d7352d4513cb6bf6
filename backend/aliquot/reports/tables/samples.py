"""Tables with a line for each row or sample. Rows count from 1, as on the pages."""

from collections import defaultdict
from collections.abc import Sequence

from aliquot.chemometrics.figures.performance import SOURCES
from aliquot.chemometrics.schemas.records import (
    Evaluation,
    Prediction,
    describe_votes,
)
from aliquot.phrases import as_ranges
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import (
    Cell,
    Columns,
    ResultTable,
    from_columns,
    share,
    tabulate,
    yes_no,
)

NO_CLASS = "(no class)"


def identity(predictions: Sequence[Prediction]) -> Columns:
    names: Columns = {"Sample": [each.sample for each in predictions]}
    if predictions and predictions[0].rows:
        return names | {"Rows": [as_ranges(each.rows or []) for each in predictions]}
    return names | {"Row": [(each.row or 0) + 1 for each in predictions]}


def _predictions(
    publication: Publication,
    title: str,
    note: str,
    predictions: Sequence[Prediction],
    with_scores: bool = True,
) -> ResultTable:
    result, columns = publication.result, identity(predictions)
    if any(each.repeat for each in predictions):
        columns["Repeat"] = [each.repeat + 1 for each in predictions]
    if any(each.fold is not None for each in predictions):
        columns["Fold"] = [(each.fold or 0) + 1 for each in predictions]
    true, predicted = [each.true for each in predictions], [each.predicted for each in predictions]
    if result.classes is None:
        errors = [float(p or 0) - float(t or 0) for p, t in zip(predicted, true, strict=True)]
        columns |= {"Reference": true, "Predicted": predicted, "Error": errors}
        return from_columns(title, note, columns)
    predicted = [NO_CLASS if each is None else each for each in predicted]
    columns |= {"True class": true, "Predicted class": predicted}
    if any(each.votes for each in predictions):
        columns["Votes"] = [describe_votes(each.votes) for each in predictions]
    if result.training_predictions[0].accepted is not None:
        columns["Accepted by"] = ["; ".join(each.accepted or []) for each in predictions]
    for code, name in enumerate(result.classes if with_scores else []):
        scores = [each.scores[code] if each.scores else None for each in predictions]
        columns[f"{(result.score_kind or 'score').capitalize()} {name}"] = scores
    return from_columns(title, note, columns)


def _verdicts(record: Evaluation | None) -> Sequence[Prediction]:
    """By sample, where that says more than by row."""
    if record is None or len(record.sample_predictions) == len(record.predictions):
        return []
    return record.sample_predictions


def cv_rows(publication: Publication) -> ResultTable | None:
    cv, note = publication.result.cv, "Each from a model that was not trained on it."
    return _predictions(publication, "Cross-validated rows", note, cv.predictions if cv else [])


def cv_samples(publication: Publication) -> ResultTable | None:
    note = "The majority of a sample's replicates, or for a quantity their mean."
    verdicts = _verdicts(publication.result.cv)
    return _predictions(publication, "Cross-validated samples", note, verdicts)


def holdout_rows(publication: Publication) -> ResultTable | None:
    holdout, note = publication.result.holdout, "Predicted by the final model."
    return _predictions(publication, "Hold-out rows", note, holdout.predictions if holdout else [])


def holdout_samples(publication: Publication) -> ResultTable | None:
    verdicts = _verdicts(publication.result.holdout)
    return _predictions(publication, "Hold-out samples", "Predicted by the final model.", verdicts)


def training_rows(publication: Publication) -> ResultTable | None:
    result, note = publication.result, "The final model on rows that it has seen."
    if result.training is None:
        return None
    return _predictions(publication, "Training rows", note, result.training_predictions)


def largest_errors(publication: Publication) -> ResultTable | None:
    result = publication.result
    if (cv := result.cv) is None:
        return None
    unit = cv.verdict_unit
    judged = cv.sample_predictions if unit == "sample" else cv.predictions
    if result.classes is not None:
        wrong = [each for each in judged if each.predicted != each.true]
        return _predictions(
            publication, f"Misassigned {unit}s", "In cross-validation.", wrong, False
        )
    worst = sorted(
        judged, key=lambda each: -abs(float(each.predicted or 0) - float(each.true or 0))
    )
    note = f"The {unit}s with the largest cross-validated errors."
    return _predictions(publication, "Largest errors", note, worst[:10])


def scores(publication: Publication) -> ResultTable | None:
    result, diagnostics = publication.result, publication.diagnostics
    if (plot := result.score_plot) is None:
        return None
    columns = identity(result.training_predictions)
    if publication.request.label_column is not None:
        columns["Label"] = [each.true for each in result.training_predictions]
    columns |= dict(zip(plot.axes, plot.coordinates, strict=True))
    note = "The training rows on the axes of the score plot."
    if diagnostics and (distances := diagnostics.outliers):
        columns |= {"T²": distances.t2, "Q": distances.q}
        limits = {"T²": distances.limits.t2, "Q": distances.limits.q}
        listed = (f"{name} {limit:.4g}" for name, limit in limits.items() if limit is not None)
        note += f" 95% limits: {', '.join(listed)}."
        note += " T² and Q measure a row against its own class." * distances.within_classes
    return from_columns("Scores", note, columns)


def unusual_rows(publication: Publication) -> ResultTable | None:
    outliers = publication.diagnostics and publication.diagnostics.outliers
    return tabulate(
        "Unusual rows",
        "Past the 95% limit of T² or Q, as about one ordinary row in 20 is for each. "
        "An outlier is too far out for chance in a table of this size, or has a wild value in "
        "its main feature.",
        outliers.flagged if outliers else [],
        {
            "Sample": lambda each: each.sample,
            "Row": lambda each: each.row + 1,
            "T²": lambda each: each.t2,
            "Q": lambda each: each.q,
            "Times the limit": lambda each: each.excess,
            "Outlier": lambda each: yes_no(each.is_outlier),
            "Main feature": lambda each: each.feature,
        },
    )


def acceptance(publication: Publication) -> ResultTable | None:
    classes = (publication.diagnostics and publication.diagnostics.acceptance) or []
    rows: list[list[Cell]] = [
        [name, each.label, each.n_components, share(rates.sensitivity), share(rates.specificity)]
        for field, name in SOURCES.items()
        for each in classes
        if (rates := getattr(each, field, None))
    ]
    header = ["Set", "Class", "Final components", "Own rows accepted", "Other rows rejected"]
    note = "Each class's own verdicts, whichever other class also accepts a row."
    return ResultTable("SIMCA acceptance", note, header, rows)


def exclusions(publication: Publication) -> ResultTable | None:
    grouped = publication.study.data.replicates.grouped
    names = grouped.names if grouped else publication.table.sample_names
    rows_of: dict[tuple[str, str], set[int]] = defaultdict(set)
    for each in sorted(publication.request.exclusions, key=lambda each: each.row):
        reason = each.reason.strip() or "No reason was given."
        reason += " (Picked after seeing a fitted model.)" * each.after_fit
        rows_of[names[each.row], reason].add(each.row)
    rows = [[sample, as_ranges(rows), reason] for (sample, reason), rows in rows_of.items()]
    note = "The analyst left these out. No model or figure of this analysis uses them."
    return ResultTable("Excluded rows", note, ["Sample", "Rows", "Reason"], rows)
