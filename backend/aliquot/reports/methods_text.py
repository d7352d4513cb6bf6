"""The methods paragraph: exactly what was run, in the words of a paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aliquot.chemometrics.assembly.fewest import describe_rule
from aliquot.chemometrics.data.splitting import INNER_FOLDS, start_times
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.methods.base import Relative, Value
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.phrases import count, join
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.recipe import walk
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.schemas.records import CrossValidation
from aliquot.chemometrics.schemas.request import FeatureSelection
from aliquot.chemometrics.selection.registry import find_selector
from aliquot.chemometrics.validation.tuning import NEAR_TIE
from aliquot.reports.publication import Publication

SAID = ("compared", "picked_by_search")
"""Notices that belong in a paper."""


def describe_methods(publication: Publication) -> str:
    model = (_search,) if publication.result.search else (_preparation, _model)
    parts = (_data, *model, _validation, _recovery, _further_checks, _software)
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


def _values(values: list[Value]) -> str:
    """A value or a grid. One that scales with the training rows says what it multiplies."""
    first, relation = values[0], ""
    if isinstance(first, Relative):
        variance = {0: "", 0.5: " times the root of", 1: " times", -1: " divided by"}[
            first.variance_power
        ]
        relation = " times the label's standard deviation" * first.spread_power
        relation += variance and f"{variance} the summed variance of the scaled features"
        relation += f", at most {first.at_most:g}" if first.at_most else ""
    plain = [each.factor if isinstance(each, Relative) else each for each in values]
    words = [each if isinstance(each, str) else f"{each:g}" for each in plain]
    if len(words) > 2 and words == [str(number + 1) for number in range(len(words))]:
        return f"1 to {len(words)}"
    if isinstance(first, Relative) and len(words) > 8:
        return f"{len(words)} log-spaced values from {words[-1]} to {words[0]}{relation}"
    return ", ".join(words) + relation


def _steps(publication: Publication, recipe: Sequence[Step]) -> str:
    axis, signals = publication.table.axis, publication.study.data.signals
    unit = f" {axis.unit}" if axis and axis.unit else ""
    return ", then ".join(step.sentence(given, unit) for step, given in walk(recipe, signals))


def _preparation(publication: Publication) -> Iterator[str]:
    request, study = publication.request, publication.study
    if request.preprocessing:
        yield f"Preprocessing was {_steps(publication, request.preprocessing)}."
    if publication.offer.is_scaled:
        yield f"Features were {SCALINGS[study.scaling].sentence}."
    if selection := request.feature_selection:
        number = "" if isinstance(selection.k, list) else f"{selection.k} "
        where = " on the training rows of each model"
        if selection.scope == "all_rows":
            where = ", ranked once on all modelled rows"
            where += ", which makes cross-validation optimistic" * bool(publication.result.cv)
        yield f"The {number}{_selected(publication, selection)} were selected{where}."
        yield from _describe_units(publication, selection)


def _selected(publication: Publication, selection: FeatureSelection) -> str:
    study = publication.study
    context = replace(study.context, units=study.material.units(selection))
    return f"{context.units.noun}s {find_selector(selection.method).sentence(context)}"


def _describe_units(publication: Publication, selection: FeatureSelection) -> Iterator[str]:
    units = publication.study.material.units(selection)
    if units.noun == "interval":
        yield f"The axis was cut into {count(len(units), 'interval')} of about equal size."
    elif units.noun == "sensor":
        merit = ", by the merit of the best of them" * (selection.method != "intervals")
        yield f"The features of a sensor ({len(units):,} in all) were kept together{merit}."


def _setting(publication: Publication, name: str, values: list[Value]) -> str:
    text = _values(values)
    phrases = {each.setting.name: each.phrases for each in publication.method.parameters}
    if phrase := phrases.get(name, {}).get(text) or phrases.get(name, {}).get("{}"):
        return phrase.format(text)
    label, link = publication.parameter_label(name), " =" if len(values) == 1 else ":"
    return f"{label if len(label) == 1 else label[0].lower() + label[1:]}{link} {text}"


def _model(publication: Publication) -> Iterator[str]:
    request, result, study = publication.request, publication.result, publication.study
    if descriptive := DESCRIPTIVE.get(request.method):
        yield from descriptive.paragraph(study, result)
        return
    grids = dict(study.grids)
    if request.feature_selection and isinstance(request.feature_selection.k, list):
        grids["k"] = [*request.feature_selection.k]
    tuned = {name: values for name, values in grids.items() if len(values) > 1 and study.is_tuned}
    final: dict[str, list[Value]] = {
        n: [v] for n, v in result.model.params.items() if v is not None
    }
    fixed = {n: v if len(v) == 1 else final[n] for n, v in grids.items() if n not in tuned}

    def listed(settings: dict[str, list[Value]]) -> str:
        return "; ".join(_setting(publication, *setting) for setting in settings.items())

    subject = "The data were explored"
    if result.task != "exploration":
        kinds = (
            f" ({len(result.classes):,} class{'es' * (len(result.classes) > 1)})"
            if result.classes
            else ""
        )
        subject = f"“{request.label_column}”{kinds} was predicted"
    name = publication.method.sentence or publication.method.label
    yield f"{subject} by {name}" + (f" ({listed(fixed)})." if fixed else ".")
    if tuned:
        yield (
            f"Settings ({listed(tuned)}) were tuned on the training rows of each model, by "
            f"{_inner_loop(publication)}; ties went to the simplest model."
        )
        yield f"In the final model, {listed({name: final[name] for name in tuned})}."


def _search(publication: Publication) -> Iterator[str]:
    request, result, study = publication.request, publication.result, publication.study
    search = result.search
    assert search is not None
    if request.preprocessing:
        yield f"Every recipe began with {_steps(publication, request.preprocessing)}."
    methods = join([METHODS[name].sentence.partition(",")[0] for name in search.methods])
    yield (
        f"The model for “{request.label_column}” was chosen by a search over "
        f"{count(len(search.recipes), 'preprocessing recipe')} ({'; '.join(search.recipes)}), each "
        f"with {methods}: {count(search.n_settings, 'combination')}, counting parameters."
    )
    yield (
        f"They were compared by {_inner_loop(publication)}; among those within {NEAR_TIE:g} "
        "standard errors of the best, the simplest was chosen."
    )
    if result.cv:
        yield "The whole search was repeated without the test rows of each outer fold."
        if study.n_searches < study.n_folds:
            yield (
                f"The {study.n_folds:,} folds shared {study.n_searches:,} such searches, each "
                "leaving out the test rows of all folds that used it."
            )
    winner, method = search.candidates[0], publication.method
    settings = [_setting(publication, n, [v]) for n, v in winner.params.items() if v is not None]
    yield (
        f"On all modelled rows the search chose {method.sentence or method.label} "
        f"({'; '.join(settings)}), with {_steps(publication, winner.preprocessing) or 'no steps'}; "
        f"features were {SCALINGS[winner.scaling].sentence}."
    )


def _inner_loop(publication: Publication) -> str:
    request, loop, units = publication.request, "cross-validation", "whole samples"
    if request.cv_method == "time_series":
        loop = "walk-forward validation (or, where the past was too short, cross-validation)"
    if request.group_column:
        units = f"whole groups of “{request.group_column}”"
    elif publication.study.data.each_class_is_one_sample:
        units = "rows"
    goal = "highest balanced accuracy" if publication.result.classes else "lowest RMSE"
    return f"an inner {loop} with up to {INNER_FOLDS} folds of {units}, for the {goal}"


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
        yield (
            f"Cross-validation was also run with the {sizes} {_selected(publication, selection)} "
            "selected inside each fold."
        )
        own = publication.request.feature_selection
        if own is None or publication.request.curve_selection != own:
            yield from _describe_units(publication, selection)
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
