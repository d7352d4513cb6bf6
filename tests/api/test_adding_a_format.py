"""A format is one file and one registry line. Everything above the tests is that file."""

import struct
import subprocess
import sys

import numpy as np
import pytest

from aliquot.tables.formats.measured import TITLE, Measured
from aliquot.tables.formats.registry import FORMATS
from aliquot.tables.formats.source import Format
from aliquot.tables.table import Axis
from tests.support.api import analyse, predict, upload
from tests.support.servers import sqlite_only

HEADER = struct.Struct("<4s?HHff")
QUANTITIES = ["absorbance", "% transmittance"]


def read(source, options):
    _, kind, n_spectra, n_points, first, step = HEADER.unpack_from(source.content)
    record = np.dtype([("title", "S16"), ("values", "<f8", n_points)])
    spectra = np.frombuffer(source.content, record, n_spectra, HEADER.size)
    axis = Axis(first + step * np.arange(n_points), "Wavenumber", "cm⁻¹", QUANTITIES[kind])
    return Measured(spectra["values"], axis, {TITLE: [t.decode() for t in spectra["title"]]})


FORMAT = Format("toy", "Toy spectrometer", lambda content: content.startswith(b"TOY1"), read)


@pytest.fixture(autouse=True)
def registered():
    FORMATS.insert(0, FORMAT)
    yield
    FORMATS.remove(FORMAT)


OILS = ["olive", "rape", "flax", "hemp", "palm", "corn", "soy", "rice", "nut", "sesame"]
# Simulated. Too few points, and too rough, for any guess to take them for a spectrum.
VALUES = np.random.default_rng(0).normal(size=(10, 5)) + 8 * (np.arange(10) % 2)[:, None]
LABELS = "name,kind\n" + "".join(f"{oil},{'AB'[n % 2]}\n" for n, oil in enumerate(OILS))


def toy_file(rows, kind=0):
    records = (struct.pack("<16s5d", OILS[row].encode(), *VALUES[row]) for row in rows)
    return HEADER.pack(b"TOY1", kind, len(rows), 5, 4000, -0.5) + b"".join(records)


def send(client, address, *files):
    return client.post(address, files=[("file", each) for each in files])


@sqlite_only
def test_from_the_upload_to_the_report_and_the_script(client, tmp_path):
    assert {"name": "toy", "title": "Toy spectrometer"} in client.get("/api/formats").json()
    preview = send(client, "/api/experiments/preview", ("a.csv", toy_file(range(8)))).json()
    assert (preview["layout"]["format"], preview["layout"]["measured"]) == ("toy", True)

    address = f"/api/experiments/{upload(client, toy_file(range(8)), 'oils.0')['id']}"
    send(client, f"{address}/append", ("nut.toy", toy_file([8])), ("sesame.toy", toy_file([9])))
    send(client, f"{address}/join", ("labels.csv", LABELS))
    experiment = client.patch(address, json={"roles": {"3998": "metadata"}}).json()
    assert experiment["axis"] == {
        "name": "Wavenumber",
        "unit": "cm⁻¹",
        "first": 4000,
        "last": 3998.5,
        "quantity": "absorbance",
    }
    window = client.get(f"{address}/table").json()
    assert window["samples"] == OILS
    first = window["columns"].index("4000")
    assert [row[first : first + 4] for row in window["rows"]] == VALUES[:, :4].tolist()

    analysis = analyse(client, experiment)
    assert analysis["result"]["cv"]["pooled"]["accuracy"] == 1
    exports = f"/api/analyses/{analysis['id']}"
    assert "10 of 10" in client.get(f"{exports}/report.html").text
    for name in ("script.py", "table.csv"):
        (tmp_path / name).write_bytes(client.get(f"{exports}/{name}").content)
    command = [sys.executable, "script.py", "table.csv"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Cross-validation: 100.0% of 10 samples" in printed.stdout

    prediction = predict(client, analysis["id"], toy_file([0, 1]), "new.toy")
    assert [row["predicted"] for row in prediction["result"]["rows"]] == ["A", "B"]
    for converting in (f"{address}/append", f"{exports}/predictions"):
        response = send(client, f"{converting}/preview", ("t.toy", toy_file([0], kind=1)))
        assert "Converted from % transmittance to absorbance" in response.text


def test_refusals_name_the_format(client):
    cut = send(client, "/api/experiments", ("a.toy", toy_file([0, 1])[:-9])).json()
    assert "damaged or cut off. It begins as Toy spectrometer" in cut["detail"]
    unknown = send(client, "/api/experiments", ("a.bin", bytes(range(256)) * 9 + b"\x81")).json()
    assert "Toy spectrometer" in unknown["detail"]
    assert not client.get("/api/experiments").json()["items"]


def test_kinds_of_value_are_not_mixed_below_a_table_that_states_none(client):
    table = upload(client, b"sample,4000,3999.5,3999,3998.5,3998\noat,.1,.3,.2,.6,.4\n")
    address = f"/api/experiments/{table['id']}/append"
    absorbance, transmittance = ("a.toy", toy_file([0])), ("t.toy", toy_file([1], kind=1))
    notes = send(client, address, absorbance, transmittance).json()["notes"]
    assert "t.toy: Converted from % transmittance to absorbance" in str(notes)
