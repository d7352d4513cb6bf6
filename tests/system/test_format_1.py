"""What release 0.1.0 stored opens whole, and its models predict what they did then.

The database holds two simulated tables. It has an analysis of every method, recipes whose meaning
has changed since, a prediction from each analysis, diagnostics and a comparison.
"""

import base64
import json
from copy import deepcopy

import pytest
from sqlalchemy import delete, select, update

from aliquot.analyses.models import Analysis, SavedModel
from aliquot.chemometrics.model.prediction.predict import predict as predict_here
from aliquot.chemometrics.model.stored import load_model
from aliquot.chemometrics.schemas.caveats import LOST_LABELS
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.comparisons.models import Comparison
from aliquot.db import connect
from aliquot.errors import InputError
from aliquot.predictions.models import PredictionRun
from aliquot.settings import Settings
from aliquot.tables.output.codec import load_table
from tests.support.api import analyse, fetch, predict, predict_with, release
from tests.support.forked import QuickServer
from tests.support.released import differences, read_dump, restore, stored_json
from tests.support.unfittable import nothing_can_be_fitted

DUMP = read_dump("format_1_database.json.gz")
ANALYSES = {row["id"]: row for row in DUMP["rows"]["analyses"]}
PREDICTIONS = DUMP["rows"]["predictions"]
# What an upgrade rewrites on purpose.
UPGRADED = (
    ".format_version",
    ".training.bias",  # Rounding becomes zero.
    *(f".request.preprocessing.{field}" for field in ("step", "method", "lam")),
)


