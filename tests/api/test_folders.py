"""A folder of simulated spectra, from its zip to predictions."""

import json

import pytest

from tests.support.api import analyse, predict, predict_with, release
from tests.support.spectra import NANOMETRES, export, fluorescence, map_export, zipped

NAMES = "ash birch cedar elm fir hazel larch maple oak pine rowan yew".split()  # noqa: SIM905
FILES = {f"woods/{name}.csv": export(n / 10, seed=n) for n, name in enumerate(NAMES)}
FILES["woods/lab.csv"] = "file,dye\n" + "".join(f"{x}.csv,{n + 0.5}\n" for n, x in enumerate(NAMES))
PLS = {"method": "pls", "label_column": "dye"}


def send(client, address, files, **options):
    parts = [("file", each) for each in files.items()]
    return client.post(address, files=parts, data={"options": json.dumps(options)})


def test_a_zip_is_sent_once_imported_extended_and_read_again(client):
    sent = send(client, "/api/uploads", {"a.zip": zipped(FILES | {"woods/cut.csv": ""})}).json()
    form = {"upload": sent["id"]}
    [skip] = client.post("/api/experiments/preview", data=form).json()["notes"][0]["fixes"]
    assert "woods/cut.csv" in client.post("/api/experiments", data=form).json()["detail"]
    assert client.get(f"/api/uploads/{sent['id']}").json()["n_read"] == sent["n_files"] == 14
    made = client.post("/api/experiments", data=form | {"options": json.dumps(skip["options"])})
    made = made.json()
    assert (made["name"], made["suggested_label"], len(made["files"])) == ("woods", "dye", 13)
    client.delete(f"/api/uploads/{sent['id']}")
    assert client.post("/api/experiments", data=form).status_code == 404

    address = f"/api/experiments/{made['id']}"
    more = {"b/teak.csv": export(2, NANOMETRES + 0.5), "b/lab.csv": "file,dye\nteak,20.5\nash,0.5"}
    more = send(client, f"{address}/append", more).json()
    dye = next(column for column in more["columns"] if column["name"] == "dye")
    assert (more["n_rows"], more["n_features"], dye["n_missing"]) == (13, 49, 0)
    assert client.delete(f"{address}/files/{made['files'][0]['id']}").json()["n_rows"] == 12
    changed = client.patch(address, json={"options": {"skip_files": ["b/teak.csv", "b/lab.csv"]}})
    assert (changed.json()["n_features"], changed.json()["options"]["skip_files"]) == (50, [])


def test_new_spectra_are_aligned_but_never_extrapolated(client):
    model = analyse(client, send(client, "/api/experiments", FILES).json(), PLS)["id"]
    new = {
        f"new/{n}.csv": export(0.5, NANOMETRES + shift) for n, shift in enumerate([0, 0.02, -0.9])
    }
    new["new/lab.csv"] = "file,dye\n0.csv,5.4\n1.csv,5.5\n2.csv,5.6"
    prediction = predict(client, model, zipped(new), "new.zip")
    rows = prediction["result"]["rows"]
    assert [(row["extrapolated"] or row)["predicted"] for row in rows] == pytest.approx(
        [5.5] * 3, abs=0.02
    )
    assert (prediction["name"], prediction["result"]["external_test"]["pooled"]["n"]) == ("new", 3)
    assert sum("half a step" in note["message"] for note in prediction["notes"]) == 1

    header = ",".join(f"{x + 0.02} nm" for x in NANOMETRES)
    cells = b",".join(
        line.split(b",")[1] for line in export(0.5, NANOMETRES + 0.02).split(b"\n")[1:]
    )
    [row] = predict(client, model, f"sample,{header}\nu,".encode() + cells)["result"]["rows"]
    assert row["predicted"] == pytest.approx(rows[1]["predicted"])

    short = send(
        client, f"/api/analyses/{model}/predictions", {"a.csv": export(1, NANOMETRES + 1.1)}
    )
    assert "from 401.1 to 499.1 nm, and the model needs 400 to 498 nm" in short.json()["detail"]


def test_a_form_takes_5000_files(client):
    files = dict.fromkeys(map(str, range(5001)), b"")
    assert "limit is 5,000" in send(client, "/api/uploads", files).json()["detail"]
    del files["0"]
    assert send(client, "/api/uploads", files).json()["n_files"] == 5000


def test_files_beyond_what_is_held_in_memory_arrive_whole(client, monkeypatch):
    monkeypatch.setattr("aliquot.experiments.uploads._SPOOL_BYTES", 1000)
    experiment = send(client, "/api/experiments", FILES).json()
    assert len(experiment["files"]) == len(FILES)
    for file in experiment["files"]:
        stored = client.get(f"/api/experiments/{experiment['id']}/files/{file['id']}")
        sent = FILES[file["filename"]]
        assert stored.content == (sent.encode() if isinstance(sent, str) else sent)


def test_a_folder_of_maps_goes_from_its_zip_to_a_released_model(client):
    maps = {f"maps/{x}.csv": map_export(fluorescence(n + 0.5, n)) for n, x in enumerate(NAMES)}
    dark = {"maps/a blank.csv": map_export(0 * fluorescence(0) + 0.5)}
    files = dark | maps | {"maps/lab.csv": FILES["woods/lab.csv"]}
    made = send(client, "/api/experiments", {"maps.zip": zipped(files)}).json()
    assert (made["n_rows"], made["n_samples"], made["n_features"]) == (13, 13, 560)

    model = release(client, analyse(client, made, PLS | {"scaling": "center"})["id"])
    new = predict_with(client, model["id"], map_export(fluorescence(4.2, 99)).encode(), "teak.csv")
    [answer] = new["result"]["samples"]
    assert (answer["sample"], answer["predicted"]) == ("teak", pytest.approx(4.2, abs=0.02))
