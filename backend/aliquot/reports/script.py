"""A standalone scikit-learn script that recomputes an analysis's predictions.

Users' text enters the script only through `repr`, as a string literal.
"""

import textwrap
from dataclasses import dataclass
from typing import assert_never

import numpy as np

from aliquot.chemometrics.algebra.stack import SCALE_POWER
from aliquot.chemometrics.methods.logistic import spell_penalty
from aliquot.chemometrics.preprocessing import steps
from aliquot.chemometrics.preprocessing.recipe import in_range, kept_features, split_recipe
from aliquot.chemometrics.schemas.request import Params
from aliquot.chemometrics.schemas.result import ClassMetrics
from aliquot.chemometrics.selection.ranking import VIP_COMPONENTS
from aliquot.reports.publication import Publication
from aliquot.reports.ranges import as_ranges
from aliquot.reports.templating import render
from aliquot.tables.output.csv_file import guard_formula

LINE_LENGTH = 100
SCALERS = {
    "autoscale": ["StandardScaler()"],
    "center": ["StandardScaler(with_std=False)"],
    "pareto": ["ParetoScaler()"],
    "none": [],
}


@dataclass(frozen=True)
class Fit:
    name: str
    settings: Params
    test: list[int]
    train: list[int] | None
    """None for all modelled rows but those tested."""


def _literal(positions: list[int], indent: int = 0) -> str:
    """Ranges as a string literal, wrapped if they are long."""
    lines = textwrap.wrap(as_ranges(positions), LINE_LENGTH - indent - 8, break_on_hyphens=False)
    if len(lines) == 1:
        return f'"{lines[0]}"'
    margin = "\n" + " " * indent
    return "(" + "".join(f'{margin}    "{line} "' for line in lines) + f"{margin})"


def _transformer(step: steps.Step, earlier: list[steps.Step], publication: Publication) -> str:
    signals = publication.study.data.signals
    match step:
        case steps.AxisRange():
            kept = np.flatnonzero(
                in_range(step, signals.positions)[kept_features(earlier, signals)]
            )
            return f"FunctionTransformer(lambda X: X[:, numbers({_literal(kept.tolist(), 4)})])"
        case steps.Snv():
            return "FunctionTransformer(lambda X: scale(X, axis=1))"
        case steps.Msc():
            return "MultiplicativeScatterCorrection()"
        case steps.SavitzkyGolay():
            settings = f"{step.window_length}, polyorder={step.polyorder}, deriv={step.deriv}"
            return f"FunctionTransformer(lambda X: savgol_filter(X, {settings}))"
        case steps.Baseline(method="polynomial"):
            return f"PolynomialCorrection(order={step.order})"
        case steps.Baseline():
            smoother = f"{'AsLs' if step.method == 'als' else 'ArPls'}(lam={step.lam!r})"
            return f"FunctionTransformer(lambda X: {smoother}.fit(0 * X[:1]).transform(X))"
        case steps.Normalize():
            return "QuotientNormalizer()" if step.method == "pqn" else 'Normalizer("l1")'
        case steps.Log():
            return f"FunctionTransformer(lambda X: np.log10(X + {step.offset!r}))"
        case steps.Impute(strategy="knn"):
            return _after_filler("KNNImputer()", publication)
        case steps.Impute():
            strategy = "half_minimum" if step.strategy == "half_minimum" else f'"{step.strategy}"'
            return _after_filler(f"SimpleImputer(strategy={strategy})", publication)
    assert_never(step)


def _after_filler(imputer: str, publication: Publication) -> str:
    """The filler is written only if some fold could lack a feature altogether."""
    study = publication.study
    most_left_out = max((len(split.left_out) for split in study.splits), default=0)
    if np.isfinite(study.data.X).sum(axis=0).min() > most_left_out:
        return imputer
    return f"make_pipeline(EmptyFeatureFiller(), {imputer})"


