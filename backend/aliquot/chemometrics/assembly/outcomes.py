"""Putting the outputs of all parts together into one result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from aliquot.chemometrics.arrays import Indices, divide, finite_or_none
from aliquot.chemometrics.assembly import summary
from aliquot.chemometrics.assembly.aggregation import measure, summarise
from aliquot.chemometrics.assembly.choices import choices, selection
from aliquot.chemometrics.assembly.evaluation import Predicted
from aliquot.chemometrics.assembly.fewest import Losses, fewest_features
from aliquot.chemometrics.assembly.provenance import library_versions
from aliquot.chemometrics.assembly.search import add_search
from aliquot.chemometrics.assembly.summary import outcome_notices
from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.execution.compute import ALONE, Arrays
from aliquot.chemometrics.execution.final import FinalReport
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.planning.notices import descriptive_notices, design_notices
from aliquot.chemometrics.planning.parts import FINAL, OBSERVED, PERMUTED, Work
from aliquot.chemometrics.planning.schemes import describe_validation
from aliquot.chemometrics.planning.variants import curve_run, curve_studies, variants
from aliquot.chemometrics.schemas.caveats import caveats_on, marked, warn
from aliquot.chemometrics.schemas.records import (
    SHORTCUTS,
    CrossValidation,
    Fold,
    PermutationTest,
    PermutedFit,
    QuantityMetrics,
    Shortcut,
)
from aliquot.chemometrics.schemas.result import (
    AnalysisResult,
    CurvePoint,
    FinalModel,
    Provenance,
    UnsupervisedResult,
    ValidatedResult,
)
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.chemometrics.validation import membership
from aliquot.chemometrics.validation.fitted import as_params
from aliquot.chemometrics.validation.merit import class_weights, merit, row_weights
from aliquot.chemometrics.validation.permutation import design_shuffle, p_value
from aliquot.chemometrics.validation.study import Study
from aliquot.tables.table import Table

MOST_CHOSEN_SHOWN = 20


class Outcome:
    """One cross-validation under the real labels, joined from its pieces in fold order."""

    def __init__(self, method: Method, study: Study, pieces: Sequence[Arrays]) -> None:
        self.study, splits = study, study.splits
        self._arrays = {name: np.concatenate([p[name] for p in pieces]) for name in pieces[0]}
        rows = np.concatenate([split.test for split in splits])
        folds = np.repeat(np.arange(len(splits)), [len(split.test) for split in splits])
        repeats = np.array([split.repeat for split in splits])[folds]
        order = np.lexsort((rows, repeats))
        self.predicted = Predicted(
            study.data,
            rows[order],
            self._arrays["predicted"][order],
            self._arrays["scores"][order],
            repeats[order],
            folds[order],
            method.accepted_from,
        )
        if method.predicts_membership:
            true, scores = self.predicted.true, self.predicted.scores
            error = membership.squared_errors(scores.T, true).mean(keepdims=True)
            variance = membership.variances(true[None], study.shape.n_classes)
            # Its last digits depend on how the folds were cut into parts.
            q2 = (1 - divide(error, variance, np.nan)).round(10)
            self.predicted.pooled.q2 = finite_or_none(q2[0])

    def cross_validation(self) -> CrossValidation:
        study, predicted, data = self.study, self.predicted, self.study.data
        assert predicted.folds is not None
        assert study.request.cv_method is not None
        figures = measure(predicted.in_sets(predicted.folds))
        fold_mean, fold_std = summarise(figures)
        listed = {name: [finite_or_none(x) for x in each] for name, each in figures.items()}
        folds = []
        for index, split in enumerate(study.splits):
            candidate = self._arrays["chosen"][index]
            training = data.y[:0] if data.classes else data.y[split.train]
            samples = dict.fromkeys(data.samples[split.test].tolist())
            folds.append(
                Fold(
                    repeat=split.repeat,
                    n_train=split.n_train,
                    test_rows=np.sort(data.table_rows.take(split.test).values).tolist(),
                    test_samples=[data.sample_names[code] for code in samples],
                    metrics={name: values[index] for name, values in listed.items()},
                    params=as_params(
                        study.candidates[candidate], self._arrays["variance"][index], training
                    ),
                )
            )
        return CrossValidation(
            method=study.request.cv_method,
            n_folds=study.n_folds,
            n_repeats=study.request.cv_repeats,
            folds=folds,
            fold_mean=fold_mean,
            fold_std=fold_std,
            verdict_unit="row" if predicted.judged is predicted else "sample",
            baseline=predicted.baseline(),
            **dict(predicted.evaluate()),
        )

    @property
    def rankings(self) -> list[Indices]:
        """The features that each fold selected, best first."""
        return [ranking[ranking >= 0] for ranking in self._arrays["columns"]]

    def permutation_test(self, pieces: Sequence[tuple[Work, Arrays]]) -> PermutationTest:
        study, predicted, y = self.study, self.predicted, self.study.data.y
        shuffle, request = study.once(design_shuffle), study.request
        sums = {name: np.zeros(request.n_permutations) for name in pieces[0][1]}
        for work, arrays in pieces:
            for name, values in arrays.items():
                sums[name][work.permutations.start : work.permutations.stop] += values
        null, fit = sums.pop("merits"), None
        if sums:
            p = p_value(predicted.pooled.q2 or 0, sums["q2"])
            fit = PermutedFit(**{name: each.tolist() for name, each in sums.items()}, q2_p_value=p)
        truth, is_real = predicted.true[None, None], np.ones((1, len(predicted.rows)), dtype=bool)
        weights = class_weights(y[None], study.splits, study.shape.n_classes)[None]
        weights = row_weights(weights, truth, is_real)
        observed = merit(predicted.predicted[None, None], truth, weights)[0, 0]
        if study.data.classes is None:
            observed, null = 1 + observed / y.var(), 1 + null
        return PermutationTest(
            p_value=p_value(observed, null),
            n_permutations=request.n_permutations,
            statistic="q2" if study.data.classes is None else "balanced_accuracy",
            observed=observed,
            null=null.tolist(),
            shuffled=shuffle.description,
            fit=fit,
        )


def assemble_result(
    method: Method, study: Study, outputs: Sequence[tuple[Work, Arrays]], provenance: Provenance
) -> AnalysisResult:
    data, request = study.data, study.request
    pieces: dict[str, list[tuple[Work, Arrays]]] = defaultdict(list)
    for work, arrays in outputs:
        pieces[work.run].append((work, arrays))
    final = pieces[FINAL][0][1]
    report = FinalReport.model_validate_json(final["report"].tobytes())
    common: dict[str, Any] = {
        "request": request,
        "n_rows": len(data),
        "n_samples": data.n_samples,
        "n_features": study.material.n_features,
        "classes": data.classes,
        "model": report.model,
        "score_plot": report.score_plot,
        "notices": design_notices(method, study),
        "provenance": provenance,
    }
    if method.task == "exploration":
        findings = dict(report.findings or {})
        return UnsupervisedResult(**common, **findings, training_predictions=_unpredicted(study))
    fit = Predicted.of_all_rows(data, final["predicted"], final["scores"], method.accepted_from)
    if isinstance(fit.pooled, QuantityMetrics):
        fit.pooled.q2 = None
    result = ValidatedResult(
        **common,
        task=method.task,
        headline="",
        summary="",
        score_kind=method.score_kind,
        training=fit.pooled,
        training_predictions=fit.listed(),
    )
    rankings = _add_validation(result, method, study, pieces, report) if study.splits else []
    if request.feature_selection is not None:
        result.feature_selection = selection(study, np.array(report.selected), rankings)
    if study.holdout is not None:
        scores = final["holdout_predicted"], final["holdout_scores"], method.accepted_from
        result.holdout = Predicted.of_all_rows(study.holdout, *scores).evaluate()
    if report.search:
        alone = {k.removeprefix(ALONE): v for k, v in final.items() if k.startswith(ALONE)}
        record = Outcome(method, study, [alone]).predicted.pooled if alone else None
        add_search(result, report.search, record)
        result.n_features = report.model.n_features
    if report.dependence:
        result.notices.append(warn("dependent_features", "feature_selection.k", report.dependence))
    result.notices += outcome_notices(result)
    result.headline, result.summary = summary.headline(result), summary.answer(result)
    return result


def describe_table(method: DescriptiveMethod, table: Table, study: Study) -> AnalysisResult:
    data, features = study.data, study.material.features
    used = FinalModel(
        params=study.candidates[0].settings,
        n_features=len(features.names),
        tuning=[],
        features=features.names,
        positions=None if features.positions is None else features.positions.tolist(),
    )
    common = {
        "request": study.request,
        "n_rows": len(data),
        "n_samples": data.n_samples,
        "n_features": used.n_features,
        "classes": data.classes,
        "training_predictions": _unpredicted(study),
        "has_model": False,
        "model": used,
        "score_plot": None,
        "notices": descriptive_notices(method, table, study),
        "provenance": Provenance(data_hash=table.data_hash, versions=library_versions()),
    }
    return method.describe(table, study, common)


def _unpredicted(study: Study) -> Predictions:
    data = study.data
    nothing = np.full(len(data), -1 if data.classes else np.nan)
    rows = Predicted.of_all_rows(data, nothing, np.zeros((len(data), 0)), None).listed()
    return replace(rows, scores=None, true=data.y if study.request.label_column else nothing)


def _add_validation(
    result: ValidatedResult,
    method: Method,
    study: Study,
    pieces: dict[str, list[tuple[Work, Arrays]]],
    report: FinalReport,
) -> list[Indices]:
    """Returns the features that each fold selected."""

    def join(name: str, variant: Study) -> Outcome:
        return Outcome(method, variant, [arrays for _, arrays in pieces[name]])

    observed = join(OBSERVED, study)
    result.cv = observed.cross_validation()
    if study.request.n_permutations:
        result.permutation = observed.permutation_test(pieces[PERMUTED])
    outcomes = {
        name: observed if variant is study else join(name, variant)
        for name, variant in study.once(variants, method).items()
    }
    if curve := {k: outcomes.pop(curve_run(k)) for k in study.once(curve_studies, method)}:
        _add_curve(result, study, curve, np.array(report.curve_ranking, dtype=np.intp))
    result.leakage = [_shortcut(name, method, each) for name, each in outcomes.items()] or None
    return observed.rankings


def _add_curve(
    result: ValidatedResult, study: Study, outcomes: dict[int, Outcome], ranking: Indices
) -> None:
    units, points = study.material.units(study.request.curve_selection), []
    losses = [Losses(each.predicted, study.independent) for each in outcomes.values()]
    for (k, outcome), own in zip(outcomes.items(), losses, strict=True):
        chosen = choices(study, units, ranking[:0], outcome.rankings)
        points.append(
            CurvePoint(
                k=k,
                pooled=outcome.predicted.pooled,
                interval=own.interval,
                stability=chosen.stability,
                most_chosen=chosen.frequencies[:MOST_CHOSEN_SHOWN],
            )
        )
    names = [units.names[index] for index in units.in_order(ranking)]
    result.feature_curve = points
    result.fewest_features = fewest_features(points, losses, units, names)


def _shortcut(name: str, method: Method, outcome: Outcome) -> Shortcut:
    predicted, label = outcome.predicted, SHORTCUTS[name]
    if name == "honest" and (caveats := caveats_on("cv", design_notices(method, outcome.study))):
        label = marked("Without shortcuts", caveats)
    return Shortcut(
        name=name,
        label=label,
        description=describe_validation(outcome.study.request),
        pooled=predicted.pooled,
        per_sample=None if predicted.judged is predicted else predicted.judged.pooled,
    )
