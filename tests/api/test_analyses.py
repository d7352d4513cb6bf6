from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat
from types import SimpleNamespace

import pytest
from sqlalchemy import event, func, select

from aliquot.analyses.models import Analysis
from aliquot.chemometrics.analysis import assemble, count_parts, run_part
from aliquot.chemometrics.schemas.request import MAX_CANDIDATES, MAX_PERMUTATIONS, AnalysisRequest
from aliquot.jobs.errands import revision_table
from aliquot.jobs.models import Job
from tests.support.api import ENDLESS, FOREST, LDA, analyse, fetch, sensor_csv, submit, upload
from tests.support.programs import wait_until


@pytest.fixture
def experiment(client):
    return upload(client)


def count(app, model):
    with app.state.sessions() as session:
        return session.scalar(select(func.count(model.id)))


@pytest.mark.parametrize("sent", [LDA, {"method": "pca"}, FOREST], ids=lambda sent: sent["method"])
def test_the_served_result_is_what_the_numerical_core_computes(app, client, experiment, sent):
    analysis = analyse(client, experiment, sent)

    request = AnalysisRequest.model_validate(analysis["request"])
    table = revision_table(app.state.sessions, analysis["revision_id"])
    parts = range(count_parts(table, request))
    assert (len(parts) > 1) == (sent is FOREST)
    expected = assemble(
        table, request, [run_part(table, request, i, lambda _: None) for i in parts]
    )
    assert analysis["result"] == expected.model_dump(mode="json")
    assert (analysis["headline"], analysis["summary"]) == (expected.headline, expected.summary)
    assert analysis["progress"] == 1
    assert analysis["created_at"] <= analysis["started_at"] <= analysis["finished_at"]


def test_the_request_is_kept_as_sent_and_as_resolved(client, experiment):
    check = client.post(f"/api/experiments/{experiment['id']}/analyses/check", json=LDA).json()
    analysis = analyse(client, experiment)

    assert analysis["submitted"]["cv_method"] is None
    assert analysis["request"] == check["request"]
    assert (check["request"]["cv_method"], check["request"]["cv_folds"]) == ("group", 12)


@pytest.mark.parametrize(
    ("label", "method"),
    [("kind", "lda"), ("sample_name", "lda"), ("DYE_A", "pls"), ("absent", "lda"), (None, "pca")],
)
def test_check_alone_fills_in_a_method_that_suits_the_label(client, experiment, label, method):
    address, sent = f"/api/experiments/{experiment['id']}/analyses", {"label_column": label}
    assert client.post(f"{address}/check", json=sent).json()["request"]["method"] == method
    assert client.post(address, json=sent).status_code == 422


def test_a_request_that_cannot_run_is_refused_as_check_says(app, client, experiment):
    address, sent = f"/api/experiments/{experiment['id']}/analyses", {**LDA, "cv_folds": 13}
    check, refusal = client.post(f"{address}/check", json=sent), client.post(address, json=sent)

    assert (check.status_code, refusal.status_code) == (200, 422)
    assert refusal.json()["errors"] == check.json()["errors"]
    assert [error["field"] for error in refusal.json()["errors"]] == ["cv_folds"]
    assert count(app, Analysis) == count(app, Job) == 0


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"folds": 3}, "folds", "not a known field"),
        ({"method": "magic"}, "method", "magic"),
        ({"label_column": "colour"}, "label_column", "colour"),
        ({"rows": [0, "x"]}, "rows.1", "whole number"),
        ({"feature_selection": {"k": "many"}}, "feature_selection.k", "whole number"),
        ({"preprocessing": [{"step": "snv", "width": 1}]}, "preprocessing.0.width", "known"),
        ({"n_permutations": MAX_PERMUTATIONS + 1}, "n_permutations", f"{MAX_PERMUTATIONS:,}"),
        (
            {"params": {"shrinkage": [i / 1000 for i in range(MAX_CANDIDATES + 1)]}},
            "params",
            str(MAX_CANDIDATES),
        ),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(client, experiment, change, field, words):
    response = client.post(f"/api/experiments/{experiment['id']}/analyses", json=LDA | change)

    assert response.status_code == 422
    (error,) = response.json()["errors"]
    assert error["field"].startswith(field)
    assert words in error["message"]
    assert response.json()["detail"] == error["message"]


def test_analyses_are_listed_renamed_and_deleted(app, client, experiment):
    address = f"/api/experiments/{experiment['id']}/analyses"
    first = analyse(client, experiment)["id"]
    second = client.post(address, json=LDA, params={"name": "Second"}).json()["id"]

    assert client.patch(f"/api/analyses/{first}", json={"name": " <b>1</b> "}).is_success
    assert client.patch(f"/api/analyses/{first}", json={"name": " "}).status_code == 422
    assert [item["name"] for item in client.get(address).json()["items"]] == ["Second", "<b>1</b>"]
    page = client.get(address, params={"offset": 1, "limit": 1}).json()
    assert ([item["id"] for item in page["items"]], page["total"]) == ([first], 2)

    assert client.delete(f"/api/analyses/{second}").status_code == 204
    assert client.get(f"/api/analyses/{second}").status_code == 404
    assert count(app, Analysis) == count(app, Job) == 1


