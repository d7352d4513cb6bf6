"""“Find the best model”: equal to a plain nested search, without a leak, and ordinary otherwise."""

import io
from functools import cache

import numpy as np
import pandas as pd
import pytest
from markupsafe import escape
from openpyxl import load_workbook
from sklearn.metrics import balanced_accuracy_score, root_mean_squared_error

import aliquot
from aliquot.chemometrics.analysis import analyse, count_parts
from aliquot.chemometrics.data.splitting import inner_splits
from aliquot.chemometrics.execution.compute import predict_folds
from aliquot.chemometrics.methods.auto import AUTO
from aliquot.chemometrics.model.analysed import Analysed
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.diagnostics.out_of_fold import out_of_fold
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import dump_model, load_model
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.planning.variants import variants
from aliquot.chemometrics.preprocessing.recipe import Recipe
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.chemometrics.validation import tuning
from aliquot.chemometrics.validation.fitted import as_params
from aliquot.chemometrics.validation.permutation import design_shuffle
from aliquot.chemometrics.validation.pipeline import train_alone
from aliquot.chemometrics.validation.tuning import Tuning, tune
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.report import write_report
from aliquot.reports.workbook import write_workbook
from tests.figures.builders import described
from tests.reports.builders import publish
from tests.reports.scripts import assert_script_agrees
from tests.support.unfittable import nothing_can_be_fitted

from .builders import check, codes, make_table, predicted, refusal, run, run_and_save, simulate
from .random_cases import random_case
from .reference import pipeline

RECIPES = [
    {},
    {"scaling": "autoscale"},
    {"preprocessing": [{"step": "msc"}]},
    {"preprocessing": [{"step": "snv"}, {"step": "savgol", "deriv": 1, "window_length": 5}]},
]
FEW = {"search": {"recipes": RECIPES}, "cv_folds": 3}
LABELS = pytest.mark.parametrize("label", ["kind", "amount"])


def spectra(seed=1, **options):
    return simulate(seed, **{"sizes": (7, 6, 6), "n_features": 60, "signal": 0.3} | options)


def table_of(X, columns):
    return make_table(X, spectral=True, **columns)


@cache
def published(label):
    return publish(table_of(*spectra()), "auto", label, **FEW)


@LABELS
def test_the_inner_scores_equal_those_of_plain_estimators(label):
    study = published(label).study
    data, outer = study.data, study.splits[0]
    merits = tune(None, study, [outer], data.y[None], data.y).merits[0, 0]
    inner = inner_splits(data, study.request, outer, data.y)
    truth = np.concatenate([data.y[split.test] for split in inner])
    for index in [*study.arm_starts[:-1], *(study.arm_starts[:-1] + 6)]:
        (arm, candidate), answers = study.arm_of(index), []
        for split in inner:
            recipe = Recipe(arm.study.request.preprocessing, data.signals.take(split.train))
            params = as_params(
                candidate, train_alone(arm.study, split).stack.total_variance[0], data.y
            )
            model = pipeline(arm.method.name, params, arm.study.scaling)
            model.fit(recipe.output.values, data.y[split.train])
            answers.append(model.predict(recipe.transform(data.signals.take(split.test)).values))
        if data.classes:
            expected = balanced_accuracy_score(truth, np.concatenate(answers))
        else:
            expected = -(root_mean_squared_error(truth, np.concatenate(answers)) ** 2)
        assert merits[index] == pytest.approx(expected, rel=1e-6), (arm.recipe, candidate)


@LABELS
def test_a_fold_is_what_a_search_of_its_training_rows_alone_gives(label):
    result, table = published(label).result, published(label).table
    fold = result.cv.folds[1]
    rows = sorted(set(range(table.n_rows)) - set(fold.test_rows))
    alone = run(table, "auto", label, search=FEW["search"], rows=rows, cv_method="none")
    winner = alone.search.candidates[0]
    own = {"recipe": winner.recipe, "method": winner.method, **winner.params}
    assert fold.params == pytest.approx(own)


