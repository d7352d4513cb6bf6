"""Walks the OpenAPI document, so that a route added later is covered without being listed."""

import re

import pytest
from sqlalchemy import select

from aliquot.db import Base
from tests.support.api import analyse, compare, predict, sensor_csv, upload

PUBLIC = {"GET /api/health", "GET /api/session", "POST /api/session"}
# The only routes that take a body and may still be used on someone else's shared experiment.
COMPUTES_ONLY = re.compile(r"/(check|preview)$|/explor")


@pytest.fixture
def ada(client_for):
    return client_for("ada")


@pytest.fixture
def owned(ada):
    """Something of Ada's for each path parameter. A new kind of id needs a line here."""
    experiment = upload(ada, name="Ada's secret")
    analysis_id = analyse(ada, experiment)["id"]
    for view in ("", "/out-of-fold", "/contributions/0"):  # Each is stored when first asked for.
        ada.get(f"/api/analyses/{analysis_id}/diagnostics{view}")
    return {
        "experiment_id": experiment["id"],
        "file_id": experiment["files"][0]["id"],
        "analysis_id": analysis_id,
        "prediction_id": predict(ada, analysis_id, sensor_csv())["id"],
        "comparison_id": compare(ada, experiment, methods=["lda", "knn"])["id"],
        "token_id": ada.get("/api/tokens").json()["items"][0]["id"],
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
def test_another_user_finds_nothing_private(app, ada, owned, client_for, admin):
    ben = client_for("ben", admin)
    before = stored_rows(app)

    for method, path, address in operations(ben, owned):
        response = ben.request(method, address)
        if "_id}" in path:
            assert response.status_code == 404, (method, path)
        assert not any(each in response.text for each in [*owned.values(), "Ada's secret"]), path
        if method == "GET":  # Or the 404 above would prove nothing.
            assert ada.get(address).status_code != 404, path
    assert stored_rows(app) == before


def test_a_shared_experiment_can_be_read_and_not_changed(app, ada, owned, client_for):
    ben = client_for("ben")
    assert ada.patch(f"/api/experiments/{owned['experiment_id']}", json={"shared": True}).is_success
    before = stored_rows(app)

    assert owned["experiment_id"] in ben.get("/api/experiments").text
    for method, path, address in operations(ben, owned):
        if "_id}" not in path or "{token_id}" in path:
            continue
        status = ben.request(method, address).status_code
        if method == "GET":
            assert status == ada.get(address).status_code, path
        elif not COMPUTES_ONLY.search(path):
            assert status == 403, (method, path)
    assert stored_rows(app) == before


def test_ones_own_experiment_opens_no_one_elses_table(ada, owned, client_for):
    ben = client_for("ben")
    revision_id = ada.get(f"/api/experiments/{owned['experiment_id']}").json()["revision_id"]
    base = f"/api/experiments/{upload(ben)['id']}"
    foreign = {"revision_id": revision_id}

    responses = [
        ben.get(f"{base}/table.csv", params=foreign),
        ben.get(f"{base}/files/{owned['file_id']}"),
        ben.post(f"{base}/analyses", params=foreign, json={"method": "pca"}),
        ben.post(f"{base}/analyses/check", params=foreign, json={"method": "pca"}),
    ]
    assert {response.status_code for response in responses} == {404}