def method_of(prediction):
    return ANALYSES[prediction["analysis_id"]]["method"]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def url(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    url = f"sqlite:///{folder / 'released.db'}"
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    engine = connect(Settings(database_url=url).database)
    restore(engine, "0003", DUMP["rows"])
    engine.dispose()
    return url


@pytest.fixture(scope="module")
def upgraded(url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1-server")
    with QuickServer(folder, database_url=url) as server, server.client() as client:
        yield client


@pytest.fixture(scope="module")
def query(url, upgraded):
    engine = connect(Settings(database_url=url).database)

    def execute(statement):
        with engine.begin() as connection:
            found = connection.execute(statement)
            return found.all() if found.returns_rows else None

    yield execute
    engine.dispose()


def test_every_result_opens_whole(upgraded):
    for row in ANALYSES.values():
        stored, result = stored_json(row), fetch(upgraded, row["id"])["result"]
        if stored["headline"].startswith("0% "):  # Three classes in rotation met three folds.
            assert result["notices"].pop(0)["code"] == "lost_class"
            stored["notices"] = [n for n in stored["notices"] if n["code"] != "below_chance"]
            stored["headline"] += " (pessimistic)"
            stored["summary"] += f" {LOST_LABELS.sentence}"
        if (stored["request"]["feature_selection"] or {}).get("method") == "mutual_information":
            assert result["notices"].pop()["code"] == "selected_by_rounding"
        changed = set(differences(stored, result))
        assert not {path for path in changed if not path.startswith(UPGRADED)}, row["name"]


def test_every_prediction_opens_whole(upgraded):
    for row in PREDICTIONS:
        address = f"/api/predictions/{row['id']}"
        changed = set(differences(stored_json(row), upgraded.get(address).json()["result"]))
        assert changed <= {".format_version"}
        assert upgraded.get(f"{address}/results.csv").status_code == 200


@pytest.mark.parametrize("stored", PREDICTIONS, ids=method_of)
def test_each_model_predicts_what_it_did_and_is_then_stored(upgraded, query, stored):
    analysis = ANALYSES[stored["analysis_id"]]
    again = predict(upgraded, analysis["id"], DUMP["new_samples"][analysis["experiment_id"]])

    assert again["status"] == "completed", again["error"]
    for then, now in zip(stored_json(stored)["rows"], again["result"]["rows"], strict=True):
        now |= now["extrapolated"] or {}
        for field in ("predicted", "scores", "coordinates"):
            is_numeric = isinstance(then[field], float | list)
            expected = pytest.approx(then[field], 1e-6, 1e-9) if is_numeric else then[field]
            assert now[field] == expected

    saved = select(SavedModel.stage, SavedModel.content).filter_by(analysis_id=analysis["id"])
    ((new,),) = query(select(PredictionRun.content).filter_by(id=again["id"]))
    with nothing_can_be_fitted():
        here = predict_here(load_model(dict(query(saved))["model"]), load_table(new))
    assert here.summary == again["result"]["summary"]
    for served, row in zip(again["result"]["rows"], here.rows, strict=True):
        said = row.extrapolated or row
        assert (said.predicted, row.distance) == pytest.approx(
            (served["predicted"], served["distance"])
        )


@pytest.mark.parametrize("stored", PREDICTIONS, ids=method_of)
def test_each_model_can_be_released(upgraded, stored):
    analysis = ANALYSES[stored["analysis_id"]]
    new = DUMP["new_samples"][analysis["experiment_id"]]
    released = predict_with(upgraded, release(upgraded, analysis["id"])["id"], new)
    assert released["status"] == "completed", released["error"]
    for then, now in zip(stored_json(stored)["rows"], released["result"]["rows"], strict=True):
        said = (now["extrapolated"] or now)["predicted"]
        assert said == pytest.approx(then["predicted"])


def test_a_model_is_checked_when_it_is_first_fitted_and_is_never_fitted_again(upgraded, query):
    predicted = {each["analysis_id"] for each in PREDICTIONS}
    row = next(
        each for each in ANALYSES.values() if each["method"] == "pls_da" and each["id"] in predicted
    )
    samples, spoiled = DUMP["new_samples"][row["experiment_id"]], stored_json(row)
    spoiled["training_predictions"][0]["scores"][0] += 0.1

    def predict_with(result):
        content = json.dumps(result).encode()
        query(update(Analysis).filter_by(id=row["id"]).values(result=content))
        return predict(upgraded, row["id"], samples)

    query(delete(SavedModel).filter_by(analysis_id=row["id"]))
    assert "no longer gives the stored predictions" in predict_with(spoiled)["error"]
    first = predict_with(stored_json(row))
    assert first["status"] == "completed"
    assert predict_with(spoiled)["result"] == first["result"]
    assert predict_with(stored_json(row))["result"] == first["result"]


def test_stored_requests_say_what_they_meant(upgraded, query):
    for row in ANALYSES.values():
        analysis = fetch(upgraded, row["id"])
        assert AnalysisRequest(**analysis["request"]) == upgrade(stored_json(row)).request
    ((request,),) = query(
        select(Comparison.request).filter_by(id=DUMP["rows"]["comparisons"][0]["id"])
    )
    assert (request["group_replicates"], request["include_quality_controls"]) == (False, True)


def test_diagnostics_and_exports_still_come(upgraded):
    for analysis_id in list(ANALYSES)[13:18]:
        address = f"/api/analyses/{analysis_id}"
        for view in ("diagnostics", "diagnostics/out-of-fold"):
            assert upgraded.get(f"{address}/{view}").json()["status"] == "completed"
        for export in ("report.html", "script.py"):
            assert upgraded.get(f"{address}/{export}").status_code == 200


def test_stored_diagnostics_are_computed_again(upgraded):
    for row in DUMP["rows"]["diagnoses"]:
        found = upgraded.get(f"/api/analyses/{row['analysis_id']}/diagnostics").json()["result"]
        assert found["outliers"]["limits"]["t2"] < stored_json(row)["outliers"]["limits"]["t2"]


def test_the_comparison_keeps_its_ranking(upgraded):
    (row,) = DUMP["rows"]["comparisons"]
    comparison = upgraded.get(f"/api/comparisons/{row['id']}").json()

    assert comparison["summary"].startswith("LDA and PLS-DA scored equally best")
    assert [each["standing"]["rank"] for each in comparison["methods"]] == [1, 1, 3]


def test_leaky_runs_are_marked_and_comparisons_outlive_their_analyses(tmp_path):
    rows, url = deepcopy(DUMP["rows"]), f"sqlite:///{tmp_path / 'released.db'}"
    leaky = next(row for row in rows["analyses"] if row["method"] == "lda")
    notice = {"code": "splits_replicates", "field": "cv_method", "level": "warning", "message": "."}
    result = stored_json(leaky) | {"notices": [notice]}
    leaky["result"] = base64.b64encode(json.dumps(result).encode())
    engine = connect(Settings(database_url=url).database)
    restore(engine, "0003", rows)
    engine.dispose()

    with QuickServer(tmp_path, database_url=url) as server, server.client() as client:
        listed = client.get(f"/api/experiments/{leaky['experiment_id']}/analyses").json()["items"]
        address = f"/api/comparisons/{rows['comparisons'][0]['id']}"
        before = client.get(address).json()
        client.delete(f"/api/analyses/{before['methods'][0].pop('analysis')['id']}")
        before["methods"][0]["analysis"] = None
        assert client.get(address).json() == before

    marked = [each["id"] for each in listed if each["headline"].endswith(" (optimistic)")]
    assert marked == [leaky["id"]]


def test_a_stored_holdout_is_kept_by_a_rerun(upgraded):
    stored = next(row for row in ANALYSES.values() if stored_json(row)["holdout"])
    request = fetch(upgraded, stored["id"])["request"] | {"random_state": 1}
    again = analyse(upgraded, {"id": stored["experiment_id"]}, request)["result"]
    rows = [
        [each["row"] for each in result["holdout"]["predictions"]]
        for result in (again, stored_json(stored))
    ]
    assert rows[0] == rows[1]


def test_a_result_of_a_newer_release_is_refused():
    newer = stored_json(next(iter(ANALYSES.values()))) | {"format_version": 99}
    with pytest.raises(InputError, match="format 99"):
        load_result(json.dumps(newer).encode())


def upgrade(result):
    return load_result(json.dumps(result).encode())


def stored_lda():
    return stored_json(next(row for row in ANALYSES.values() if row["method"] == "lda"))


def test_a_mean_over_only_some_folds_is_withdrawn():
    result = stored_lda()
    cv = result["cv"]
    for fold in cv["folds"]:
        fold["metrics"]["roc_auc"] = None
    cv["folds"][0]["metrics"]["roc_auc"] = cv["fold_mean"]["roc_auc"] = 0.5
    cv["fold_std"]["roc_auc"] = 0

    upgraded = upgrade(result).cv
    assert upgraded.fold_mean == cv["fold_mean"] | {"roc_auc": None}
    assert upgraded.fold_std == cv["fold_std"] | {"roc_auc": None}


def test_a_result_that_lacks_a_metric_opens():
    result = stored_lda()
    for figures in (result["training"], result["cv"]["pooled"], result["cv"]["fold_mean"]):
        del figures["kappa"]
    assert upgrade(result).cv.pooled.kappa is None