def _settings(params: Params, publication: Publication) -> Params:
    """Aliquot's parameters are scikit-learn's, but for a few spellings."""
    if publication.request.method == "logistic":
        return spell_penalty(params, publication.result.provenance.versions["scikit-learn"])
    spelled = dict(params)
    if spelled.get("max_depth") == "unlimited":
        spelled["max_depth"] = None
    if isinstance(share := spelled.get("max_features"), int):
        spelled["max_features"] = float(share)
    return spelled


def _fits(publication: Publication) -> list[Fit]:
    result, study = publication.result, publication.study
    rows, final = study.data.first_rows.tolist(), _settings(result.model.params, publication)
    fits = []
    for index, fold in enumerate(result.cv.folds if result.cv else []):
        train = None
        if publication.request.cv_method == "time_series":
            train = study.data.first_rows[study.splits[index].train].tolist()
        test = sorted(set(fold.test_rows).intersection(rows))
        fits.append(Fit(f"fold {index + 1}", _settings(fold.params, publication), test, train))
    if not fits:
        fits.append(Fit("training", final, rows, rows))
    if study.holdout is not None:
        fits.append(Fit("hold-out", final, study.holdout.first_rows.tolist(), None))
    return fits


def _exported_classes(publication: Publication) -> list[str] | None:
    """As table.csv spells them, in the order that settles ties."""
    table, label = publication.table, publication.request.label_column
    classes = publication.result.classes
    if classes is None or label is None or publication.method.task == "exploration":
        return None
    if label in table.annotations:
        return [guard_formula(name) for name in classes]
    column = table.column(label)
    assert column.numbers is not None
    cells = dict(zip(column.text, map(repr, column.numbers.tolist()), strict=True))
    return [cells[name] for name in classes]


def _groups(publication: Publication) -> list[int] | None:
    """SIMCA sets its limits on held-out groups, so it alone needs them while fitting."""
    if publication.method.name != "simca":
        return None
    return list(np.unique(publication.study.data.groups, return_inverse=True)[1].tolist())


def _has_one_class_fold(publication: Publication) -> bool:
    data = publication.study.data
    if data.classes is None or publication.method.fewest_classes == 1:
        return False
    return any(np.ptp(data.y[split.train]) == 0 for split in publication.study.splits)


def write_script(publication: Publication) -> str:
    table, request, study = publication.table, publication.request, publication.study
    recipe, position = request.preprocessing, {n: i for i, n in enumerate(table.column_names)}
    transformers = [_transformer(step, recipe[:i], publication) for i, step in enumerate(recipe)]
    n_row_steps = len(split_recipe(recipe)[0])
    datasets = filter(None, (study.data, study.holdout))
    pooled = publication.result.cv.pooled if publication.result.cv else None
    return render(
        "script.py.jinja",
        literal=_literal,
        wrap=lambda code: textwrap.fill(code, LINE_LENGTH, subsequent_indent="    "),
        publication=publication,
        request=request,
        method=publication.method.name,
        task=publication.method.task,
        versions=publication.result.provenance.versions,
        shape=(table.n_rows, len(table.column_names)),
        position=position,
        sample_column=table.sample_column if request.average_replicates else None,
        classes=_exported_classes(publication),
        features=[position[name] for name in study.data.feature_names],
        used_rows=[row for data in datasets for rows in data.table_rows for row in rows],
        modelled_rows=study.data.first_rows.tolist(),
        groups=_groups(publication),
        row_steps=transformers[:n_row_steps],
        learned_steps=transformers[n_row_steps:] + SCALERS[study.scaling],
        variance_power=SCALE_POWER[study.scaling],
        vip_components=VIP_COMPONENTS,
        has_one_class_fold=_has_one_class_fold(publication),
        fits=_fits(publication),
        reported=pooled and (pooled.accuracy if isinstance(pooled, ClassMetrics) else pooled.rmse),
    )
