import io
import re
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import NewSamples
from aliquot.reports.report import write_report
from aliquot.reports.tables.registry import build_table
from aliquot.reports.workbook import write_workbook
from tests.chemometrics.builders import make_table, simulate, simulated_table
from tests.reports.builders import publish

TABLE = simulated_table()
SPECTRA = simulated_table(spectral=True, n_features=40)
TWO_CLASSES = simulated_table(sizes=(6, 6))
TREES = {"params": {"n_estimators": 3}}
EXTRAS = {"n_permutations": 9, "feature_curve": True, "leakage_check": True}


@pytest.mark.parametrize(
    ("table", "method", "fields", "figures"),
    [
        (TABLE, "pca", {"label_column": None}, {"Scores", "Explained variance", "Loadings"}),
        (SPECTRA, "pca", {"label_column": "f3", "params": {"n_components": 1}}, {"Spectra"}),
        (TWO_CLASSES, "lda", EXTRAS, {"Scores", "Permutation test", "ROC curves"}),
        (SPECTRA, "pls_da", {"feature_selection": {}, "cv_repeats": 2}, {"VIP", "Tuning"}),
        (TABLE, "simca", {"holdout": {"fraction": 0.3}}, {"SIMCA acceptance"}),
        (simulated_table(sizes=(9,)), "simca", {}, {"SIMCA acceptance"}),
        (TABLE, "svm", {"params": {"kernel": ["linear", "rbf"]}}, {"Tuning"}),
        (TABLE, "random_forest", {**TREES, "cv_method": "none", "cv_folds": None}, {"Importance"}),
        (SPECTRA, "ridge", {"label_column": "amount", **EXTRAS}, {"residuals", "Coefficient"}),
    ],
)
def test_each_kind_of_result_gets_its_figures_and_a_workbook(table, method, fields, figures):
    publication = publish(table, method, diagnosed=True, **{"cv_folds": 3, **fields})
    report = write_report(publication)
    titles = "\n".join(re.findall(r'role="img" aria-label="(.*?)"', report))
    assert all(figure in titles for figure in figures), titles
    assert "<image" not in report
    assert not re.search(r"\b(nan|None)\b", re.sub(r"<[^>]*>", " ", report))
    book = openpyxl.load_workbook(io.BytesIO(write_workbook(publication)), read_only=True)
    assert {"Features", "Scores", "Provenance"} <= set(book.sheetnames)


def test_a_sample_outside_the_domain_gets_no_interval():
    publication = publish(TABLE, "pls", "amount")
    X, _ = simulate()
    new = predict(model_of(TABLE, publication.result), make_table([X[0], X[0] * 9]))
    publication = replace(publication, new_samples=[NewSamples("a", "new.csv", new)])
    table = build_table(publication, "new-samples-a")
    assert [row[table.header.index("low_95")] is None for row in table.rows] == [False, True]


def test_a_report_says_when_it_lacks_the_diagnostics():
    assert "ROC curves are left out" in write_report(publish(TABLE))


@pytest.mark.parametrize("method", METHODS)
def test_the_methods_text_states_every_parameter(method):
    label = "amount" if METHODS[method].task == "regression" else "kind"
    publication = publish(TABLE, method, label, cv_method="none")
    text = describe_methods(publication).lower()
    for name in publication.result.model.params:
        assert publication.parameter_label(name).lower().removesuffix(" (share)") in text


@pytest.mark.parametrize(
    ("share", "words"), [(1, "all features tried per split"), (0.5, "per split (share) = 0.5")]
)
def test_the_features_tried_per_split_are_a_share(share, words):
    params = {"n_estimators": 2, "max_features": share}
    assert words in describe_methods(publish(TABLE, "random_forest", params=params, cv_folds=2))


def test_the_methods_text_of_a_full_request():
    publication = publish(
        SPECTRA,
        "pls",
        "amount",
        exclusions=[{"row": 1}],
        average_replicates=True,
        preprocessing=[{"step": "axis_range", "min": 1010}, {"step": "msc"}, {"step": "savgol"}],
        scaling="pareto",
        feature_selection={"method": "vip", "k": 9},
        params={"n_components": [1, 2, 3]},
        cv_folds=4,
        cv_repeats=2,
        holdout={"fraction": 0.2},
        random_state=7,
    )
    versions = publication.result.provenance.versions
    assert describe_methods(publication) == (
        f"The table held {SPECTRA.n_rows} measurements of 15 samples and 40 features (1000 to 1078 "
        "nm). The analyst excluded 1 row, listed with the reasons. The replicates of each sample "
        "were averaged. A hold-out set of 3 samples (3 rows; drawn at random) was set aside first, "
        "and predicted only by the final model. This left 12 rows of 12 samples to model. "
        "Preprocessing was restriction to the axis from 1010 nm, then multiplicative scatter "
        "correction (MSC) towards the mean spectrum, then Savitzky-Golay smoothing (11 points, "
        "polynomial order 2). Features were mean-centred and Pareto-scaled. The 9 features with "
        "the highest VIP in a PLS model of 3 components were selected on the training rows of each "
        "model. “amount” was predicted by partial least squares (PLS) regression. Settings "
        "(components: 1 to 3) were tuned on the training rows of each model, by an inner "
        "cross-validation with up to 5 folds of whole samples, for the lowest RMSE; ties went to "
        "the simplest model. In the final model, components = "
        f"{publication.result.model.params['n_components']}. Performance was estimated by grouped "
        "4-fold cross-validation, with all rows of a sample in the same fold, repeated 2 times "
        "with new folds. In each fold, preprocessing, scaling and the model learned from the "
        "training rows only. The 95% interval is chi-squared, allowing for bias and heavy tails, "
        f"and counts samples rather than rows. Calculations used Aliquot {versions['aliquot']} "
        f"with scikit-learn {versions['scikit-learn']} and the random seed 7."
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"cv_method": "leave_one_out", "cv_folds": 4}, "random 4-fold cross-validation over rows"),
        ({"cv_method": "none"}, "was not cross-validated"),
        ({"group_column": "plate"}, "all rows of one value of “plate” in the same fold"),
        (
            {"order_column": "day", "window": 6, "gap": 1},
            "latest 6 earlier time points, skipping 1",
        ),
        ({"feature_selection": {"k": 2, "scope": "all_rows"}}, "makes cross-validation optimistic"),
        ({"holdout": {"column": "plate", "values": ["1"]}}, "where “plate” is “1”"),
        ({"n_permutations": 9}, "9 permutations of the labels between whole samples"),
        ({"method": "logistic", "cv_folds": 2}, "1000 divided by the summed variance"),
    ],
)
def test_the_methods_text_says_what_ran(fields, words):
    X, columns = simulate()
    sample = np.unique(columns["sample_name"], return_inverse=True)[1]
    table = make_table(X, **columns, day=sample, plate=sample % 3)
    assert words in describe_methods(publish(table, **fields))


def test_exclusions_say_whether_they_followed_a_fitted_model():
    exclusions = [{"row": 0, "reason": "Spilt"}, {"row": 9, "reason": "Far", "after_fit": True}]
    report = write_report(publish(simulated_table(), exclusions=exclusions))
    assert "<td>Spilt</td>" in report
    assert "<td>Far (Picked after seeing a fitted model.)</td>" in report
    assert "excluded 2 rows (1 after seeing a fitted model)" in report
