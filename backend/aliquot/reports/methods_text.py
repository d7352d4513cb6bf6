"""The methods paragraph: exactly what was run, in the words of a paper."""

from collections.abc import Iterator

from aliquot.chemometrics.assembly.fewest import describe_rule
from aliquot.chemometrics.data.splitting import start_times
from aliquot.chemometrics.schemas.records import CrossValidation
from aliquot.phrases import count, join
from aliquot.reports.model_text import describe_model, describe_selected, describe_units
from aliquot.reports.publication import Publication

SAID = ("compared", "picked_by_search")
"""Notices that belong in a paper."""


def describe_methods(publication: Publication) -> str:
    parts = (_data, describe_model, _validation, _recovery, _further_checks, _software)
    return " ".join(sentence for part in parts for sentence in part(publication))


def _data(publication: Publication) -> Iterator[str]:
    table, request, study = publication.table, publication.request, publication.study
    data, holdout = study.data, study.holdout
    grouped = data.replicates.grouped
    samples = f" of {count((grouped or table).n_samples, 'sample')}" * data.has_sample_column
    features = count(len(table.feature_names), "feature")
    if table.axis is not None:
        first, last = table.axis.positions[[0, -1]]
        features += f" ({first:g} to {last:g} {table.axis.unit or ''}".rstrip() + ")"
    if table.plates:
        method = table.plates.method
        if table.plates.options.left_out and not publication.names_samples:
            method = method.partition(" left out: ")[0] + " left out."
        yield method
    if table.derivation:
        yield table.derivation
    yield f"The table held {count(table.n_rows, 'measurement')}{samples} and {features}."
    if not publication.names_samples:
        if grouped:
            yield "Replicates were told by their names, and treated as one sample."
    elif grouped:
        yield f"Replicates such as {grouped.members} were treated as one sample."
    elif question := data.replicates.question:
        yield f"Whether {question.members} are replicates was left open; they were kept separate."
    chosen = set(range(table.n_rows) if request.rows is None else request.rows)
    if len(chosen) < table.n_rows:
        yield f"A subset of {count(len(chosen), 'row')} was selected."
    if excluded := chosen & {each.row for each in request.exclusions}:
        n_picked = len(excluded & {each.row for each in request.exclusions if each.after_fit})
        picked = f" ({n_picked:,} after seeing a fitted model)" * bool(n_picked)
        rows = count(len(excluded), "row")
        yield f"The analyst excluded {rows}{picked}, listed with the reasons."
    if data.n_unlabelled and not publication.offer.analyte_help:
        yield f"Rows with no “{request.label_column}” ({data.n_unlabelled:,}) were dropped."
    if data.controls:
        work = "training and scoring" if publication.result.has_model else "the analysis"
        fate = "included in" if request.include_quality_controls else "left out of"
        yield f"Quality-control rows ({data.controls.n_rows:,}) were {fate} {work}."
    if data.quality:
        yield data.quality.summary
        if data.quality.is_blank.any() and publication.result.task != "exploration":
            yield "The blanks were left out of training and scoring."
    if len(data.feature_names) < len(table.feature_names):
        yield f"The analysis used {len(data.feature_names):,} of the features."
    if request.average_replicates:
        yield "The replicates of each sample were averaged."
    if holdout is not None and (rule := request.holdout):
        if rule.column is not None and not publication.names_samples:
            how = f"chosen by “{rule.column}”"
        elif rule.column is not None:
            how = f"where “{rule.column}” is " + " or ".join(f"“{each}”" for each in rule.values)
        elif request.cv_method == "time_series" and holdout.time.min() >= start_times(data).max():
            how = "the latest in time"
        else:
            how = "drawn at random" + ", evenly over the classes" * bool(data.classes)
            how += f", as whole groups of “{request.group_column}”" * bool(request.group_column)
        yield (
            f"A hold-out set of {count(holdout.n_samples, 'sample')} "
            f"({count(len(holdout), 'row')}; {how}) was set aside first, "
            "and predicted only by the final model."
        )
    if len(data) < table.n_rows:
        yield f"This left {count(len(data), 'row')} of {count(data.n_samples, 'sample')} to model."


