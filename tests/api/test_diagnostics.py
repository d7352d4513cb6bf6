from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from aliquot.diagnostics import service
from tests.support.api import ENDLESS, LDA, analyse, submit, upload


def view(client, analysis, path=""):
    response = client.get(f"/api/analyses/{analysis['id']}/diagnostics{path}")
    assert response.status_code == 200, response.text
    return response.json()


def test_every_view_is_computed_once_and_follows_the_training_rows(client):
    analysis = analyse(client, upload(client), {**LDA, "exclusions": [{"row": 0}]})
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: view(client, analysis), range(4)))
    assert len({each["id"] for each in answers}) == 1
    found = answers[0]["result"]

    assert len(found["outliers"]["t2"]) == 35
    assert found["loadings"]["axes"] == analysis["result"]["score_plot"]["axes"]
    by_row = next(each["curves"] for each in found["roc"] if each["unit"] == "row")
    mean_auc = sum(curve["auc"] for curve in by_row) / 3
    assert mean_auc == pytest.approx(analysis["result"]["cv"]["pooled"]["roc_auc"])
    parts = view(client, analysis, "/contributions/7")["result"]
    assert sum(parts["q"]) == pytest.approx(found["outliers"]["q"][6])
    assert view(client, analysis, "/out-of-fold")["result"]["indices"] == list(range(35))
    assert client.delete(f"/api/analyses/{analysis['id']}").status_code == 204


def test_what_cannot_be_shown_says_why(client, monkeypatch):
    experiment = upload(client)
    analysis = analyse(client, experiment, {**LDA, "cv_method": "none", "rows": list(range(30))})
    failed = view(client, analysis, "/out-of-fold")
    assert (failed["status"], failed["result"]) == ("failed", None)
    assert "no cross-validation" in failed["error"]
    assert "not fitted on row 33" in view(client, analysis, "/contributions/32")["error"]
    outside = client.get(f"/api/analyses/{analysis['id']}/diagnostics/contributions/36")
    assert (outside.status_code, outside.json()["errors"][0]["field"]) == (422, "row")

    assert view(client, analysis, "/out-of-fold")["id"] == failed["id"]
    monkeypatch.setattr(service, "RETRY_AFTER", timedelta(0))
    assert view(client, analysis, "/out-of-fold")["id"] != failed["id"]

    running = submit(client, experiment, ENDLESS)
    assert client.get(f"/api/analyses/{running}/diagnostics").status_code == 409


def test_a_reader_of_a_shared_experiment_can_be_the_first_to_ask(client_for):
    analyst, visitor = client_for("analyst"), client_for("visitor")
    experiment = upload(analyst)
    analysis = analyse(analyst, experiment)
    analyst.patch(f"/api/experiments/{experiment['id']}", json={"shared": True})
    assert view(visitor, analysis)["status"] == "completed"