@LABELS
@pytest.mark.parametrize("folds", [{"cv_folds": 3}, {"cv_folds": 6, "n_searches": 2}])
def test_changing_held_out_rows_leaves_their_model_unchanged(label, folds):
    X, columns = spectra()
    search = {"recipes": RECIPES, "n_searches": folds.get("n_searches")}
    fields = {"search": search, "cv_folds": folds["cv_folds"]}
    before = run(table_of(X, columns), "auto", label, **fields)
    *changed, probe = before.cv.folds[1].test_rows
    X[changed] = np.random.default_rng(1).uniform(0.01, 90, X[changed].shape)
    columns[label][[*changed, probe]] = "B" if before.classes else 1e3
    after = run(table_of(X, columns), "auto", label, cv_method=before.request.cv_method, **fields)

    assert after.cv.folds[1].params == pytest.approx(before.cv.folds[1].params)
    old, new = before.cv.predictions[probe], after.cv.predictions[probe]
    assert (new.scores or new.predicted) == pytest.approx(old.scores or old.predicted, abs=1e-8)
    assert ("search_shared" in codes(before.notices)) == ("n_searches" in folds)


@pytest.mark.parametrize(
    "fields",
    [
        {"cv_method": "group", "group_column": "plate", "cv_folds": 3},
        {"order_column": "plate", "gap": 1, "cv_folds": 2},
        {"cv_method": "group", "cv_folds": 5, "cv_repeats": 2},
        {"cv_method": "group", "cv_folds": 4, "holdout": {"column": "plate", "values": ["0"]}},
    ],
    ids=str,
)
def test_no_score_of_a_search_depends_on_rows_that_its_folds_leave_out(fields, monkeypatch):
    def first_search(X, columns):
        searches = []

        def watched(*arguments):
            searches.append(tune(*arguments))
            return searches[-1]

        monkeypatch.setattr(tuning, "tune", watched)
        table, search = table_of(X, columns), {"recipes": RECIPES, "n_searches": 2}
        study = find_study(table, check(table, "auto", "amount", search=search, **fields).request)
        predict_folds(None, study, range(len(study.splits)))
        users = np.flatnonzero(study.search_of(range(len(study.splits))) == 0)
        seen = set.intersection(*({*study.splits[fold].train} for fold in users))
        return searches[0].merits[0], study.data.first_rows[list(seen)]

    X, columns = spectra()
    columns["plate"] = np.unique(columns["sample_name"], return_inverse=True)[1] // 2
    before, seen = first_search(X, columns)
    rng, others = np.random.default_rng(1), np.setdiff1d(np.arange(len(X)), seen)
    X[others] = rng.uniform(0.01, 90, X[others].shape)
    columns["amount"][others] += 1e3
    assert first_search(X, columns)[0] == pytest.approx(before, rel=1e-6)


def test_folds_that_share_a_search_mix_the_classes_in_the_leakage_check_too():
    table = table_of(*spectra(sizes=(9, 9)))
    fields = {"search": {"recipes": [{}]}, "cv_method": "kfold", "cv_folds": 2}
    study = find_study(table, check(table, "auto", leakage_check=True, **fields).request)
    honest = variants(study, AUTO)["honest"]
    searches = honest.search_of(range(honest.n_folds))
    left_out = [honest.data.y[honest.splits[fold].test[0]] for fold in np.flatnonzero(searches)]
    assert len(left_out) == 9 and len(set(left_out)) == 2


