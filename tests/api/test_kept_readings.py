"""How an experiment was read holds for its later revisions and for new samples."""

from aliquot.errors import InputError
from aliquot.tables.formats import delimited, registry
from aliquot.tables.infer import roles
from aliquot.tables.layouts import layout, sheet
from aliquot.tables.layouts.orientation import Verdict
from tests.support.api import analyse, predict, upload
from tests.support.servers import sqlite_only
from tests.tables import instrument_files
from tests.tables.support import as_bytes, noise

pytestmark = sqlite_only
VALUES = noise(12, 6)
LONG = [["Sample", "Kind", "Spot", "R", "G"]] + [
    [f"s{n}", "xy"[n % 2], f"M{d}", *row[2 * d : 2 * d + 2]]
    for n, row in enumerate(VALUES)
    for d in range(3)
]


def test_new_samples_match_after_a_pivot_a_renaming_and_a_description(client):
    pivot = {"rows": ["Sample"], "feature": "Spot", "values": ["R", "G"]}
    address = f"/api/experiments/{upload(client, as_bytes(LONG))['id']}"
    options = {"pivot": pivot, "rename": {"Kind": "Wine", "M0 R": "first"}}
    client.patch(address, json={"options": options}).raise_for_status()
    names = b"code,name\nM1 R,thymol\nM2 G,cresol\n"
    experiment = client.post(f"{address}/join", files={"file": ("dyes.csv", names)}).json()
    features = [each["name"] for each in experiment["columns"] if each["role"] == "feature"]
    assert features == ["first", "M0 G", "thymol", "M1 G", "M2 R", "cresol"]
    analysis = analyse(client, experiment, {"method": "lda", "label_column": "Wine"})
    wide = client.get(f"{address}/table.csv").content
    as_long, as_wide = (predict(client, analysis["id"], c) for c in (as_bytes(LONG), wide))
    assert as_long["status"] == "completed"
    assert as_long["result"] == as_wide["result"]


def test_a_stored_layout_outlasts_another_guess(client, monkeypatch):
    rows = [["Sample", "Größe", "Fe", "Cu"], *([f"s{n}", *r[:3]] for n, r in enumerate(VALUES))]
    address = f"/api/experiments/{upload(client, as_bytes(rows))['id']}"
    decode = delimited.decode
    monkeypatch.setattr(delimited, "decode", lambda data, name: decode(data, name or "cp1251"))
    monkeypatch.setattr(sheet, "judge_orientation", lambda *_: Verdict(True, "of a new rule"))
    for change in {"roles": {"Fe": "metadata"}}, {"options": {"roles": {"Cu": "metadata"}}}:
        changed = client.patch(address, json=change).json()
        assert [column["name"] for column in changed["columns"]] == rows[0]
    turned = client.post(f"{address}/preview", json={"orientation": "columns"}).json()
    assert (turned["n_rows"], turned["layout"]["encoding"]) == (3, "utf-8")


def test_an_export_whose_stored_layout_is_refused_is_read_as_its_instrument_wrote_it(
    client, monkeypatch
):
    def refuse(*_):
        raise InputError("The spectra share no range.", "file")

    with monkeypatch.context() as earlier:
        earlier.setattr(registry, "FORMATS", [delimited.FORMAT])
        address = f"/api/experiments/{upload(client, instrument_files.cary())['id']}"
    monkeypatch.setattr(sheet, "transpose", refuse)
    changed = client.patch(address, json={"roles": {"sample": "metadata"}}).json()
    assert (changed["n_rows"], changed["notes"][0]["code"]) == (3, "read_afresh")


def with_spreads(first=0):
    rows = [["Position", "Sample", "Cd", "Hg", "Pb"]]
    for n, values in enumerate(VALUES, first):
        rows += [[n + 7, f"soil {n}", *values[:3]], ["", "RSD", *values[3:]]]
    return as_bytes(rows)


def codes(experiment):
    return {each["code"] for each in experiment["notes"]} & {"as_stored", "read_afresh"}


def test_stored_rows_outlast_a_guess_that_leaves_them_out(client, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(layout, "_summaries", lambda *_: [])
        address = f"/api/experiments/{upload(client, with_spreads())['id']}"
    for change in {"roles": {"Cd": "metadata"}}, {"options": {"below_limit": "zero"}}:
        changed = client.patch(address, json=change).json()
        assert (changed["n_rows"], codes(changed)) == (24, {"as_stored"})
    more = client.post(f"{address}/append", files={"file": ("b.csv", with_spreads(12))}).json()
    assert [file["n_rows"] for file in more["files"]] == [24, 12]


def test_a_stored_column_stays_among_the_metadata(client, monkeypatch):
    rows = as_bytes([["Sample", "Fe", "Cu"], *([f"s{n}", *r[:2]] for n, r in enumerate(VALUES))])
    with monkeypatch.context() as earlier:
        earlier.setattr(roles, "_shadows", lambda *_: [(2, "of an old rule")])
        address = f"/api/experiments/{upload(client, rows)['id']}"
    for change, n in ({"below_limit": "zero"}, 1), ({}, 1), ({"roles": {"Cu": "feature"}}, 2):
        assert client.patch(address, json={"options": change}).json()["n_features"] == n


def test_rows_that_cannot_be_kept_are_told(client, monkeypatch):
    address = f"/api/experiments/{upload(client, with_spreads())['id']}"
    asked = client.patch(address, json={"options": {"keep_summary_rows": True}}).json()
    assert (asked["n_rows"], codes(asked)) == (24, set())
    monkeypatch.setattr(layout, "_are_remarks", lambda grid, _, rows: rows == 3)
    changed = client.patch(address, json={"roles": {"Cd": "metadata"}}).json()
    assert "23 rows in place of 24" in changed["notes"][0]["message"]


def test_new_samples_are_read_from_the_trace_of_the_training_files(client):
    content = instrument_files.metrohm()
    files = [("file", (f"{n}.txt", content.replace(b";0.", b";%d." % n))) for n in range(6)]
    sent = {"options": '{"trace": "Cations"}'}
    experiment = client.post("/api/experiments", files=files, data=sent).json()
    analysis = analyse(client, experiment, {"method": "pca"})
    found = predict(client, analysis["id"], content)
    assert '"Cations" is read' in str(found)


def test_a_property_of_the_samples_is_a_feature_again_without_them(client):
    rows = [["Sample", "Fat", "Fe", "Cu", "Zn"]]
    rows += [[f"s{n // 3}", VALUES[n // 3, 5], *r[:3]] for n, r in enumerate(VALUES)]
    address = f"/api/experiments/{upload(client, as_bytes(rows))['id']}"
    for options, n in ({"below_limit": "zero"}, 3), ({"sample_column": False}, 4), ({}, 3):
        assert client.patch(address, json={"options": options}).json()["n_features"] == n
