"""Routine work with released models: advice, limits, the log, references and retraining."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from sqlalchemy.exc import OperationalError

import aliquot
from aliquot.portable.card import ModelCard
from aliquot.portable.growing import as_file
from aliquot.portable.monitoring.references import as_reference
from aliquot.predictions import models as prediction_models
from aliquot.tables.reader import read_table
from aliquot.tables.table import Annotation, Axis, Table
from tests.support.api import analyse, finished, predict_with, release, sensor_csv, upload
from tests.support.spectra import export, zipped

PLS = {"method": "pls", "label_column": "fat (%)", "params": {"n_components": 2}}


def mixtures(names, seed, with_label=False):
    """A simulated file of two-part mixtures, and the share of the first part in each."""
    random = np.random.default_rng(seed)
    parts = random.uniform(4, 6, (len(names), 2))
    values = parts @ np.random.default_rng(0).uniform(size=(2, 8))
    values += random.normal(0, 0.02, values.shape)
    head = ["sample", *["fat (%)"] * with_label, *(f"band_{each}" for each in "abcdefgh")]
    rows = np.column_stack([parts[:, : int(with_label)], values]).tolist()
    lines = [head, *([name, *row] for name, row in zip(names, rows, strict=True))]
    return "\n".join(",".join(map(str, line)) for line in lines).encode(), parts[:, 0]


def names(stem, n):
    return [f"{stem}{number}" for number in range(n)]


def released(client):
    experiment = upload(client, mixtures(names("T", 30), 1, with_label=True)[0])
    model = release(client, analyse(client, experiment, PLS)["id"], name="Fat")
    return experiment, model, f"/api/models/{model['id']}"


def send_references(client, address, pairs, **form):
    text = "Sample,Fat\n" + "".join(f"{name},{value}\n" for name, value in pairs)
    response = client.post(f"{address}/references", files={"file": ("lab.csv", text)}, data=form)
    assert response.status_code == 200, response.text
    return response.json()


def test_the_report_says_once_that_a_model_guesses(client):
    header, *lines = sensor_csv(30, 1).decode().splitlines()
    mixed = [f"{header},lot", *(f"{line},{'xy'[n % 2]}" for n, line in enumerate(lines))]
    experiment = upload(client, "\n".join(mixed).encode())
    model = release(
        client, analyse(client, experiment, {"method": "lda", "label_column": "lot"})["id"]
    )
    run = predict_with(client, model["id"], sensor_csv(3, seed=1))
    remarks = client.get("/api/routine/report", params={"prediction_id": run["id"]}).json()[
        "remarks"
    ]
    assert sum("better than guessing" in each["message"] for each in remarks) == 1


def test_a_guest_gets_a_report_that_a_broken_file_does_not_spoil(client_for, tmp_path):
    owner, guest = client_for("owner"), client_for("guest")
    _, model, address = released(owner)
    owner.patch(address, json={"shared": True})
    assert owner.put(f"{address}/limits", json={"low": 6, "high": 5}).status_code == 422
    owner.put(f"{address}/limits", json={"high": 5}).raise_for_status()
    content, fat = mixtures(["=1+1", *names("É", 11)], 2)
    content += b"\nfar,9,0,9,0,9,0,9,0"
    files = [("file", ("day.csv", content)), ("file", ("torn.csv", b"a,b\n1,2\n"))]
    sent = f"{address}/predictions?wait=60"
    assert guest.post(sent, files=files).status_code == 422
    run = guest.post(sent, files=files, data={"skip_unreadable": True}).json()

    asked = {"prediction_id": run["id"]}
    report = guest.get("/api/routine/report", params=asked).json()
    *cells, far = (line["cells"][0] for line in report["lines"])
    assert (far["action"], far["answer"], far["conformity"]) == ("ask", None, "undecided")
    clear = [(c, f) for c, f in zip(cells, fat, strict=True) if c["action"] == "trust"]
    clear = [(c["conformity"], f) for c, f in clear if not c["straddles"]]
    assert len(clear) > 6 and all((said == "pass") == (true <= 5) for said, true in clear)
    assert cells[0]["unit"] == "%" and "torn.csv" in report["remarks"][0]["message"]
    refusing = {"unanswered": [model["id"], "gone"]}
    text = guest.get("/api/routine/report.csv", params=asked | refusing).text
    assert "No answers from a model that is deleted or not shared with you." in text
    assert "'=1+1" in text and "torn.csv" in text and '"No answers from Fat v1.","Ask"' in text

    (tmp_path / "fat.aliquot").write_bytes(owner.get(f"{address}/file").content)
    (tmp_path / "day.csv").write_bytes(content)
    alone = aliquot.load_model(tmp_path / "fat.aliquot")
    advice = alone.predict(tmp_path / "day.csv", limits={"high": 5}).advice
    assert [each.model_dump() for each in advice] == run["result"]["advice"]

    owner.put(f"{address}/limits", json={})
    predict_with(owner, model["id"], mixtures(["secret"], 3)[0])
    lines = owner.get(f"{address}/log", params={"limit": 2}).json()
    assert lines["total"] == 14
    seen = [(each["user_name"], each["limits"]) for each in lines["items"]]
    assert seen == [("owner", None), ("guest", "at most 5")]
    assert guest.get(f"{address}/log", params={"search": "é1"}).json()["total"] == 2
    for view in ("log", "log.csv", "log/charts"):
        assert ["secret" in each.get(f"{address}/{view}").text for each in (owner, guest)] == [1, 0]
    assert len(list(csv.reader(io.StringIO(guest.get(f"{address}/log.csv").text)))) == 14
    forbidden = [
        guest.put(f"{address}/limits", json={}),
        guest.patch(f"{address}/references", json={}),
        guest.post(f"{address}/training-samples"),
        guest.get(f"{address}/performance"),
    ]
    assert {each.status_code for each in forbidden} == {403}


def test_references_give_the_running_error_and_a_warning_that_can_be_taken_back(client):
    _, model, address = released(client)
    content, fat = mixtures(names("N", 12), 2)
    run = predict_with(client, model["id"], content)
    predict_with(client, model["id"], content)
    predict_with(client, model["id"], mixtures(["N0"], 3)[0])
    pairs = list(zip(names("N", 12), fat, strict=True))

    said = send_references(client, address, [*pairs, ("N1", 9), ("nobody", 5)])
    assert (said["repeated"], said["conflicting"]) == (["N0"], ["N1"])
    assert (said["n_added"], said["unmatched"]) == (10, ["nobody"])
    assert send_references(client, address, [*pairs[3:], ("N2", "<5")])["unreadable"] == ["N2"]
    assert send_references(client, address, pairs, prediction_id=run["id"])["n_added"] == 2
    (found,) = client.get(f"{address}/performance").json()
    errors = np.array([each["predicted"] for each in run["result"]["samples"]]) - fat
    assert (found["overall"]["n"], found["warning"]) == (12, None)
    assert found["overall"]["bias"] == pytest.approx(errors.mean())
    assert found["overall"]["rmse"] == pytest.approx(np.sqrt(np.mean(errors**2)))

    shifted = [(name, value - 1) for name, value in pairs]
    assert send_references(client, address, shifted)["n_corrected"] == 11
    assert "too high" in client.get("/api/models").json()["items"][0]["drift"][0]
    advice = predict_with(client, model["id"], content)["result"]["advice"]
    assert {each["action"] for each in advice} == {"ask"}
    ids = [each["id"] for each in client.get(f"{address}/log").json()["items"]]
    typed = f"{address}/references"
    assert client.patch(typed, json={"references": {ids[0]: "high"}}).status_code == 422
    client.patch(typed, json={"references": dict.fromkeys(ids) | {ids[0]: "4,5"}})
    assert client.get(address).json()["drift"] == []
    assert client.get(f"{address}/log").json()["items"][0]["reference"] == 4.5


@pytest.mark.parametrize("is_deleted", [False, True])
def test_samples_join_the_training_table_once_and_lead_to_the_next_version(client, is_deleted):
    experiment, model, address = released(client)
    new = ["T0", *names("N", 4)]
    content, fat = mixtures(new, 2)
    for _ in range(2):
        predict_with(client, model["id"], content)
    assert client.post(f"{address}/training-samples").status_code == 422
    send_references(client, address, zip(new, fat, strict=True))
    if is_deleted:
        client.delete(f"/api/experiments/{experiment['id']}")

    first, second = (client.post(f"{address}/training-samples").json() for _ in range(2))
    assert [(each["n_added"], each["n_present"]) for each in (first, second)] == [(5, 0), (0, 5)]
    assert first["revision_id"] == second["revision_id"]
    assert (first["experiment_id"] != experiment["id"]) == is_deleted == bool(first["remarks"])
    base = f"/api/experiments/{first['experiment_id']}"
    rows = list(csv.DictReader(io.StringIO(client.get(f"{base}/table.csv").text)))
    assert [each["sample"] for each in rows[30:]] == ["T0, new", *new[1:]]
    assert [float(each["fat (%)"]) for each in rows[30:]] == fat.tolist()
    rerun = client.post(f"{base}/analyses?name=Fat", json=second["request"]).json()
    following = release(client, finished(client, rerun["id"])["id"])
    assert (following["version"], following["card"]["n_samples"]) == (2, 35)
    assert client.get(f"/api/models/{following['id']}/log").json()["total"] == 10


def test_a_training_table_made_from_spectra_files_keeps_their_axis(client):
    files = {f"{'ab'[n % 2]}/t{n}.csv": export(0.5 + 0.4 * (n % 2), seed=n) for n in range(8)}
    experiment = upload(client, zipped(files), "spectra.zip")
    request = {"method": "lda", "label_column": experiment["suggested_label"]}
    model = release(client, analyse(client, experiment, request)["id"])
    address = f"/api/models/{model['id']}"
    client.delete(f"/api/experiments/{experiment['id']}")
    for seed in 10, 11:  # The first makes a table, and the second is appended to it.
        predict_with(client, model["id"], export(0.5, seed=seed), f"new{seed}.csv")
        references = {each["id"]: "a" for each in client.get(f"{address}/log").json()["items"]}
        client.patch(f"{address}/references", json={"references": references})
        grown = client.post(f"{address}/training-samples").json()
        axis = client.get(f"/api/experiments/{grown['experiment_id']}").json()["axis"]
        assert (grown["n_added"], axis["name"], axis["unit"]) == (1, "Wavelength", "nm")


@pytest.mark.parametrize(
    ("heading", "name", "unit"), [("{}", "Raman shift", "cm⁻¹"), ("{} s", "Time", "s")]
)
def test_a_training_table_has_its_axis_whatever_its_headings_suggest(heading, name, unit):
    positions = np.arange(10.0, 100, 10)
    features, values = [heading.format(each) for each in positions], np.eye(9)[:4] + positions
    notes, axis = {"Stage (µm)": Annotation([*"abcd"])}, Axis(positions, name, unit)
    table = Table([*notes, *features], features, values, notes, None, axis)
    found = read_table(*as_file(table, "table.csv")).table.axis
    assert (found.name, found.unit, [*found.positions]) == (name, unit, [*positions])


def test_a_model_with_a_corrected_axis_reads_the_files_that_needed_it(tmp_path):
    values = np.random.default_rng(0).normal(size=(12, 20)).cumsum(axis=1)
    frame = pd.DataFrame(values, columns=[f"{900 + 5 * n} nm" for n in range(20)])
    frame.assign(fat=values[:, 9]).to_csv(file := tmp_path / "mislabelled.csv", index=False)
    table = aliquot.read_table(file, axis={"name": "Wavenumber", "unit": "cm⁻¹"})
    result = aliquot.analyse(table, "pls", label_column="fat")
    fitted = [each.predicted for each in result.training_predictions]
    assert result.predict(file).frame()["predicted"].tolist() == pytest.approx(fitted)


def test_a_classifier_passes_only_accepted_classes_and_counts_the_share_correct(client):
    model = release(client, analyse(client, upload(client))["id"])
    address, classes = f"/api/models/{model['id']}", model["card"]["classes"]
    assert client.put(f"{address}/limits", json={"accepted": ["none"]}).status_code == 422
    client.put(f"{address}/limits", json={"accepted": classes[:1]})
    content = sensor_csv(n_samples=15).replace(b"S0", b"N0")
    advice = predict_with(client, model["id"], content)["result"]["advice"]
    trusted = {(each["answer"], each["conformity"]) for each in advice if each["action"] == "trust"}
    assert trusted == {(classes[0], "pass"), (classes[1], "fail"), (classes[2], "fail")}
    client.post(f"{address}/references", files={"file": ("new.csv", content)}).raise_for_status()
    (found,) = client.get(f"{address}/performance").json()
    assert found["overall"]["share_correct"] == 1
    assert client.post(f"{address}/training-samples").json()["n_added"] == 3


@pytest.mark.parametrize("label", ["kind", "fat (%)"])
def test_a_model_that_averages_replicates_sees_that_they_disagree(label):
    random, levels = np.random.default_rng(0), np.tile([4.0, 6.0], 15)

    def table(samples, amounts):
        values = np.outer(amounts, [1, 2, 3]) + random.normal(0, 0.1, (len(amounts), 3))
        return pd.DataFrame(values, columns=["dye_a", "dye_b", "dye_c"]).assign(sample=samples)

    amounts = np.repeat(levels + random.normal(0, 0.3, 30), 4)
    known = table(np.repeat(names("T", 30), 4), amounts)
    known[label] = (
        np.repeat(np.where(levels > 5, "rich", "lean"), 4) if label == "kind" else amounts
    )
    method = "lda" if label == "kind" else "pls"
    result = aliquot.analyse(
        aliquot.Table.from_frame(known), method=method, label_column=label, average_replicates=True
    )
    new = table(np.repeat(["even", "mixed"], 4), [4, 4, 4, 4, 2.5, 2.5, 5.5, 5.5])
    even, mixed = result.predict(new).advice
    assert (even.action, mixed.action) == ("trust", "measure_again")
    assert mixed.reason.startswith("Replicates disagree")


def test_references_and_limits_that_would_mislead_are_not_taken(client):
    _, model, address = released(client)
    content, fat = mixtures(names("N", 12), 2)
    for _ in range(2):
        first = predict_with(client, model["id"], content)["result"]["samples"][0]["predicted"]
    chart = client.get(f"{address}/log/charts").json()[0]
    assert sum(len(each["x"]) for each in chart["marks"]) == 12

    line = client.get(f"{address}/log").json()["items"][0]["id"]
    for typed, status in {"4,125": 422, "41 g/kg": 422, "4,1 %": 204}.items():
        answer = client.patch(f"{address}/references", json={"references": {line: typed}})
        assert answer.status_code == status
    file = {"file": ("lab.csv", f"Sample,Fat (g/kg)\nN1,{10 * fat[1]}\nN2,{10 * fat[2]}")}
    assert "is in g/kg" in client.post(f"{address}/references", files=file).json()["detail"]

    client.put(f"{address}/limits", json={"low": first - 0.001, "high": first + 0.001})
    advice = predict_with(client, model["id"], content)["result"]["advice"][0]
    assert (advice["action"], advice["conformity"]) == ("ask", "undecided")


def test_a_class_that_is_a_number_is_known_however_it_is_written():
    card = ModelCard.model_construct(task="classification", classes=["1", "2"])
    assert [as_reference(card, each, None) for each in ("1.0", "02", 2.0, "3")] == [*"1223"]


def test_a_transferred_models_samples_never_join_the_first_instruments_rows(client):
    def shifted(content):
        table = pd.read_csv(io.BytesIO(content))
        table.iloc[:, 1:] += np.linspace(0.5, 1, 8)
        return table.to_csv(index=False).encode()

    _, model, address = released(client)
    standards = {"file": ("standards.csv", shifted(mixtures(names("T", 30), 1)[0]))}
    moved = client.post(f"{address}/transfers", files=standards, data={"name": "Fat"}).json()
    first, first_fat = mixtures(names("A", 3), 3)
    second, second_fat = mixtures(names("B", 12), 2)
    predict_with(client, model["id"], first)
    predict_with(client, moved["id"], shifted(second))
    pairs = zip([*names("A", 3), *names("B", 12)], [*first_fat, *second_fat], strict=True)
    send_references(client, address, pairs)

    assert client.post(f"{address}/training-samples").json()["n_added"] == 3
    for n_added in 12, 0:
        grown = client.post(f"/api/models/{moved['id']}/training-samples").json()
        assert grown["n_added"] == n_added
    experiment = client.get(f"/api/experiments/{grown['experiment_id']}").json()
    assert (
        release(client, analyse(client, experiment, grown["request"])["id"])["card"]["n_rows"] == 12
    )


def test_the_log_survives_a_busy_database_and_follows_deletions(client, monkeypatch):
    record, faults = prediction_models.record, [OperationalError("", None, Exception("busy"))]

    def busy_once(*arguments, **keywords):
        if faults:
            raise faults.pop()
        record(*arguments, **keywords)

    monkeypatch.setattr(prediction_models, "record", busy_once)
    _, model, address = released(client)
    following = release(client, model["analysis_id"], name="Fat")
    content, fat = mixtures(names("N", 8), 2)
    run = predict_with(client, model["id"], content)
    assert not faults and client.get(f"{address}/log").json()["total"] == 8
    send_references(client, address, zip(names("N", 8), fat + 1, strict=True))
    assert client.get(address).json()["drift"]

    predict_with(client, following["id"], content)
    client.delete(f"/api/predictions/{run['id']}").raise_for_status()
    assert client.get(address).json()["drift"] == []
    assert {each["version"] for each in client.get(f"{address}/log").json()["items"]} == {2}
    client.delete(f"/api/models/{following['id']}").raise_for_status()
    assert client.get(f"{address}/log").json()["total"] == 0
