"""Release 0.1.0 read a workbook's 12.3% as 0.123 and a text's as 12.3. Each keeps its scale.

The database, as that release wrote it, holds an experiment of each sort with an LDA: "workbook"
has a workbook appended, and "text" has one joined.
"""

import pytest

from aliquot.db import connect
from aliquot.settings import Settings
from tests.support.api import predict
from tests.support.forked import QuickServer
from tests.support.percentages import ETHANOL, as_text, as_workbook, fuels
from tests.support.released import read_dump, restore

ROWS = read_dump("percentages_database.json.gz")["rows"]
IDS = {row["name"]: row["id"] for row in ROWS["experiments"]}
SCALES = pytest.mark.parametrize(("name", "scale"), [("workbook", 1), ("text", 100)])


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("percentages")
    url = f"sqlite:///{folder / 'released.db'}"
    engine = connect(Settings(database_url=url).database)
    restore(engine, "0003", ROWS)
    engine.dispose()
    with QuickServer(folder, database_url=url) as server, server.client() as client:
        yield client


def column(window, name):
    return [row[window["columns"].index(name)] for row in window["rows"]]


def aromatics(first, last, scale):
    return pytest.approx([row[2] * scale for row in fuels(first, last)[1:]])


@SCALES
@pytest.mark.parametrize("save", [as_text, as_workbook])
def test_new_samples_get_the_scale_of_the_model(upgraded, name, scale, save):
    [analysis] = [row["id"] for row in ROWS["analyses"] if row["experiment_id"] == IDS[name]]
    content = save(fuels(14, 18))
    address = f"/api/analyses/{analysis}/predictions/preview"
    head = upgraded.post(address, files={"file": ("new", content)}).json()["head"]
    assert column(head, "aromatics") == aromatics(14, 18, scale)
    rows = predict(upgraded, analysis, content)["result"]["rows"]
    assert [row["predicted"] for row in rows] == list("ABAB")


@SCALES
def test_reading_again_keeps_the_scale(upgraded, name, scale):
    address = f"/api/experiments/{IDS[name]}"
    n_rows = upgraded.get(address).json()["n_rows"]
    head = upgraded.post(f"{address}/preview", json={}).json()["head"]
    assert column(head, "aromatics") == aromatics(0, n_rows, scale)

    upgraded.patch(address, json={"roles": {"olefins": "metadata"}}).raise_for_status()
    upgraded.patch(address, json={"options": {"below_limit": "zero"}}).raise_for_status()
    further = [as_text(fuels(n_rows, 17)), as_workbook(fuels(17, 20))]
    upgraded.post(f"{address}/append", files=[("file", ("more", each)) for each in further])
    if name == "workbook":
        upgraded.post(f"{address}/join", files={"file": ("ethanol", as_workbook(ETHANOL))})
    window = upgraded.get(f"{address}/table").json()
    assert column(window, "aromatics") == aromatics(0, 20, scale)
    assert column(window, "ethanol")[:2] == ["0.01", "0.02"]

    upgraded.patch(address, json={"options": {"percent": "shown"}}).raise_for_status()
    assert column(upgraded.get(f"{address}/table").json(), "aromatics") == aromatics(0, 20, 100)
