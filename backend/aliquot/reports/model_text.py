"""The methods paragraph's sentences on preprocessing, selection and the model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aliquot.chemometrics.data.splitting import INNER_FOLDS
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.methods.base import Relative, Value
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.preprocessing.base import Step
from aliquot.chemometrics.preprocessing.recipe import walk
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.schemas.request import FeatureSelection
from aliquot.chemometrics.selection.registry import find_selector
from aliquot.chemometrics.validation.tuning import NEAR_TIE
from aliquot.phrases import count, join
from aliquot.reports.publication import Publication


def describe_model(publication: Publication) -> Iterator[str]:
    for part in (_search,) if publication.result.search else (_preparation, _model):
        yield from part(publication)


def _values(values: list[Value]) -> str:
    """A value or a grid. One that scales with the training rows says what it multiplies."""
    first, relation = values[0], ""
    if isinstance(first, Relative):
        links = {0: "", 0.5: " times the root of", 1: " times", -1: " divided by"}
        variance = links[first.variance_power]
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
        yield f"The {number}{describe_selected(publication, selection)} were selected{where}."
        yield from describe_units(publication, selection)


def describe_selected(publication: Publication, selection: FeatureSelection) -> str:
    study = publication.study
    context = replace(study.context, units=study.material.units(selection))
    return f"{context.units.noun}s {find_selector(selection.method).sentence(context)}"


def describe_units(publication: Publication, selection: FeatureSelection) -> Iterator[str]:
    units = publication.study.material.units(selection)
    if units.noun == "interval":
        yield f"The axis was cut into {count(len(units), 'interval')} of about equal size."
    elif units.noun == "sensor":
        is_whole = find_selector(selection.method).has_own_units
        merit = "" if is_whole else ", by the merit of the best of them"
        yield f"The features of a sensor ({len(units):,} in all) were kept together{merit}."


def _setting(publication: Publication, name: str, values: list[Value]) -> str:
    text = _values(values)
    phrases = {each.name: each.phrases for each in publication.method.parameters}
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
        n = len(result.classes or ())
        kinds = f" ({n:,} class{'es' * (n > 1)})" if n else ""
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
    margin = NEAR_TIE[result.task]
    yield (
        f"They were compared by {_inner_loop(publication)}; among those within {margin:g} "
        f"standard error{'s' * (margin != 1)} of the best, the simplest was chosen."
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
    chosen = (method.sentence or method.label) + f" ({'; '.join(settings)})" * bool(settings)
    yield (
        f"On all modelled rows the search chose {chosen}, "
        f"with {_steps(publication, winner.preprocessing) or 'no steps'}; "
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
