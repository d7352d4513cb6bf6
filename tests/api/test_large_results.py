"""Results with many rows: stored as columns, paged, streamed, and computed outside the API."""

import csv
import io
import json

import pytest
from sqlalchemy import func, select, update

from aliquot.analyses.models import Analysis, SavedModel
from aliquot.chemometrics import analysis as analysing
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.jobs import errands, pieces
from aliquot.jobs.models import Piece
from aliquot.jobs.spool import STORED_PIECE
from aliquot.web.bodies import SMALL_BODY
from tests.support.api import LDA, analyse, compare, predict, release, sensor_csv, upload

N_SAMPLES, N_ROWS = 1_100, 2_200
LARGE = sensor_csv(N_SAMPLES, 2, 3)


def get(client, address, **params):
    response = client.get(f"/api/{address}", params=params)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.fixture
def nothing_is_small(monkeypatch):
    """The API may load no table, and hands over what is stored in many pieces."""

    def refuse(*_):
        raise AssertionError("This ran in the API's process.")

    monkeypatch.setattr(errands, "SMALL_BYTES", -1)
    monkeypatch.setattr(errands, "revision_table", refuse)
    monkeypatch.setattr(errands, "PIECE", 1_000)
    monkeypatch.setattr(pieces, "PIECE", 1_000)
    monkeypatch.setattr(pieces, "_POSTGRESQL_PIECE", 20_000)


def test_a_long_request_is_stored_and_read_back_whole(client, monkeypatch):
    exclusions = [{"row": n, "reason": "x" * 99, "after_fit": True} for n in range(1_000)]
    sent = {"rows": list(range(1_100)), "exclusions": exclusions, "features": ["dye_a", "dye_b"]}
    experiment = upload(client, LARGE)
    analysis = analyse(client, experiment, LDA | sent)
    assert analysis["result"]["n_rows"] == 100
    for request in analysis["submitted"], analysis["request"]:
        assert {name: request[name] for name in sent} == sent
    assert analysis.keys() == analyse(client, experiment, LDA).keys()
    assert get(client, f"analyses/{analysis['id']}", abridge=True)["result"] == analysis["result"]
    assert len(get(client, f"analyses/{analysis['id']}/exclusions")) == 1_000
    assert " …</pre>" in client.get(f"/admin/analysis/details/{analysis['id']}").text
    sent["holdout"] = {"fraction": 0.2}
    compared = compare(client, experiment, methods=["lda", "knn"], **sent)
    assert (compared["status"], compared["request"]["rows"]) == ("completed", sent["rows"])

    def read_here(session, stored):
        text = pieces.read_json(session, stored)
        assert len(text) <= SMALL_BODY
        return text

    monkeypatch.setattr(errands, "read_json", read_here)
    listed = get(client, f"experiments/{experiment['id']}/analyses")["items"]
    assert "Selected rows: 1,100 (1\N{EN DASH}1100)" in listed[-1]["differences"]
    winner = compared["methods"][0]["analysis"]["id"]
    assert "hold-out" in get(client, f"analyses/{winner}/place")["message"]

    monkeypatch.setattr("aliquot.comparisons.service.MOST_REQUEST_MB", 0.1)
    monkeypatch.setattr("aliquot.analyses.service.plan", None)  # It is refused before that.
    refused = client.post(f"/api/experiments/{experiment['id']}/comparisons", json=LDA | sent)
    assert refused.status_code == 422 and "one at a time" in refused.text


