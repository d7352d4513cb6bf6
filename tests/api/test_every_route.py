"""Walks the OpenAPI document, so that a route added later is covered without being listed."""

import re

import pytest
from sqlalchemy import select

from aliquot.db import Base
from tests.support.api import analyse, compare, predict, release, sensor_csv, upload

SAVED_MAP = {"name": "the analyst's secret", "map": {"rows": 2, "columns": 3, "variables": {}}}
PUBLIC = {"GET /api/health", "GET /api/session", "POST /api/session"}
# The only routes that take a body and may still be used on someone else's shared experiment.
COMPUTES_ONLY = re.compile(
    r"/(check|preview|figures\.zip|samples-of-rows|read-back(/files)?)$|/explor"
)


@pytest.fixture
def analyst(client_for):
    return client_for("analyst")


@pytest.fixture
def owned(analyst):
    """Something of the analyst's for each path parameter. A new kind of id needs a line here."""
    experiment = upload(analyst, name="the analyst's secret")
    analysis_id = analyse(analyst, experiment)["id"]
    for view in ("", "/out-of-fold", "/contributions/0"):  # Each is stored when first asked for.
        analyst.get(f"/api/analyses/{analysis_id}/diagnostics{view}")
    return {
        "experiment_id": experiment["id"],
        "file_id": experiment["files"][0]["id"],
        "analysis_id": analysis_id,
        "selection_id": analyst.post(
            f"/api/experiments/{experiment['id']}/selections", json={"name": "few", "rows": [0]}
        ).json()["id"],
        "prediction_id": predict(analyst, analysis_id, sensor_csv())["id"],
        "comparison_id": compare(analyst, experiment, methods=["lda", "knn"])["id"],
        "model_id": release(analyst, analysis_id, name="the analyst's secret")["id"],
        "upload_id": analyst.post("/api/uploads", files={"file": sensor_csv()}).json()["id"],
        "map_id": analyst.post("/api/plate-maps", json=SAVED_MAP).json()["id"],
        "token_id": analyst.get("/api/tokens").json()["items"][0]["id"],
    }


def operations(client, ids):
    """(method, path template, address) of every operation."""
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        names = re.findall(r"{(\w+)}", path)
        unknown = [name for name in names if name.endswith("_id") and name not in ids]
        assert not unknown, f"Add {unknown} to the fixture `owned`"
        address = path.format(**{name: ids.get(name, "0") for name in names})
        for method in methods:
            yield method.upper(), path, address


def stored_rows(app):
    tables = [table for table in Base.metadata.sorted_tables if table.name != "workers"]
    with app.state.sessions() as session:
        return [session.execute(select(table).order_by(table.c.id)).all() for table in tables]


def test_a_stranger_gets_only_health_and_sign_in(client, owned):
    for headers in ({}, {"Authorization": "Bearer aliquot_made_up"}):
        let_in = {
            f"{method} {path}"
            for method, path, address in operations(client, owned)
            if client.request(method, address, headers=headers).status_code != 401
        }
        assert let_in == PUBLIC


@pytest.mark.parametrize("admin", [False, True])
def test_another_user_finds_nothing_private(app, analyst, owned, client_for, admin):
    visitor = client_for("visitor", admin)
    before = stored_rows(app)

    for method, path, address in operations(visitor, owned):
        response = visitor.request(method, address)
        if "_id}" in path:
            assert response.status_code == 404, (method, path)
        assert not any(
            each in response.text for each in [*owned.values(), "the analyst's secret"]
        ), path
        if method == "GET":  # Or the 404 above would prove nothing.
            assert analyst.get(address).status_code != 404, path
    assert stored_rows(app) == before


def test_a_shared_experiment_can_be_read_and_not_changed(app, analyst, owned, client_for):
    visitor = client_for("visitor")
    assert analyst.patch(
        f"/api/experiments/{owned['experiment_id']}", json={"shared": True}
    ).is_success
    before = stored_rows(app)

    assert owned["experiment_id"] in visitor.get("/api/experiments").text
    for method, path, address in operations(visitor, owned):
        if "_id}" not in path or re.search("{(token|upload|map|model)_id}", path):
            continue
        status = visitor.request(method, address).status_code
        if method == "GET":
            assert status == analyst.get(address).status_code, path
        elif not COMPUTES_ONLY.search(path):
            assert status == 403, (method, path)
    assert stored_rows(app) == before


def test_a_page_learns_what_it_may_no_longer_show(analyst, owned, client_for):
    visitor = client_for("visitor")
    ids = {owned[f"{kind}_id"] for kind in ("experiment", "analysis", "comparison", "prediction")}

    def visible(client):
        return set(client.post("/api/visible", json={"ids": list(ids)}).json()["ids"])

    assert (visible(analyst), visible(visitor)) == (ids, set())
    analyst.patch(f"/api/experiments/{owned['experiment_id']}", json={"shared": True})
    assert visible(visitor) == ids
    analyst.delete(f"/api/analyses/{owned['analysis_id']}")
    assert visible(visitor) == {owned["experiment_id"], owned["comparison_id"]}


def test_ones_own_experiment_opens_no_one_elses_table(analyst, owned, client_for):
    visitor = client_for("visitor")
    revision_id = analyst.get(f"/api/experiments/{owned['experiment_id']}").json()["revision_id"]
    base = f"/api/experiments/{upload(visitor)['id']}"
    foreign = {"revision_id": revision_id}

    responses = [
        visitor.get(f"{base}/table.csv", params=foreign),
        visitor.get(f"{base}/files/{owned['file_id']}"),
        visitor.post(f"{base}/analyses", params=foreign, json={"method": "pca"}),
        visitor.post(f"{base}/analyses/check", params=foreign, json={"method": "pca"}),
    ]
    assert {response.status_code for response in responses} == {404}