@LABELS
def test_it_is_published_and_its_script_gives_its_score(label):
    publication = published(label)
    result, text = publication.result, describe_methods(publication)
    assert_script_agrees(publication)
    assert load_result(result.model_dump_json().encode()) == result
    assert all(name in text for name in result.search.recipes)
    assert sum(each.n_wins for each in result.search.candidates) == 3
    if label == "kind":
        assert described(publication.subject, "search").title == "Recipes and methods"
        report = write_report(publication)
        assert escape(result.search.summary) in report and "Recipes and methods" in report
        assert "Candidates" in load_workbook(io.BytesIO(write_workbook(publication))).sheetnames


@pytest.mark.parametrize("kept", [{}, {"scaling": "pareto"}, {"preprocessing": [{"step": "snv"}]}])
def test_a_search_that_keeps_what_an_earlier_one_picked_is_marked(kept):
    fields = FEW | {"search": {"recipes": RECIPES[:1]}, "picked_from": 4} | kept
    result = run(table_of(*spectra()), "auto", "kind", **fields)
    assert ("optimistic" in result.headline) == bool(kept)
    assert ("the figure to report" in result.search.summary) == (not kept)
    assert not (kept and "no flattery" in result.search.summary)


CUT = {"step": "axis_range", "min": 1010}


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({}, None),
        ({"scaling": "center", "params": {"n_components": 2}}, None),
        ({"method": "auto", "search": {"recipes": RECIPES[:1]}}, None),
        ({"method": "ridge"}, "the method"),
        ({"scaling": "pareto"}, "the scaling"),
        ({"params": {"n_components": 3}}, "a parameter"),
        ({"params": {"n_components": [3]}}, "a parameter"),
        ({"params": {"n_components": 3}, "scaling": "pareto"}, "a parameter, the scaling"),
        ({"preprocessing": [CUT, {"step": "axis_range", "max": 1070}]}, "a preprocessing step"),
    ],
)
def test_the_mark_lasts_as_long_as_anything_picked(changes, kept):
    picked = {"method": "ridge", "params": {"n_components": 3}, "scaling": "pareto"}
    picked |= {"steps": ["axis_range"], "own_steps": [CUT]}
    fields = {"method": "pls", "preprocessing": [CUT], "picked_from": 4, "picked": picked} | changes
    table = table_of(*spectra())
    result = run(table, label_column="amount", cv_folds=3, **fields)
    assert ("optimistic" in result.headline) == bool(kept)
    assert any(each.message.endswith(f"pick: {kept}.") for each in result.notices) == bool(kept)
    # A worker gets the request with its defaults filled in.
    assert find_study(table, result.request).request.picked_from == (4 if kept else None)


@LABELS
def test_its_model_is_that_of_the_winner_run_alone_which_is_marked(label):
    X, columns = spectra()
    table, fields = table_of(X, columns), FEW | {"search": {"recipes": RECIPES[2:]}}
    result, predictor = run_and_save(table, "auto", label, **fields)
    winner = result.search.candidates[0].model_dump()
    own = {name: winner[name] for name in ("method", "preprocessing", "scaling", "params")}
    alone, its_predictor = run_and_save(table, label_column=label, cv_folds=3, picked_from=4, **own)
    new = table_of(0.6 * X + 0.4 * X[::-1], {})
    content = dump_model(model_of(table, result, predictor))
    expected = predict(model_of(table, alone, its_predictor), new)
    with nothing_can_be_fitted():
        rows = predict(load_model(content), new).rows
    for ours, theirs in zip(rows, expected.rows, strict=True):
        # The error to expect is that of the search, not the winner's own.
        assert ours.expected_error in (None, getattr(result.cv.pooled, "rmse", None))
        errors = {"interval", "expected_error"}
        assert ours.model_dump(exclude=errors) == theirs.model_dump(exclude=errors)
    assert diagnose(table, result).outliers == diagnose(table, alone).outliers
    assert result.search.winner_score == pytest.approx(
        getattr(alone.cv.pooled, result.search.metric)
    )
    assert alone.headline.endswith("(optimistic)") and "optimistic" not in result.headline
    placed = out_of_fold(Analysed(table, result, predictor, may_fit=True), lambda _: None)
    assert np.isfinite(placed.scores.coordinates).all()


