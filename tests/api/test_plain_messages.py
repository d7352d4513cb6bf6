"""Refusals speak as the pages do, searches ignore case, and odd input is no server error."""

import json

import numpy as np
import pytest

from tests.support.api import LDA, analyse, predict, release, sensor_csv, upload
from tests.support.servers import sqlite_only


@sqlite_only
def test_a_refusal_names_the_field_as_the_page_does(client):
    address = f"/api/experiments/{upload(client)['id']}"
    steps = [{"step": "snv"}, {"step": "savgol", "deriv": 3}]
    cases = {
        "preprocessing.1.deriv": ({"preprocessing": steps}, "“Derivative of Savitzky"),
        "methods": ({"methods": ["lda"]}, "“Methods” needs at least 2."),
        "cv_folds": ({"cv_folds": 1.5}, "“Number of Folds” should be a whole number."),
        "feature_selection.k": ({"feature_selection": {"k": "x"}}, "“Features to keep” should"),
        "quality_control.max_missing": (
            {"quality_control": {"max_missing": 1.2}},
            "“Most missing in the QCs” should be less than 100%.",
        ),
    }
    for field, (changes, message) in cases.items():
        (problem,) = client.post(f"{address}/comparisons", json=LDA | changes).json()["errors"]
        assert problem["field"] == field
        assert problem["message"].startswith(message)
    refusal = client.patch(address, json={"name": "a\tb"}).json()
    assert refusal["detail"].startswith("“Name” cannot hold a line break, a tab")

    # A script is told which option would mend it, and a page is not.
    stray = sensor_csv() + b"\nS099,A,1,2,3,4,5,oops"
    refusal = client.post("/api/experiments", files={"file": ("a.csv", stray)}).json()
    assert "oops" in refusal["detail"]
    assert "{" not in refusal["detail"] + refusal["errors"][0]["message"]
    assert refusal["errors"][0]["fix"] == {"stray_text": "missing"}


def test_searches_ignore_case_in_any_alphabet(client):
    names = ["Čaj Ölproben", "ЧАЙ 100%", "Straße (a+b)", "ΟΙΝΟΣ"]
    for name in names:
        upload(client, sensor_csv(6, 1), name=name)
    terms = {"čAJ öl": 0, "чай": 1, "0%": 1, "STRASSE (A+": 2, "ße": 2, "οινος": 3}
    for term, expected in [*terms.items(), ("a.b", None), ("\0", None)]:
        found = client.get("/api/experiments", params={"q": term}).json()["items"]
        assert [each["name"] for each in found] == ([] if expected is None else [names[expected]])
    listed = client.get("/admin/experiment/list", params={"search": "чай"}).text
    assert (names[1] in listed, names[0] in listed) == (True, False)


@pytest.mark.parametrize("running_app", ["postgresql"], indirect=True)  # SQLite takes NUL.
def test_a_nul_in_any_query_parameter_is_no_server_error(client):
    experiment = upload(client)
    ids = {"experiment_id": experiment["id"], "analysis_id": analyse(client, experiment)["id"]}
    asked = []
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        for verb in operations.keys() & {"get", "post"}:
            parameters = operations[verb].get("parameters", [])
            places = {each["name"]: "\0" for each in parameters if each["in"] == "path"} | ids
            address = path.format(**places).replace("\0", "%00")
            names = [each["name"] for each in parameters if each["in"] == "query"]
            asked += [(verb, address, name) for name in names]
    admin = "/admin/experiment/list"
    asked += [("get", admin, name) for name in ("sortBy", "sort", "page", "pageSize")]
    asked.append(("get", "/admin/experiment/details/%00", "search"))
    assert len(asked) > 50
    for verb, address, name in asked:
        body = {"method": "none"} if verb == "post" else None
        answer = client.request(verb, address, params={name: "a\0"}, json=body)
        assert answer.status_code < 500, (address, name)


@sqlite_only
def test_the_leakage_check_of_a_single_sample_is_answered(client):
    rows = (f"S1,{'AB'[n % 2]},{n * 1.5},{n**2},{7 - n}" for n in range(6))
    content = "\n".join(["sample_name,kind,amount,a,b", *rows]).encode()
    options = {"sample_column": "sample_name", "roles": {"amount": "metadata"}}
    experiment = upload(client, content, options=json.dumps(options))
    assert experiment["n_samples"] == 1
    for method, label in (("lda", "kind"), ("pls", "amount")):
        request = {"method": method, "label_column": label, "cv_method": "leave_one_out"}
        answer = client.post(
            f"/api/experiments/{experiment['id']}/analyses/check",
            json=request | {"leakage_check": True},
        )
        assert answer.status_code == 200, answer.text


@sqlite_only
def test_every_view_takes_tiny_and_huge_values(client):
    header, *lines = (line.split(",") for line in sensor_csv().decode().split("\n"))
    distances = []
    for exponent in ("", "e-200", "e98"):
        rows = [[*line[:2], *(value + exponent for value in line[2:])] for line in lines]
        content = "\n".join(map(",".join, [header, *rows])).encode()
        address = f"/api/experiments/{upload(client, content)['id']}/explore"
        for view in ("curves", "heatmap", "heatmap/figure", "fingerprint", "missing", "replicates"):
            answer = client.post(f"{address}/{view}", json={"label_column": "kind"})
            assert answer.status_code == 200, (view, exponent, answer.text)
        distances.append([each["distance"] for each in answer.json()["replicates"]])
    beyond = content.replace(b"e98", b"e200")
    assert client.post("/api/experiments", files={"file": ("a.csv", beyond)}).status_code == 422
    np.testing.assert_allclose(distances[1:], [distances[0]] * 2, atol=1e-12)


@sqlite_only
def test_a_removed_plate_leaves_its_series(client):
    def plate(name, seed):
        values = np.random.default_rng(seed).random((8, 12)).round(3)
        lines = [["", *range(1, 13)], *([r, *v] for r, v in zip("ABCDEFGH", values, strict=True))]
        return "file", (f"{name}.csv", "\n".join(",".join(map(str, each)) for each in lines))

    options = {"plate": {"series": [["a", "b", "c"]]}}
    files = [plate(name, seed) for seed, name in enumerate("abc")]
    made = client.post("/api/experiments", files=files, data={"options": json.dumps(options)})
    address = f"/api/experiments/{made.json()['id']}"
    removed = client.delete(f"{address}/files/{made.json()['files'][2]['id']}")
    assert removed.status_code == 200, removed.text
    assert removed.json()["options"]["plate"]["series"] == [["a", "b"]]
    assert "stale_series" in [note["code"] for note in removed.json()["notes"]]
    typo = client.patch(address, json={"options": {"plate": {"series": [["a", "z"]]}}})
    assert typo.json()["errors"][0]["field"] == "options.plate.series"


@sqlite_only
def test_a_prediction_says_that_its_model_only_guesses(client):
    header, *lines = sensor_csv(30, 1).decode().split("\n")
    noise = np.random.default_rng(0).normal(size=(30, 6)).round(4).astype(str)
    rows = (",".join([*line.split(",")[:2], *x]) for line, x in zip(lines, noise, strict=True))
    for content, guesses in (("\n".join([header, *rows]).encode(), True), (sensor_csv(30), False)):
        analysis = analyse(client, upload(client, content))
        notices = predict(client, analysis["id"], sensor_csv(seed=1))["result"]["notices"]
        assert ("chance_level" in [each["code"] for each in notices]) == guesses
        assert release(client, analysis["id"])["card"]["beats_chance"] != guesses
