import io
import json

import pandas as pd
import pytest
from sqlalchemy import func, select

from aliquot.experiments.models import Experiment, SourceFile
from aliquot.revisions import Revision
from tests.support.api import analyse, fetch, release, sensor_csv, upload
from tests.support.servers import sqlite_only

OILS = b"sample,Fe,Cu,Zn\noil1,1.5,2.25,30\noil2,1.75,,31.5\noil3,1.25,2.5,29\n"
LABELS = b"country,ID\nSpain,oil2\nItaly,oil1\nGreece,oil9\n"


def post(client, path, content, filename="table.csv", **options):
    files = {"file": (filename, content)}
    return client.post(f"/api{path}", files=files, data={"options": json.dumps(options)})


def create(client, content=OILS, filename="oils.csv", **options):
    response = post(client, "/experiments", content, filename, **options)
    assert response.status_code == 201, response.text
    return response.json()


def roles(experiment):
    return {column["name"]: column["role"] for column in experiment["columns"]}


def stored_rows(app):
    with app.state.sessions() as session:
        models = (Experiment, Revision, SourceFile)
        return [session.scalar(select(func.count()).select_from(model)) for model in models]


def test_upload_list_rename_delete(app, client):
    made = create(client)
    path = f"/api/experiments/{made['id']}"
    assert (made["name"], made["sample_column"]) == ("oils", "sample")
    assert (made["n_rows"], made["n_samples"], made["n_features"]) == (3, 3, 3)
    assert roles(made) == {"sample": "sample", "Fe": "feature", "Cu": "feature", "Zn": "feature"}
    assert client.get(path).json() == made

    renamed = client.patch(path, json={"name": " 100% oil "}).json()
    assert (renamed["name"], renamed["revision_id"]) == ("100% oil", made["revision_id"])
    newer = create(client)
    listed = client.get("/api/experiments").json()
    assert [item["id"] for item in listed["items"]] == [newer["id"], made["id"]]
    assert client.get("/api/experiments", params={"q": "%"}).json()["total"] == 1

    assert client.delete(path).status_code == 204
    assert client.get(path).status_code == 404
    assert stored_rows(app) == [1, 1, 1]


def test_preview_stores_nothing_and_its_fix_makes_the_file_importable(app, client):
    content = OILS.replace(b"1.75", b"ca. 2")
    preview = post(client, "/experiments/preview", content).json()
    assert not preview["can_import"]
    assert preview["head"]["rows"][0] == ["oil1", 1.5, 2.25, 30]
    assert stored_rows(app) == [0, 0, 0]
    made = create(client, content, **preview["notes"][0]["fixes"][0]["options"])
    assert (made["n_features"], made["n_missing"]) == (3, 2)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (b"", {}, "is empty"),
        (b"sample,Fe,Cu\n", {}, "no rows"),
        (b"GIF89a" + bytes(range(256)) * 4, {}, "not a table"),
        (b"sample,kind\na,x\nb,y\n", {}, "no numeric columns"),
        (OILS.replace(b"1.75", b"oops"), {}, '"oops" in row 3, column "Fe"'),
        (OILS, {"sample_column": "nope"}, 'no column "nope"'),
        (OILS, {"colour": "red"}, "'options.colour' is not a known field"),
        (OILS, {"encoding": "rot13"}, "not a text encoding"),
    ],
)
def test_bad_input_is_named_and_nothing_is_stored(app, client, content, options, expected):
    response = post(client, "/experiments", content, **options)
    assert response.status_code == 422
    assert expected in response.json()["detail"]
    assert stored_rows(app) == [0, 0, 0]


def test_options_that_are_not_json(client):
    response = client.post("/api/experiments", files={"file": OILS}, data={"options": "{sheet"})
    assert response.status_code == 422
    assert response.json()["errors"][0]["field"] == "options"


def test_window(client):
    query = {"row_offset": 1, "row_limit": 5, "column_offset": 2, "column_limit": 2}
    window = client.get(f"/api/experiments/{create(client)['id']}/table", params=query).json()
    assert (window["columns"], window["samples"]) == (["Cu", "Zn"], ["oil2", "oil3"])
    assert window["rows"] == [[None, 31.5], [2.5, 29]]


def test_downloads(client):
    content = "Probe;Fe;Cu\r\n=1+1;1,5;2\r\nÖl 2;2,5;3\r\n".encode()
    made = create(client, content, 'Öl; "neu".csv')
    path = f"/api/experiments/{made['id']}"
    original = client.get(f"{path}/files/{made['files'][0]['id']}")
    assert original.content == content
    assert original.headers["content-disposition"].startswith('attachment; filename="_l_ ')

    table = client.get(f"{path}/table.csv").content
    read = pd.read_csv(io.BytesIO(table)).to_dict("list")
    assert read == {"Probe": ["'=1+1", "Öl 2"], "Fe": [1.5, 2.5], "Cu": [2, 3]}
    again = create(client, table)
    assert again["columns"] == made["columns"]


