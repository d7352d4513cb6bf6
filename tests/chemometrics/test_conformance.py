"""What every registered part must pass, be it a method, step, selector, scaling or metric."""

import io
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pytest
from markupsafe import escape
from openpyxl import load_workbook

from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE
from aliquot.chemometrics.methods.auto import SEARCHABLE
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.preprocessing.recipe import walk
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.schemas.metrics.registry import METRICS
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import InputError
from aliquot.portable.file import dump_file, load_file
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import Publication
from aliquot.reports.release import model_file
from aliquot.reports.report import write_report
from aliquot.reports.tables.registry import find_table
from aliquot.reports.workbook import write_workbook
from aliquot.tables.options import ImportOptions
from tests.reports.builders import publish
from tests.reports.scripts import assert_script_agrees, recompute
from tests.support.unfittable import nothing_can_be_fitted

from .builders import check, make_table, run, run_and_save, simulate
from .reference import assert_equals_scikit_learn, assert_new_rows_equal_scikit_learn, pipeline

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning:sklearn")

# Evenly spaced, then a gap, then ever wider steps.
AXIS = np.r_[1000 + 2 * np.arange(40), 1200 + (2 * np.arange(30)) ** 1.2]


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    method: str
    fields: dict = field(default_factory=dict)
    n_features: int = len(AXIS)
    is_variant: bool = False
    """Of a part that has another case."""

    @property
    def task(self):
        return METHODS[self.fields.get("search", {}).get("methods", [self.method])[0]].task

    @property
    def label(self):
        return "amount" if self.task == "regression" else "kind"

    @property
    def request(self):
        return {"method": self.method, "label_column": self.label, "cv_folds": 3} | self.fields

    def complete_data(self):
        return simulate(1, sizes=(7, 6, 6), n_features=self.n_features, signal=0.6)

    @cached_property
    def takes_gaps(self):
        steps = check(self.table(*self.complete_data()), **self.request).request.preprocessing
        return any(step.fills_gaps or step.chooses_features for step in steps)

    def data(self):
        X, columns = self.complete_data()
        if self.takes_gaps:
            X[np.random.default_rng(0).random(X.shape) < 0.15] = np.nan
        return X, columns

    def table(self, X, columns):
        table = make_table(X, axis=AXIS if self.n_features == len(AXIS) else None, **columns)
        # Sensors of unequal size, whose channels do not stand side by side.
        sensors = {name: f"dye {index % 4}" for index, name in enumerate(table.feature_names)}
        return replace(table, stated_sensors=sensors)


def method_cases():
    for method in (each for each in catalog().methods if each.name in METHODS):
        has_trees = any(setting.name == "n_estimators" for setting in method.settings)
        fields = {"params": {"n_estimators": [2, 4]}} if has_trees else {}
        yield Case(f"{method.name}-narrow", method.name, fields, 6)
        if not METHODS[method.name].needs_independent_features:
            yield Case(f"{method.name}-wide", method.name, fields, is_variant=True)


# Settings that have no default on a table that states no kind of value.
NEEDED = {
    "cut_out": {"ranges": "1010-1030, 1210 to 1230"},
    "absorbance": {"source": "% transmittance"},
    "kubelka_munk": {"source": "% reflectance"},
}


def step_cases():
    for step in catalog().steps:
        variants = {
            choice: {setting.name: choice}
            for setting in step.settings
            for choice in setting.choices
            if choice != setting.default
        }
        for name, settings in {"default": {}, **variants}.items():
            own = {"step": step.name} | NEEDED.get(step.name, {}) | settings
            # The simulated values are far too high for absorbances.
            shrink = [{"step": "log", "offset": 1}] * (name == "absorbance")
            fields = {"preprocessing": [*shrink, own]}
            yield Case(f"{step.name}-{name}", "pls", fields, is_variant=bool(settings))


def selector_cases():
    for name in (selector.name for selector in catalog().selection_methods):
        tuned = {"feature_selection": {"method": name, "k": [2, 5]}, "n_permutations": 3}
        yield Case(f"{name}-classes", "lda", tuned)
        fixed = {"feature_selection": {"method": name, "k": 4}, "params": {"n_components": 2}}
        yield Case(f"{name}-quantity", "pls", fixed, is_variant=True)
        whole = {"feature_selection": {"method": name, "k": 2, "by_sensor": True}}
        yield Case(f"{name}-sensors", "lda", whole, 6, is_variant=True)


def scaling_cases():
    return [Case(name, "ridge", {"scaling": name}, 6, is_variant=True) for name in SCALINGS]