def test_a_long_result_is_stored_compactly_and_comes_back_whole(app, client):
    analysis = analyse(client, upload(client, LARGE), LDA | {"holdout": {"fraction": 0.05}})
    address, whole = f"analyses/{analysis['id']}", analysis["result"]
    table = errands.revision_table(app.state.sessions, analysis["revision_id"])
    with app.state.sessions() as session:
        size = session.scalar(select(func.length(Analysis.result)))
    direct = analysing.analyse(table, AnalysisRequest(**analysis["request"])).model_dump_json()

    assert whole == json.loads(direct)
    assert size < len(direct) / 2
    short = get(client, address, abridge=True)
    assert short["result"]["cv"]["predictions"] == whole["cv"]["predictions"][:100]
    assert short["abridged"]["cv.predictions"] == len(whole["cv"]["predictions"]) > 2_000
    assert short["result"]["cv"]["pooled"] == whole["cv"]["pooled"]
    outliers = get(client, f"{address}/diagnostics")["result"]["outliers"]
    assert len(outliers["t2"]) == len(whole["training_predictions"])

    # Results were once stored as one JSON value, however long.
    old = whole | {"format_version": 1, "holdout": None}
    with app.state.sessions.begin() as session:
        session.execute(update(Analysis).values(result=json.dumps(old).encode()))
    assert get(client, address)["result"]["cv"]["predictions"] == whole["cv"]["predictions"]
    assert get(client, address, abridge=True)["abridged"]["cv.predictions"] > 2_000


def test_large_values_are_stored_in_pieces_that_go_with_their_analysis(app, client):
    def holders():
        with app.state.sessions() as session:
            return set(session.scalars(select(Piece.holder_id).where(Piece.job_id.is_not(None))))

    content, new = sensor_csv(150, 2, 1_000), sensor_csv(3, 1, 1_000)
    neighbours = {"method": "knn", "params": {"n_neighbors": 3}, "cv_folds": 2}
    wide = analyse(client, upload(client, content), LDA | neighbours)
    first = predict(client, wide["id"], new)
    assert client.delete(f"/api/predictions/{first['id']}").status_code == 204
    assert predict(client, wide["id"], new)["result"] == first["result"] is not None
    assert release(client, wide["id"])["size"] > STORED_PIECE
    with app.state.sessions() as session:
        cut = select(SavedModel.id).where(func.length(SavedModel.content) == STORED_PIECE)
        assert holders() == set(session.scalars(cut)) != set()
    client.delete(f"/api/analyses/{wide['id']}")
    assert holders() == set()

    tall = analyse(client, upload(client, LARGE), LDA | {"cv_repeats": 40, "cv_folds": 2})
    assert len(tall["result"]["cv"]["predictions"]) == 40 * N_ROWS
    assert holders() == {tall["id"]}


def test_pages_of_rows_are_those_of_the_whole_result(client):
    analysis = analyse(client, upload(client, LARGE))
    address, cv = f"analyses/{analysis['id']}", analysis["result"]["cv"]
    wrong = [each for each in cv["predictions"] if each["true"] != each["predicted"]]

    def rows(name, *keys, **params):
        found = get(client, f"{address}/rows/{name}", **params)["result"]
        return found["total"], [tuple(each[key] for key in keys) for each in found["items"]]

    assert rows("predictions", "row", offset=3, limit=4) == (
        N_ROWS,
        [(each["row"],) for each in wrong[3:7]],
    )
    best = max(cv["sample_predictions"], key=lambda each: each["scores"][1])
    first = {"order": "scores.1", "descending": True, "limit": 1}
    assert rows("predictions", "rows", unit="sample", **first) == (N_SAMPLES, [(best["rows"],)])
    taken = {each["sample"] for each in wrong if each["true"] == "A" and each["predicted"] == "B"}
    _, cell = rows("samples", "sample", true="A", predicted="B", limit=10_000)
    assert {name for (name,) in cell} == taken != set()
    assert rows("samples", only="wrong")[0] == len({each["sample"] for each in wrong})
    places = [axis[2_100] for axis in analysis["result"]["score_plot"]["coordinates"]]
    assert rows("scores", "coordinates", row=2_100) == (1, [(places,)])
    flagged = get(client, f"{address}/diagnostics")["result"]["outliers"]["flagged"]
    assert rows("distances", "flag", limit=150)[1] == [(each,) for each in flagged[:150]]
    selected = client.post(f"/api/{address}/samples-of-rows", json={"rows": [2_199]}).json()
    assert selected == {"samples": ["S1099"], "rows": [2_198, 2_199]}
    assert client.get(f"/api/{address}/rows/scores?order=nothing").status_code == 422