def test_changing_roles_makes_a_revision_and_leaves_an_analysis_alone(client):
    made = upload(client, sensor_csv())
    path = f"/api/experiments/{made['id']}"
    before = analyse(client, made)
    feature = made["columns"][-1]["name"]
    change = {"roles": {feature: "metadata"}}

    assert client.post(f"{path}/preview", json=change).json()["n_features"] == 5
    assert client.get(path).json()["n_features"] == 6
    changed = client.patch(path, json=change).json()
    assert (changed["n_features"], changed["revision_number"]) == (5, 2)
    assert fetch(client, before["id"]) == before
    assert client.get(path, params={"revision_id": made["revision_id"]}).json() == made
    assert create(client, client.get(f"{path}/table.csv?roles=true").content)["n_features"] == 5

    refused = client.patch(path, json={"name": "other", "roles": {"kind": "feature"}})
    assert refused.status_code == 422
    assert client.get(path).json() == changed


def test_join_lists_what_does_not_match_and_can_be_undone(client):
    made = create(client)
    path = f"/experiments/{made['id']}"
    preview = post(client, f"{path}/join/preview", LABELS).json()
    assert [row[1] for row in preview["head"]["rows"]] == ["Italy", "Spain", ""]

    joined = post(client, f"{path}/join", LABELS, "labels.csv").json()
    notes = {note["code"]: note["message"] for note in joined["notes"]}
    assert "oil3" in notes["unmatched_samples"]
    assert "oil9" in notes["unmatched_names"]
    assert (roles(joined)["country"], joined["revision_number"]) == ("metadata", 2)
    undone = client.delete(f"/api{path}/files/{joined['files'][1]['id']}").json()
    assert undone["columns"] == made["columns"]


def test_append_several_files(client):
    path = f"/api/experiments/{create(client)['id']}"
    second = b"Zn;Cu;Fe;Sample\n28;2,1;1,1;oil1\n"
    files = [("file", ("day2.csv", second)), ("file", ("day3.csv", OILS))]
    appended = client.post(f"{path}/append", files=files).json()
    assert (appended["n_rows"], appended["n_samples"]) == (7, 3)
    assert client.get(f"{path}/table").json()["rows"][3] == ["oil1", 1.1, 2.1, 28, "day2.csv"]

    refused = client.post(f"{path}/append", files={"file": ("x.csv", b"sample,Fe,Cu\na,1,2\n")})
    assert refused.status_code == 422
    assert "lacks 1 of the 3 features of the table: Zn" in refused.json()["detail"]


def test_private_until_shared_and_then_read_only(client_for):
    owner, other = client_for("owner"), client_for("other")
    made, own = create(owner), create(other)
    path = f"/api/experiments/{made['id']}"
    assert other.get(path).status_code == 404
    through_own = f"/api/experiments/{own['id']}"
    assert other.get(f"{through_own}/files/{made['files'][0]['id']}").status_code == 404
    assert other.get(f"{through_own}/table?revision_id={made['revision_id']}").status_code == 404

    owner.patch(path, json={"shared": True})
    seen = other.get(path).json()
    assert (seen["owner"], seen["can_edit"]) == ("owner", False)
    assert other.get("/api/experiments").json()["total"] == 2
    assert other.patch(path, json={"name": "mine"}).status_code == 403
    assert other.delete(path).status_code == 403


@sqlite_only
def test_examples(client):
    found = {}
    for example in client.get("/api/examples").json():
        made = client.post(f"/api/examples/{example['key']}").json()
        assert (made["suggested_label"], made["credit"]) == (
            example["suggested_label"],
            example["credit"],
        )
        found[example["key"]] = (
            made["n_rows"],
            made["n_samples"],
            made["n_features"],
            bool(made["axis"]),
        )
    assert found == {
        "sensor-array": (192, 32, 24, False),
        "raw-plates": (24, 24, 7, False),
        "photographs": (24, 24, 36, False),
        "wine": (178, 178, 13, False),
        "coffee": (60, 60, 1841, True),
        "fermentation": (21, 21, 1047, True),
    }


def test_changes_of_role_store_the_readings_once(app, client):
    content = sensor_csv(40, n_features=50)
    experiment = upload(client, content)
    for name in ("dye_a", "dye_b", "dye_c"):
        change = {"roles": {name: "metadata"}}
        client.patch(f"/api/experiments/{experiment['id']}", json=change).raise_for_status()
    with app.state.sessions() as session:
        sizes = select(func.length(Revision.content)).order_by(Revision.number)
        first, *later = session.scalars(sizes)
    assert len(later) == 3
    assert sum(later) < first / 3

    roles = dict.fromkeys(("dye_a", "dye_b", "dye_c"), "metadata")
    stored_whole = upload(client, content, options=json.dumps({"roles": roles}))
    changed, expected = (analyse(client, each) for each in (experiment, stored_whole))
    assert changed["result"]["cv"] == expected["result"]["cv"]
    assert release(client, changed["id"])["version"] == 1