def search_cases():
    """Every method and scaling that a search can try, and every step that learns."""
    scalings = [{"scaling": name} for name in SCALINGS]
    for task in ("classification", "regression"):
        methods = [name for name, method in SEARCHABLE.items() if method.task == task]
        yield Case(f"auto-{task}", "auto", {"search": {"methods": methods, "recipes": [{}]}}, 6)
    for name in (name for name, method in SEARCHABLE.items() if not method.parameters):
        yield Case(f"auto-{name}", "auto", {"search": {"methods": [name], "recipes": [{}]}}, 6)
    yield Case("auto-scalings", "auto", {"search": {"methods": ["lda"], "recipes": scalings}})
    recipes = []
    for case in step_cases():
        step = AnalysisRequest(**case.request).preprocessing[-1]
        if step.fills_gaps or step.chooses_features:  # These come before the recipes.
            search = {"methods": ["ridge"], "recipes": scalings[:2]}
            yield Case(f"auto-{case.name}", "auto", case.fields | {"search": search}, 6)
        elif step.learns:
            recipes.append(case.fields)
    yield Case("auto-steps", "auto", {"search": {"methods": ["ridge"], "recipes": recipes}})


SEARCHES = list(search_cases())
CASES = [*method_cases(), *step_cases(), *selector_cases(), *scaling_cases()]
PREDICTING = [case for case in CASES if case.task != "exploration"]