def test_a_long_analysis_reports_progress_and_can_be_cancelled(app, client, experiment):
    analysis_id = submit(client, experiment, ENDLESS)
    wait_until(lambda: fetch(client, analysis_id, wait=0.2)["progress"] > 0, "progress")
    assert fetch(client, analysis_id)["status"] == "running"

    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(fetch, client, analysis_id, wait=100)
        wait_until(lambda: app.state.queue.waiters._waiters, "the request to be held")
        assert client.post(f"/api/analyses/{analysis_id}/cancel").json()["status"] == "cancelled"
        ended = waiting.result(timeout=30)
    assert (ended["status"], ended["result"], ended["error"]) == ("cancelled", None, None)


def test_cancelling_a_completed_analysis_keeps_its_result(client, experiment):
    analysis = analyse(client, experiment)

    assert client.post(f"/api/analyses/{analysis['id']}/cancel").json()["status"] == "completed"
    assert fetch(client, analysis["id"]) == analysis


def test_a_short_analysis_passes_long_ones_which_take_turns(client, experiment):
    long_ones = [submit(client, experiment, ENDLESS) for _ in range(3)]

    analyse(client, experiment)
    wait_until(
        lambda: all(fetch(client, each, wait=0.1)["status"] == "running" for each in long_ones),
        "all three to be under way at once",
    )


def test_deleting_the_experiment_ends_its_analysis_and_the_wait_for_it(app, client, experiment):
    analysis_id = submit(client, experiment, ENDLESS)
    wait_until(lambda: fetch(client, analysis_id)["status"] == "running", "the start")

    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(client.get, f"/api/analyses/{analysis_id}?wait=100")
        wait_until(lambda: app.state.queue.waiters._waiters, "the request to be held")
        assert client.delete(f"/api/experiments/{experiment['id']}").status_code == 204
        assert waiting.result(timeout=30).status_code == 404
    assert count(app, Analysis) == count(app, Job) == 0
    analyse(client, upload(client))


def test_a_night_of_sleep_does_not_use_up_the_time_limit(client, experiment, monkeypatch):
    clock = SimpleNamespace(monotonic=chain([0], repeat(8 * 3600)).__next__)
    monkeypatch.setattr("aliquot.processes.supervisor.time", clock)
    analyse(client, experiment)


def test_the_limit_on_queued_analyses_is_per_user(app, client_for, monkeypatch):
    monkeypatch.setattr(app.state.settings, "max_queued_per_user", 1)
    analyst, visitor = client_for("analyst"), client_for("visitor")
    experiment = upload(analyst)
    blocking = submit(analyst, experiment, ENDLESS)

    refusal = analyst.post(f"/api/experiments/{experiment['id']}/analyses", json=LDA)
    assert refusal.status_code == 429
    assert "limit is 1" in refusal.json()["detail"]
    submit(visitor, upload(visitor))
    analyst.post(f"/api/analyses/{blocking}/cancel")
    submit(analyst, experiment)


def test_a_full_database_refuses_uploads_and_fails_analyses_with_the_reason(
    app, client, monkeypatch
):
    engine = app.state.sessions.kw["bind"]
    if engine.dialect.name != "sqlite":
        pytest.skip("Only SQLite's size can be capped")
    monkeypatch.setattr(app.state.settings, "lease_seconds", 1)
    content = sensor_csv(n_samples=60, n_replicates=30)
    experiment = upload(client, content)

    with engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
        limit = connection.exec_driver_sql("PRAGMA page_count").scalar() + 2

    def cap(connection, *_):
        connection.execute(f"PRAGMA max_page_count={limit}").fetchall()

    event.listen(engine, "checkout", cap)
    try:
        refusal = client.post("/api/experiments", files={"file": ("more.csv", content)})
        failed = fetch(client, submit(client, experiment), wait=60)
    finally:
        event.remove(engine, "checkout", cap)
        engine.dispose()

    assert refusal.status_code == 507
    assert "disk is full" in failed["error"]
    assert client.get("/api/experiments").json()["total"] == 1
    analyse(client, experiment)


def test_the_catalog_and_the_workers_are_listed(client):
    assert {"lda", "pca"} <= {each["name"] for each in client.get("/api/catalog").json()["methods"]}
    expected = {"n_workers": 1, "n_cores": 2, "n_queued": 0, "n_running": 0}
    assert client.get("/api/workers").json() == expected | {"broker_answers": True}


def test_the_list_tells_a_leaky_run_from_an_honest_one(client):
    experiment = upload(client)
    for request in (LDA, LDA | {"cv_method": "kfold"}):
        analyse(client, experiment, request)
    leaky, honest = client.get(f"/api/experiments/{experiment['id']}/analyses").json()["items"]

    assert (honest["name"], leaky["name"]) == ("LDA: kind", "LDA: kind (Random K-Fold, 5 folds)")
    assert honest["headline"].endswith("correct")
    assert leaky["headline"].endswith("correct (optimistic)")


def test_a_descriptive_method_is_held_to_the_limit_on_memory(app, client, monkeypatch):
    address = f"/api/experiments/{upload(client, sensor_csv(3, 2, 5_000))['id']}/analyses"
    request = {"method": "hca"}
    assert client.post(f"{address}/check", json=request).json()["errors"] == []
    monkeypatch.setattr(app.state.settings, "job_memory_mb", 405)

    (error,) = client.post(address, json=request).json()["errors"]
    assert error["field"] == "rows" and "ALIQUOT_JOB_MEMORY_MB" in error["message"]