def test_many_new_samples_come_back_whole(client):
    analysis = analyse(client, upload(client, sensor_csv(n_features=3)))
    prediction = predict(client, analysis["id"], LARGE)
    address = f"predictions/{prediction['id']}"

    assert [each["row"] for each in prediction["result"]["rows"]] == list(range(N_ROWS))
    assert get(client, address, abridge=True)["abridged"]["rows"] == N_ROWS
    assert len(client.get(f"/api/{address}/results.csv").text.splitlines()) == 1 + N_SAMPLES


def test_large_work_gives_the_same_answers_from_outside_the_api(client, request):
    experiment = upload(client, sensor_csv(60))
    of_table = f"/api/experiments/{experiment['id']}"
    of_result = f"/api/analyses/{analyse(client, experiment)['id']}"
    ends = (
        "",
        "/figures/scores",
        "/rows/distances",
        "/tables/cv-rows.csv",
        "/script.py",
        "/table.csv",
    )

    def answers():
        responses = [
            *(client.get(of_result + end) for end in ends),
            *(client.get(of_table + end) for end in ("/table", "/table.csv", "/plates")),
            *(client.post(f"{of_table}/explore/{view}", json={}) for view in ("heatmap", "curves")),
            client.post(f"{of_table}/analyses/check", json=LDA),
        ]
        assert [each.status_code for each in responses] == [200] * len(responses)
        return [(each.content, each.headers.get("content-disposition")) for each in responses]

    here = answers()
    request.getfixturevalue("nothing_is_small")

    assert answers() == here
    assert len(list(csv.reader(io.StringIO(here[3][0].decode())))) == 1 + 180
    assert compare(client, experiment, methods=["lda", "knn"])["status"] == "completed"
    refused = client.post(f"{of_table}/explore/curves", json={"label_column": "nothing"})
    assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "label_column")


@pytest.mark.parametrize(
    ("setting", "limit", "fields", "field"),
    [
        ("job_memory_mb", 450, {"cv_repeats": 100, "cv_folds": 5}, "cv_repeats"),
        (
            "job_memory_mb",
            450,
            {"method": "random_forest", "params": {"n_estimators": 500}},
            "method",
        ),
        (
            "job_seconds",
            1,
            {"method": "random_forest", "params": {"n_estimators": 2000, "draw": "rows"}},
            "method",
        ),
    ],
)
def test_what_would_pass_a_limit_is_refused_at_once(
    app, client, monkeypatch, setting, limit, fields, field
):
    address = f"/api/experiments/{upload(client, LARGE)['id']}/analyses"
    assert client.post(f"{address}/check", json=LDA | fields).json()["errors"] == []
    monkeypatch.setattr(app.state.settings, setting, limit)

    assert client.post(f"{address}/check", json=LDA).json()["errors"] == []
    (error,) = client.post(f"{address}/check", json=LDA | fields).json()["errors"]
    assert error["field"] == field
    assert f"ALIQUOT_{setting.upper()}" in error["message"]
    assert client.post(address, json=LDA | fields).json()["errors"] == [error]


@pytest.mark.parametrize("small", [500, errands.SMALL_BYTES])
def test_the_columns_of_a_wide_table_can_be_read_compactly(client, monkeypatch, small):
    monkeypatch.setattr(errands, "SMALL_BYTES", small)
    experiment = upload(client, sensor_csv(3, 2, 1_000))
    address = f"/api/experiments/{experiment['id']}"
    whole, short = client.get(address), client.get(address, params={"compact": True})
    compact, columns = short.json()["compact_columns"], experiment["columns"]

    assert whole.json() == experiment
    assert len(short.content) < len(whole.content) / 6
    assert compact["names"] == [each["name"] for each in columns]
    assert compact["n_distinct"] == [each["n_distinct"] for each in columns]
    assert compact["others"] == {"0": columns[0], "1": columns[1]}
    for change in {"name": "Renamed"}, {"roles": {"dye_a": "metadata"}}:
        changed = client.patch(address, json=change).json()
        assert client.get(address).json() == changed != experiment