def _recovery(publication: Publication) -> Iterator[str]:
    if (found := publication.result.recovery) and found.detection_limit:
        yield (
            f"The detection limit is 3.3 standard deviations of the held-out predictions for "
            f"{count(found.n_blanks, 'blank')}, over the slope of predicted against reference."
        )


def _scheme(publication: Publication, cv: CrossValidation) -> str:
    request, folds = publication.request, f"{cv.n_folds}-fold"
    if cv.method == "time_series":
        order = f"“{request.order_column}”" if request.order_column else "their place in the table"
        window = f"the latest {request.window:,}" if request.window else "all"
        gap = f", skipping {request.gap:,} before the test block" if request.gap else ""
        return (
            f"walk-forward validation in {count(cv.n_folds, 'fold')}, with rows ordered by {order} "
            f"and each model trained on {window} earlier time points{gap}"
        )
    if cv.method == "leave_one_out":
        return f"leave-one-out cross-validation over rows ({cv.n_folds:,} folds)"
    if cv.method in ("kfold", "stratified"):
        kind = "random" if cv.method == "kfold" else "stratified random"
        return f"{kind} {folds} cross-validation over rows"
    kind = "grouped" if cv.method == "group" else "stratified, grouped"
    unit = f"one value of “{request.group_column}”" if request.group_column else "a sample"
    return f"{kind} {folds} cross-validation, with all rows of {unit} in the same fold"


def _validation(publication: Publication) -> Iterator[str]:
    request, result, cv = publication.request, publication.result, publication.result.cv
    if cv is None:
        if result.task != "exploration":
            yield "The model was not cross-validated."
        return
    repeats = f", repeated {cv.n_repeats} times with new folds" if cv.n_repeats > 1 else ""
    yield f"Performance was estimated by {_scheme(publication, cv)}{repeats}."
    recipes = [each.preprocessing for each in result.search.candidates] if result.search else []
    learns = any(step.learns for recipe in [request.preprocessing, *recipes] for step in recipe)
    learned = ["preprocessing"] * learns
    learned += ["scaling"] * (request.scaling != "none")
    yield f"In each fold, {join([*learned, 'the model'])} learned from the training rows only."
    if cv.verdict_unit == "sample" and result.n_rows > result.n_samples:
        rule = "majority, ties going to the higher mean score"
        yield f"Replicates were combined by {rule if result.classes else 'their mean'}."
    if result.classes and cv.pooled.q2 is not None:
        yield "Q² is 1 - PRESS / TSS of the 0/1 class responses, over all cross-validated rows."
    if cv.interval is not None:
        kind = "Wilson's" if result.classes else "chi-squared, allowing for bias and heavy tails"
        yield f"The 95% interval is {kind}, and counts samples rather than rows."


def _further_checks(publication: Publication) -> Iterator[str]:
    result = publication.result
    if (test := result.permutation) is not None:
        statistic = "Q²" if test.statistic == "q2" else "balanced accuracy"
        yield (
            f"The pooled {statistic} was tested against "
            f"{count(test.n_permutations, 'permutation')} of the labels {test.shuffled}, "
            "running the whole cross-validation for each; "
            "p = (b + 1) / (B + 1), where b of the B permutations did at least as well."
        )
        if test.fit:
            yield "R²Y and Q² were recorded for each permutation, and Q² was tested likewise."
    if result.feature_curve and (selection := publication.request.curve_selection):
        sizes = join([f"{point.k}" for point in result.feature_curve])
        what = describe_selected(publication, selection)
        yield f"Cross-validation was also run with the {sizes} {what} selected inside each fold."
        own = publication.request.feature_selection
        if own is None or publication.request.curve_selection != own:
            yield from describe_units(publication, selection)
        if result.fewest_features:
            yield f"The number needed was taken as {describe_rule(bool(result.classes))}."
    yield from (notice.message for notice in result.notices if notice.code in SAID)
    if result.leakage and result.leakage[1:]:
        yield "As a check on leakage, the model was also validated in the other ways tabulated."


def _software(publication: Publication) -> Iterator[str]:
    versions = publication.result.provenance.versions
    if not publication.result.has_model:
        yield f"Calculations used Aliquot {versions['aliquot']} with SciPy {versions['scipy']}."
        return
    yield (
        f"Calculations used Aliquot {versions['aliquot']} with scikit-learn "
        f"{versions['scikit-learn']} and the random seed {publication.request.random_state}."
    )
