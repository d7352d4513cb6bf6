from concurrent.futures import ThreadPoolExecutor

import pytest

from aliquot.comparisons import outcomes
from aliquot.comparisons.schemas import ComparisonRequest
from aliquot.comparisons.service import _named_task
from aliquot.db import POOL_SIZE
from tests.support.api import compare, fetch, sensor_csv, upload
from tests.support.programs import wait_until

QUICK = ["lda", "knn", "pls_da"]


def by_method(comparison):
    return {each["method"]: each for each in comparison["methods"]}


def with_amounts():
    header, *lines = sensor_csv(n_samples=30, n_replicates=1).decode().splitlines()
    lines = [f"{line},{10 * float(line.split(',')[2]) + i % 3}" for i, line in enumerate(lines)]
    return "\n".join([f"{header},concentration", *lines]).encode()


def test_every_classifier_runs_on_the_same_folds_and_is_ranked(client):
    experiment = upload(client, sensor_csv(seed=1))  # No single feature gives its label.
    comparison = compare(client, experiment, cv_method="stratified_group", scaling="pareto")
    methods = comparison["methods"]

    catalog = client.get("/api/catalog").json()["methods"]
    assert set(by_method(comparison)) == {
        m["name"] for m in catalog if m["task"] == "classification"
    } - {"opls_da"}
    assert (comparison["status"], comparison["progress"]) == ("completed", 1)
    results = [fetch(client, each["analysis"]["id"])["result"] for each in methods]
    folds = [[fold["test_rows"] for fold in result["cv"]["folds"]] for result in results]
    assert all(each == folds[0] for each in folds)
    assert {result["request"]["scaling"] for result in results} == {"pareto"}
    scores = [each["standing"]["score"] for each in methods]
    assert scores == [result["cv"]["per_sample"]["balanced_accuracy"] for result in results]
    assert scores == sorted(scores, reverse=True)
    assert comparison["summary"].startswith(methods[0]["label"])
    assert [notice["code"] for notice in comparison["notices"]] == ["winner_is_optimistic"]

    queued = sorted(methods, key=lambda each: each["analysis"]["created_at"])
    order = [each["method"] for each in queued]
    assert order.index("lda") < order.index("random_forest")
    listed = client.get(f"/api/experiments/{experiment['id']}/comparisons").json()["items"]
    assert [(each["id"], each["summary"]) for each in listed] == [
        (comparison["id"], comparison["summary"])
    ]


def test_the_methods_of_a_search_say_whether_levels_are_classes_or_a_quantity():
    def task(*methods):
        search = {"methods": methods or None}
        return _named_task(ComparisonRequest(method="auto", label_column="level", search=search))

    assert (task("ridge"), task("lda"), task()) == ("regression", "classification", None)


def test_a_numeric_label_compares_regressions(client):
    comparison = compare(client, upload(client, with_amounts()), label_column="concentration")
    scores = [each["standing"]["score"] for each in comparison["methods"]]
    assert comparison["metric"] == "rmse"
    assert set(by_method(comparison)) == {"pls", "pcr", "ridge", "svr", "gradient_boosting"}
    # With every component PLS and PCR are one model, and share a rank.
    assert scores == pytest.approx(sorted(scores), rel=1e-12)


def test_a_method_that_cannot_run_is_listed_with_the_reason(client):
    comparison = compare(
        client,
        upload(client),
        methods=QUICK,
        cv_method="group",
        method="knn",
        params={"n_neighbors": 400},
    )
    last = comparison["methods"][-1]
    assert (last["method"], last["analysis"], last["standing"]) == ("knn", None, None)
    assert "Neighbours can be at most 24" in last["reason"]
    assert comparison["status"] == "completed"


def test_leaky_folds_are_pointed_out(client):
    comparison = compare(client, upload(client), methods=QUICK, cv_method="kfold")
    assert "splits_replicates" in [notice["code"] for notice in comparison["notices"]]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"label_column": None}, "label_column"),
        ({"label_column": "colour"}, "label_column"),
        ({"cv_method": "none"}, "cv_method"),
        ({"cv_folds": 99}, "cv_folds"),
        ({"methods": ["lda", "pls"]}, "methods"),
        ({"params": {"C": 1}}, "params"),
    ],
)
def test_a_request_that_nothing_can_run_stores_nothing(client, fields, field):
    base = f"/api/experiments/{upload(client)['id']}"
    response = client.post(f"{base}/comparisons", json={"label_column": "kind", **fields})
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, field)
    assert client.get(f"{base}/comparisons").json()["total"] == 0
    assert client.get(f"{base}/analyses").json()["total"] == 0