def over(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


@cache
def published(case):
    return publish(case.table(*case.data()), **case.request)


@over(PREDICTING)
def test_it_equals_its_reference_refitted_in_each_fold(case):
    (X, columns), publication = case.data(), published(case)
    study, y = publication.study, columns[case.label]
    steps = walk(publication.request.preprocessing, study.data.signals)
    before = [step.reference(features) for step, features in steps]
    assert_equals_scikit_learn(publication.result, X, y, before, study.context)


@over([case for case in CASES if case not in PREDICTING])
def test_its_map_equals_that_of_its_reference_and_its_script(case):
    publication, request = published(case), published(case).request
    ours = np.transpose(publication.result.score_plot.coordinates)
    model = pipeline(case.method, publication.result.model.params, request.scaling)
    for theirs in (model.fit_transform(case.data()[0]), recompute(publication)[0].values[:, 1:]):
        np.testing.assert_allclose(theirs * np.sign(theirs[0] * ours[0]), ours, atol=1e-8)


@over(PREDICTING + SEARCHES)
def test_changing_held_out_rows_leaves_their_model_unchanged(case):
    """One row of the fold stays as a probe: its scores show the model that predicted it."""
    (X, columns), before = case.data(), published(case).result
    index = before.cv.predictions[0].fold
    *changed, probe = before.cv.folds[index].test_rows
    X[changed] = np.random.default_rng(1).uniform(0.01, 90, X[changed].shape)
    columns[case.label][[*changed, probe]] = "B" if before.classes else 1e3
    settled = {"params": before.request.params, "cv_method": before.request.cv_method}
    after = run(case.table(X, columns), **case.request | settled)

    assert after.cv.folds[index].test_rows == before.cv.folds[index].test_rows
    assert after.cv.folds[index].params == pytest.approx(before.cv.folds[index].params)
    old, new = before.cv.predictions[probe], after.cv.predictions[probe]
    assert new.predicted == (old.predicted if old.scores else pytest.approx(old.predicted))
    assert new.scores == (old.scores and pytest.approx(old.scores, abs=1e-9))


@over(CASES + SEARCHES)
def test_once_saved_and_loaded_it_predicts_without_fitting(case):
    (X, columns), context = case.data(), published(case).study.context
    table = case.table(X, columns)
    once = {"cv_method": "none", "cv_folds": None, "n_permutations": 0}
    result, predictor = run_and_save(table, **case.request | once)
    named = Publication("Model", datetime.now(UTC), "", table, result)
    content = dump_file(model_file(named, ImportOptions(), predictor))
    diagnostics = diagnose(table, result)
    new_X = np.vstack([X, 0.6 * X + 0.4 * X[::-1]])

    with nothing_can_be_fitted():
        rows = load_file(content).predict(case.table(new_X, {})).rows
        assert diagnose(table, result, predictor).outliers.t2 == pytest.approx(
            diagnostics.outliers.t2
        )

    coordinates = np.transpose([each.coordinates for each in rows[: len(X)]])
    np.testing.assert_allclose(coordinates, result.score_plot.coordinates, atol=1e-8)
    if case.task != "exploration":
        result = result.model_copy(update={"request": result.model_request})
        steps = walk(result.request.preprocessing, published(case).study.data.signals)
        before = [step.reference(reaching) for step, reaching in steps]
        y = columns[case.label]
        assert_new_rows_equal_scikit_learn(result, X, y, rows, new_X, before, context)


@over(PREDICTING + SEARCHES)
def test_its_script_gives_the_same_predictions_and_figures(case):
    assert_script_agrees(published(case))


@over([case for case in selector_cases() if not case.is_variant])
def test_its_script_selects_on_all_rows_where_the_analysis_did(case):
    selection = case.fields["feature_selection"] | {"scope": "all_rows"}
    request = case.request | {"feature_selection": selection}
    assert_script_agrees(publish(case.table(*case.data()), **request))


@over(CASES)
def test_the_report_names_it(case):
    publication = published(case)
    study, method, text = publication.study, publication.method, describe_methods(publication)
    steps = walk(publication.request.preprocessing, study.data.signals)
    sentences = [step.sentence(features, " nm") for step, features in steps]
    sentences += [study.selector.sentence(study.context)] if study.selector else []
    for sentence in (*sentences, method.sentence or method.label, SCALINGS[study.scaling].sentence):
        assert sentence and sentence in text
    if not case.is_variant:
        assert escape(text) in write_report(publication)


@over(SEARCHES)
def test_the_paragraph_of_a_search_names_its_winner(case):
    method, text = published(case).method, describe_methods(published(case))
    assert f"the search chose {method.sentence or method.label}" in text
    assert "()" not in text


def descriptive_cases():
    for name, method in DESCRIPTIVE.items():
        steps = {"preprocessing": [{"step": "log"}, {"step": "msc"}], "average_replicates": True}
        yield Case(name, name, n_features=6)
        yield Case(f"{name}-spectra", name, steps, is_variant=True)
        for setting in method.parameters:
            for choice in (each for each in setting.choices if each != setting.default):
                fields = {"params": {setting.name: choice}}
                yield Case(f"{name}-{choice}", name, fields, 6, is_variant=True)


def standards(case):
    """Three blanks and eight levels in duplicate, with a response that levels off."""
    amount, generator = (
        np.repeat([0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128], 2),
        np.random.default_rng(1),
    )
    base, pattern = generator.uniform(20, 80, (2, case.n_features))
    X = base + np.outer(amount / (amount + 12), pattern / 4)
    names = [f"s{row // 2}" for row in range(len(X))]
    return X + generator.normal(0, 0.05, X.shape), {"amount": amount, "sample_name": names}


@over(list(descriptive_cases()))
def test_a_description_equals_its_script_and_is_published_without_a_model(case):
    method = DESCRIPTIVE[case.method]
    data = standards(case) if method.analyte_help else simulate(1, n_features=case.n_features)
    table = case.table(*data)
    label = "amount" if method.label_task(table, "kind") == "regression" else "kind"
    publication = publish(table, case.method, label, **case.fields)
    result, ours = publication.result, find_table(publication, method.recomputed_table)
    theirs = recompute(publication)[0]

    ours = pd.DataFrame(ours.rows, columns=ours.header)[theirs.columns]
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-6, atol=0)
    assert load_result(result.model_dump_json().encode()) == result
    with pytest.raises(InputError, match="no model"):
        model_of(table, result)
    if not case.is_variant:
        report, book = (
            write_report(publication),
            load_workbook(io.BytesIO(write_workbook(publication))),
        )
        assert escape(describe_methods(publication)) in report
        assert "<svg" in report and "left out" not in report
        assert find_table(publication, method.recomputed_table).title in book.sheetnames


@cache
def exported(task):
    publication = published(next(case for case in CASES if case.task == task))
    sheet = load_workbook(io.BytesIO(write_workbook(publication)))["Performance"]
    stored = load_result(publication.result.model_dump_json().encode())
    return stored, write_report(publication), {cells[0].value: cells[1:] for cells in sheet.columns}


@pytest.mark.parametrize("choice", catalog().metrics, ids=lambda choice: choice.name)
def test_a_metric_reaches_the_result_the_report_and_the_workbook(choice):
    result, report, columns = exported(choice.task)
    value, key = getattr(result.cv.per_sample, choice.name), choice.name
    in_folds = [fold.metrics[key] for fold in result.cv.folds]

    assert result.cv.fold_mean[key] == pytest.approx(np.mean(in_folds))
    assert columns[choice.label][0].value == pytest.approx(value)
    assert ("%" in columns[choice.label][0].number_format) == choice.is_share
    assert f">{escape(choice.label)}</th>" in report
    assert f">{METRICS[key].show(value)}</td>" in report
