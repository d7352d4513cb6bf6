"""From raw plates to verdicts, through the API."""

import json

from aliquot.experiments import example_plates
from aliquot.tables.plates.finding import read_map
from tests.support.api import analyse

*PLATES, MAP_FILE = example_plates.files()
MAP = read_map(MAP_FILE).model_dump()
FORMULA = example_plates.OPTIONS.plate.model_dump(exclude_defaults=True)


def test_plates_go_from_files_to_a_report_and_to_verdicts(client):
    bubble = {"plate": "Fructose_run_1", "well": "D5", "reason": "<b>bubble</b>"}
    files = [("file", (each.filename, each.content)) for each in PLATES]
    made = client.post(
        "/api/experiments",
        files=[*files, ("plate_map", ("map.csv", MAP_FILE.content))],
        data={"options": json.dumps({"plate": FORMULA | {"left_out": [bubble]}})},
    ).json()
    assert (made["n_plates"], made["n_samples"], made["n_features"]) == (24, 24, 7)
    assert client.get(f"/api/experiments/{made['id']}/plates").json()["maps"] == [MAP]

    request = {"method": "lda", "label_column": "sugar", "group_column": "Date"}
    base = f"/api/analyses/{analyse(client, made, request)['id']}"
    report = client.get(f"{base}/report.html").text
    assert "D5 of Fructose_run_1 (&lt;b&gt;bubble&lt;/b&gt;)" in report
    assert "Signal = I / I0" in report

    def predict(files, **plate):
        data = {"options": json.dumps({"plate": plate})} if plate else None
        sent = client.post(f"{base}/predictions", files=files, data=data)
        assert sent.status_code == 202, sent.text
        path = f"/api/predictions/{sent.json()['id']}"
        samples = client.get(path, params={"wait": 60}).json()["result"]["samples"]
        return samples, client.get(f"{path}/plates").json()["plates"]

    unknowns = [("file", (f"x{n}.csv", PLATES[n].content)) for n in (2, 20)]
    samples, plates = predict(unknowns)
    assert [each["predicted"] for each in samples] == ["Fructose", "Sucrose"]
    assert [(p["samples"]["B1"], "B12" in p["samples"]) for p in plates] == [
        ("x2", False),
        ("x20", False),
    ]

    halves = "sample,1,2,3,4,5,6,7,8,9,10,11,12\n" + "".join(
        f"{row}{',left' * 4}{',right' * 4},,,,\n" for row in "ABCDEFGH"
    )
    new_map = "plate_map", ("map.csv", MAP_FILE.content + halves.encode())
    samples, [plate] = predict([unknowns[1], new_map])
    assert [each["predicted"] for each in samples] == ["Sucrose", "Sucrose"]
    assert (plate["samples"]["B1"], plate["samples"]["B8"]) == ("left", "right")
    samples, _ = predict([*unknowns, new_map], places_only=True)
    assert [each["sample"] for each in samples] == ["x2 left", "x2 right", "x20 left", "x20 right"]

    other = PLATES[0].content.replace(b"520 nm", b"610 nm")
    refused = client.post(f"{base}/predictions", files={"file": ("x.csv", other)})
    assert (refused.status_code, "520 nm" in refused.text) == (422, True)


def test_a_map_is_saved_for_its_owner_and_downloads_as_it_loads(client_for):
    owner, other = client_for("owner"), client_for("other")
    grids = owner.post("/api/plate-maps/grids", json=MAP).content
    assert owner.post("/api/plate-maps/read", files={"file": ("m.csv", grids)}).json() == MAP

    owner.post("/api/plate-maps", json={"name": "sugars", "map": MAP | {"variables": {}}})
    saved = owner.post("/api/plate-maps", json={"name": "sugars", "map": MAP}).json()
    assert [each["map"] for each in owner.get("/api/plate-maps").json()["items"]] == [MAP]
    assert other.get("/api/plate-maps").json()["items"] == []
    assert other.delete(f"/api/plate-maps/{saved['id']}").status_code == 404
    assert owner.delete(f"/api/plate-maps/{saved['id']}").status_code == 204
    assert owner.get("/api/plate-maps").json()["items"] == []