def test_results_appear_as_they_finish_and_cancelling_keeps_them(client):
    methods = ["random_forest", "lda", "knn"]
    started = compare(client, upload(client), wait=0, methods=methods, n_permutations=9999)
    for method in ("lda", "knn"):
        fetch(client, by_method(started)[method]["analysis"]["id"], wait=60)
    address = f"/api/comparisons/{started['id']}"

    running = client.get(address).json()
    assert (running["status"], running["summary"]) == ("running", None)
    assert [bool(each["standing"]) for each in running["methods"]] == [True, True, False]
    cancelled = client.post(f"{address}/cancel").json()
    assert cancelled["status"] == "cancelled"
    assert by_method(cancelled)["random_forest"]["reason"] == "Cancelled before it finished."
    assert "LDA" in cancelled["summary"]


def test_large_results_are_ranked_outside_the_api_also_once_deleted(client, monkeypatch):
    experiment = upload(client)
    expected = compare(client, experiment, methods=QUICK)
    monkeypatch.setattr("aliquot.jobs.errands.SMALL_BYTES", -1)
    monkeypatch.setattr("aliquot.jobs.errands.SMALL_BODY", 1)
    monkeypatch.setattr("aliquot.comparisons.computation.rank", None)
    compared = compare(client, experiment, methods=QUICK)
    client.delete(f"/api/analyses/{compared['methods'][0]['analysis']['id']}")
    for cache in outcomes.rank, outcomes._outline:
        cache.cache_clear()
    found = client.get(f"/api/comparisons/{compared['id']}").json()
    assert found["summary"] == expected["summary"]
    assert [m["standing"] for m in found["methods"]] == [m["standing"] for m in expected["methods"]]


def test_many_readers_leave_a_connection_to_the_one_that_ranks(app, client, monkeypatch):
    address = f"/api/comparisons/{compare(client, upload(client), methods=QUICK)['id']}"
    pool, standings_of = app.state.sessions.kw["bind"].pool, outcomes.standings_of

    def are_waiting():
        return app.state.session_slots.locked() or pool.checkedout() == POOL_SIZE + 10

    def once_the_others_wait(sources, shelf):
        wait_until(are_waiting, "the other readers")
        shelf.read(sources[0].stored)
        return standings_of(sources, shelf)

    monkeypatch.setattr(outcomes, "standings_of", once_the_others_wait)
    outcomes.rank.cache_clear()
    with ThreadPoolExecutor(35) as threads:
        assert {each.status_code for each in threads.map(client.get, [address] * 35)} == {200}


def test_renaming_and_deleting(client):
    experiment = upload(client)
    comparison = compare(client, experiment, methods=QUICK)
    address = f"/api/comparisons/{comparison['id']}"
    assert client.patch(address, json={"name": "<b>Mine</b>"}).json()["name"] == "<b>Mine</b>"

    before = client.get(address).json()
    client.delete(f"/api/analyses/{comparison['methods'][0]['analysis']['id']}")
    before["methods"][0]["analysis"] = None
    assert client.get(address).json() == before

    assert client.delete(address).status_code == 204
    assert client.get(address).status_code == 404
    assert client.get(f"/api/experiments/{experiment['id']}/analyses").json()["total"] == 2


def test_the_winner_says_what_it_was_picked_from_even_once_the_comparison_is_gone(client):
    comparison = compare(client, upload(client), methods=QUICK)
    winner, _, last = (f"/api/analyses/{each['analysis']['id']}" for each in comparison["methods"])
    client.delete(last)
    said = client.get(f"{winner}/place").json()["message"]
    client.delete(f"/api/comparisons/{comparison['id']}")

    assert "best of 3 methods compared on the same folds" in said
    assert client.get(f"{winner}/place").json()["message"] == said
    assert said in client.get(f"{winner}/report.html").text


def test_deleting_a_cancelled_analysis_leaves_the_comparison_cancelled(client):
    started = compare(
        client, upload(client), 0, methods=["random_forest", "lda"], n_permutations=9999
    )
    address = f"/api/comparisons/{started['id']}"
    client.post(f"{address}/cancel")
    client.delete(f"/api/analyses/{by_method(started)['random_forest']['analysis']['id']}")
    comparison = client.get(address).json()
    assert comparison["status"] == "cancelled"
    assert by_method(comparison)["random_forest"]["reason"] == "Cancelled before it finished."