def test_the_library_saves_its_winner_as_a_file(tmp_path):
    X, columns = spectra()
    frame = pd.DataFrame(X, columns=[f"{1000 + 2 * at} nm" for at in range(60)]).assign(**columns)
    table = aliquot.Table.from_frame(frame)
    steps = [{"step": "axis_range", "max": 1060}, {"step": "snv"}]
    search = {"recipes": [{"preprocessing": steps}]}
    result = aliquot.analyse(table, "auto", label_column="amount", cv_folds=3, search=search)
    result.save_model(tmp_path / "best.aliquot")
    # Only the winner's range is needed.
    new = aliquot.Table.from_frame(frame.iloc[:, :31])
    rows = aliquot.load_model(tmp_path / "best.aliquot").predict(new).rows
    trained = [each.predicted for each in result.training_predictions]
    assert [each.predicted for each in rows] == pytest.approx(trained)


def test_each_permutation_repeats_the_whole_search():
    X, columns = spectra()
    fields = {"search": {"recipes": RECIPES[:2] + RECIPES[3:]}, "cv_folds": 3}
    result = run(table_of(X, columns), "auto", "amount", n_permutations=13, **fields)
    shuffle = find_study(table_of(X, columns), result.request).once(design_shuffle)
    for number in (0, 12):
        columns["amount"] = shuffle.labellings(42, range(number, number + 1))[0]
        again = run(table_of(X, columns), "auto", "amount", **fields)
        assert result.permutation.null[number] == pytest.approx(again.cv.pooled.q2)


def test_on_noise_it_scores_chance_where_its_winner_does_not():
    fields = {"cv_method": "stratified_group", "cv_folds": 4, "search": {"breadth": "narrow"}}
    tables = (table_of(*spectra(seed, sizes=(8, 8), n_features=24, signal=0)) for seed in range(20))
    found = [run(table, "auto", **fields).search for table in tables]
    assert np.mean([each.honest_score for each in found]) == pytest.approx(0.5, abs=0.06)
    assert np.mean([each.candidates[0].score - each.honest_score for each in found]) > 0.05
    assert np.mean([each.flattery for each in found]) > 0.05
    for each in found:
        verdict = f"{100 * each.flattery:.1f} points too good" if each.flattery > 1e-9 else None
        assert f"({verdict or 'no flattery'}) when it is validated alone" in each.summary


def test_a_near_tie_goes_to_the_simpler_and_a_clear_lead_does_not():
    def ranking(*merits):
        merits = np.array([[merits]])
        return Tuning(merits, merits > 1, range(4), [100], merits.max() > 0).ranking()

    assert ranking(0.89, 0.90, 0.5) == [0, 1, 2]
    assert ranking(0.85, 0.90, 0.91) == [1, 2, 0]
    assert ranking(0.80, 0.85, 0.91) == [2, 1, 0]
    # Minus the mean squared error, whose standard error is 14% of it at 100 samples.
    assert ranking(-1.13, -1, -2) == [0, 1, 2]
    assert ranking(-1.15, -1, -2) == [1, 0, 2]


def steps_of(checked):
    return {step.step for each in checked.request.search.recipes for step in each.preprocessing}


def test_the_search_suits_the_table_and_can_be_narrowed_or_widened():
    X, columns = spectra(n_features=120)
    table = table_of(X, columns)
    sizes = [
        len(check(table, "auto", search={"breadth": each}).search.recipes)
        for each in ("narrow", "usual", "wide")
    ]
    assert sizes[:2] == [6, 30] and sizes[2] > 80
    assert steps_of(check(table, "auto", search={"vary": ["derivatives"]})) == {"savgol"}
    own = check(table, "auto", preprocessing=[{"step": "snv"}], scaling="pareto")
    assert not steps_of(own) & {"snv", "msc"}
    assert {each.scaling for each in own.request.search.recipes} == {"pareto"}
    assert "log" in steps_of(check(make_table(X, **columns), "auto"))
    assert "log" not in steps_of(check(make_table(X - 25, **columns), "auto"))
    assert check(table, "auto", "amount").request.search.methods == ["pls", "ridge"]


