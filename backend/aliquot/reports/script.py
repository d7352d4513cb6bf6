"""A standalone script that recomputes an analysis with the reference estimator of each part.

Users' text enters the script only through `repr`, as a string literal.
"""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import has_fit_parameter

from aliquot.chemometrics.arrays import Estimator
from aliquot.chemometrics.data.quality import plain as plain_quality
from aliquot.chemometrics.data.quality.screening import LIMITS
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.preprocessing.drop_sparse import ZerosForDropped
from aliquot.chemometrics.preprocessing.recipe import count_row_steps, walk
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.schemas.records import ClassMetrics, QuantityMetrics
from aliquot.chemometrics.validation.fitted import branch_for, references
from aliquot.chemometrics.validation.study import Study
from aliquot.phrases import as_ranges
from aliquot.reports import recompute
from aliquot.reports.publication import Publication
from aliquot.reports.source import LINE_LENGTH, Source
from aliquot.reports.templating import render
from aliquot.tables.output.csv_file import guard_formula


@dataclass(frozen=True)
class Fit:
    name: str
    estimators: list[Estimator]
    test: list[int]
    train: list[int] | None
    """None for all modelled rows but those tested."""
    recipe: str | None = None
    """The one that a search chose for it."""


def _literal(positions: Iterable[int], indent: int = 0) -> str:
    """Ranges as a string literal, wrapped if they are long."""
    lines = textwrap.wrap(as_ranges(positions), LINE_LENGTH - indent - 8, break_on_hyphens=False)
    if len(lines) == 1:
        return f'"{lines[0]}"'
    margin = "\n" + " " * indent
    return "(" + "".join(f'{margin}    "{line} "' for line in lines) + f"{margin})"


def _fits(publication: Publication, final: list[Estimator]) -> Iterator[Fit]:
    result, study = publication.result, publication.study
    rows = study.data.first_rows
    winner = result.search.candidates[0].recipe if result.search else None
    for index, fold in enumerate(result.cv.folds if result.cv else []):
        method, own, params = branch_for(publication.method, study, fold.params)
        split, estimators = study.splits[index], references(method, own, params)
        if result.classes and len(np.unique(study.data.y[split.train])) < method.fewest_classes:
            estimators = [DummyClassifier()]
        is_walk = publication.request.cv_method == "time_series"
        test = sorted(set(fold.test_rows).intersection(rows.tolist()))
        train = rows[split.train].tolist() if is_walk else None
        yield Fit(
            f"fold {index + 1}", estimators, test, train, winner and str(fold.params["recipe"])
        )
    if result.cv is None:
        yield Fit("training", final, rows.tolist(), rows.tolist(), winner)
    if study.holdout is not None:
        yield Fit("hold-out", final, study.holdout.first_rows.tolist(), None, winner)


def _reads_label(publication: Publication) -> bool:
    return publication.offer.task != "exploration" or publication.offer.label_help is not None


def _exported_classes(publication: Publication) -> list[str] | None:
    """As table.csv spells them, in the order that settles ties."""
    table, label = publication.table, publication.request.label_column
    classes = publication.result.classes
    if classes is None or label is None or not _reads_label(publication):
        return None
    if label in table.annotations:
        return [guard_formula(name) for name in classes]
    column = table.column(label)
    assert column.numbers is not None
    cells = dict(zip(column.text, map(repr, column.numbers.tolist()), strict=True))
    return [cells[name] for name in classes]


def _reported(metrics: ClassMetrics | QuantityMetrics, unit: str) -> str:
    if isinstance(metrics, ClassMetrics):
        return f"{metrics.accuracy:.1%} of {metrics.n} {unit}s correct"
    q2 = "" if metrics.q2 is None else f", Q2 {metrics.q2:.3f}"
    return f"RMSE {metrics.rmse:.6g} on {metrics.n} {unit}s{q2}"


def _records(publication: Publication) -> Iterator[tuple[str, str, dict[str, str]]]:
    """A title, how its fits' names start, and the page's figures by what they count."""
    cv, holdout = publication.result.cv, publication.result.holdout
    for title, prefix, record in (("Cross-validation", "fold", cv), ("Hold-out", "hold", holdout)):
        if record is not None:
            units = {"sample": record.per_sample} if record.per_sample else {}
            if record.per_sample is None or record.per_sample.n < record.pooled.n:
                units["row"] = record.pooled
            yield title, prefix, {unit: _reported(each, unit) for unit, each in units.items()}


def _steps(study: Study) -> list[Estimator]:
    """Its recipe, and then its scaling."""
    recipe, scaler = study.request.preprocessing, SCALINGS[study.scaling].reference
    steps = [step.reference(given) for step, given in walk(recipe, study.data.signals)]
    if any(step.chooses_features for step in recipe):
        steps = [ZerosForDropped(make_pipeline(*steps))]
    return steps + ([scaler()] if scaler else [])


def _groups(publication: Publication, final: list[Estimator]) -> list[int] | None:
    """For a reference whose `fit` takes them."""
    study, search = publication.study, publication.result.search
    models = [(publication.method, final[-1])]
    for each in search.candidates if search else ():
        if each.n_wins:
            arm = study.arm_named(each.recipe, each.method)
            models.append((arm.method, references(arm.method, arm.study, each.params)[-1]))
    for method, model in models:
        if has_fit_parameter(model, "groups"):
            return list(np.unique(method.groups(study.data), return_inverse=True)[1].tolist())
    return None


def write_script(publication: Publication) -> str:
    table, request, study = publication.table, publication.request, publication.study
    data, position = study.data, {name: index for index, name in enumerate(table.column_names)}
    steps = [] if study.arms else _steps(study)
    n_row_steps = count_row_steps(request.preprocessing)
    descriptive, params = DESCRIPTIVE.get(request.method), publication.result.model.params
    own = study.final_of(publication.result.search)
    final = [None] if descriptive else references(publication.method, own, params)
    fits = [] if publication.offer.task == "exploration" else list(_fits(publication, final))
    used = {fit.recipe for fit in fits}
    samples = {
        row: sample + 1
        for each in filter(None, (data, study.holdout))
        for rows, sample in zip(each.table_rows, each.samples.tolist(), strict=True)
        for row in rows
    }
    return render(
        "script.py.jinja",
        source=Source(),
        plain=recompute,
        quality=data.quality,
        plain_quality=plain_quality,
        quality_limits=data.quality and data.quality.asked.model_dump(include=LIMITS),
        screened=[position[name] for name in data.quality.names] if data.quality else [],
        make_pipeline=make_pipeline,
        FrozenEstimator=FrozenEstimator,
        has_fit_parameter=has_fit_parameter,
        literal=_literal,
        publication=publication,
        request=request,
        shape=(table.n_rows, len(table.column_names)),
        position=position,
        reads_label=_reads_label(publication),
        classes=_exported_classes(publication),
        features=[position[name] for name in data.feature_names],
        samples=dict(sorted(samples.items())),
        has_replicates=len(set(samples.values())) < len(samples),
        modelled_rows=data.first_rows.tolist(),
        groups=None if descriptive else _groups(publication, final),
        independent=study.independent.tolist()
        if study.selector and study.selector.holds_rows_out
        else None,
        row_steps=steps[:n_row_steps],
        learned_steps=steps[n_row_steps:],
        recipes={arm.recipe: _steps(arm.study) for arm in study.arms if arm.recipe in used},
        final=final[-1],
        description=descriptive and descriptive.reference(table, study),
        fits=fits,
        records=list(_records(publication)),
    )