def test_a_resolved_search_resolves_to_itself():
    X, columns = spectra()
    X[0, 0] = np.nan
    table = table_of(X, columns)
    request = check(table, "auto").request
    assert check(table, **request.model_dump()).request == request
    assert count_parts(table, request) % 2 == 0


def test_a_large_table_gets_a_search_that_is_cut_and_says_so():
    X, columns = spectra(sizes=(90, 90), replicates=(8, 8), n_features=1500)
    checked = check(table_of(X, columns), "auto")
    assert {"search_cut", "search_shared"} <= codes(checked.notices)
    assert 2 <= len(checked.search.recipes) < 30 and checked.estimated_seconds < 90


def awkward():
    X, columns = simulate(2, n_features=24)
    gaps = np.where(np.random.default_rng(0).random(X.shape) < 0.05, np.nan, X)
    zeros = np.where(X < 22, 0, X)
    axis = np.r_[1000 + np.arange(21), 1100 + np.arange(3)]
    tiny, own = simulate(2, sizes=(2, 2), replicates=(1, 1))
    narrow = {"search": {"breadth": "narrow"}}
    yield "gaps", make_table(gaps, **columns), "kind", narrow
    yield "zeros", make_table(zeros, **columns), "amount", {"leakage_check": True}
    yield "axis", make_table(X, axis=axis, **columns), "kind", {"holdout": {"fraction": 0.2}}
    yield "one feature", make_table(X[:, :1], **columns), "kind", {}
    yield "tiny", make_table(tiny, **own), "kind", {"cv_folds": None}
    yield "time", make_table(X, **columns), "amount", {"cv_method": "time_series"}
    yield (
        "svr",
        make_table(X, **columns),
        "amount",
        {"search": {"methods": ["svr", "pcr"], "vary": []}},
    )


@pytest.mark.parametrize("case", list(awkward()), ids=lambda case: case[0])
def test_awkward_tables_are_searched_as_their_script_does(case):
    _, table, label, fields = case
    publication = publish(table, "auto", label, **{"cv_folds": 3} | fields)
    assert len(predicted(publication.result))
    assert_script_agrees(publication)


def test_a_search_that_the_check_accepts_resolves_to_itself_and_runs():
    plain = {"method": "auto", "params": {}, "feature_selection": None, "feature_curve": False}
    n_run = 0
    for seed in range(60):
        table, request = random_case(seed)
        checked = check(table, **request.model_dump() | plain | {"search": {"breadth": "narrow"}})
        if not checked.errors and checked.estimated_seconds < 0.2:
            assert check(table, **checked.request.model_dump()).request == checked.request, seed
            Analysed(table, analyse(table, checked.request))
            n_run += 1
    assert n_run > 10


def test_what_it_cannot_do_is_refused_beside_its_field():
    table = table_of(*spectra())
    logarithm = {"recipes": [{"preprocessing": [{"step": "snv"}, {"step": "log"}]}]}
    assert refusal(table, "auto", None)[0] == "label_column"
    assert refusal(table, "auto", feature_selection={})[0] == "feature_selection"
    assert refusal(table, "auto", search=logarithm)[1].startswith("Recipe 1: The logarithm")
    filling = {"recipes": [{}, {"preprocessing": [{"step": "impute", "strategy": "knn"}]}]}
    assert refusal(table, "auto", search=filling)[1].startswith("Recipe 2: Gaps are dealt with")
    for methods in ([], ["simca"], ["lda", "pls"]):
        assert refusal(table, "auto", search={"methods": methods})[0] == "search.methods"
