"""Real instruments' files, uploaded, against the figures in the README that comes with them."""

import re

import numpy as np
import pytest

from aliquot.tables.formats.registry import FORMATS
from aliquot.tables.formats.source import Source
from aliquot.tables.options import FileOptions
from tests.support.api import analyse, upload
from tests.tables.instrument_files import metrohm, spc

UNITS = {"cm-1": "cm⁻¹", "Raman shift, cm-1": "cm⁻¹", "nm": "nm"}


@pytest.fixture
def folder(reference_data):
    if not (reference_data / "instruments").is_dir():
        pytest.skip("The reference data hold no instruments' files")
    return reference_data / "instruments"


def described(folder):
    """Each file, with its spectra, points, first and last x, units, and first and mean y."""
    for section in (folder / "README.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        subfolder = re.search(r"`([\w-]+)/`", section)[1]
        for name, rest in re.findall(r"^\| `([^`]+)` \|(.*)", section, re.MULTILINE):
            yield folder / subfolder / name, [cell.strip() for cell in rest.split("|")[2:10]]


def stored(client, experiment):
    """The features, from the table as it is downloaded."""
    text = client.get(f"/api/experiments/{experiment['id']}/table.csv").text
    rows = [line.split(",")[-experiment["n_features"] :] for line in text.splitlines()[1:]]
    return np.array([[float(cell or "nan") for cell in row] for row in rows])


def test_every_file_reads_as_described(client, folder):
    listed = [each for each in described(folder) if each[0].name != "simdata.mat"]
    assert len(listed) == 43
    for path, (n_spectra, n_points, first, last, unit, kind, first_y, mean_y) in listed:
        experiment = upload(client, path.read_bytes(), path.name)
        axis, values = experiment["axis"], stored(client, experiment)
        if path.suffix != ".MAT" and "not stated" not in unit:
            assert axis["unit"] == UNITS[unit], path
            assert (axis["name"] == "Raman shift") == ("Raman" in unit), path
        if path.name == "filters.csv":  # Its scans share no range; see the test below.
            continue
        assert values.shape == (int(n_spectra), int(n_points.split(",")[0])), path
        found = [axis["first"], axis["last"], values[0, 0]]
        assert found == pytest.approx([float(first), float(last), float(first_y)], 1e-5), path
        if "," not in n_points:  # Or else some were interpolated.
            assert values.mean() == pytest.approx(float(mean_y), 1e-5), path
        if not kind.startswith("not "):
            assert axis["quantity"] == kind.removesuffix(", 0 to 1"), path


@pytest.mark.parametrize("name", ["compound.jdx", "filters.csv"])
def test_blocks_with_different_axes_before_they_are_aligned(folder, name):
    path, (_, n_points, *_, first_y, mean_y) = next(
        e for e in described(folder) if e[0].name == name
    )
    source = Source(name, path.read_bytes())
    blocks = next(f for f in FORMATS if f.recognises(source.content)).read(source, FileOptions())
    assert ", ".join(str(block.values.size) for block in blocks) == n_points
    values = np.hstack([block.values for block in blocks])
    assert [values[0, 0], values.mean()] == pytest.approx([float(first_y), float(mean_y)], 1e-5)


def test_corn_comes_with_its_reference_values(client, folder):
    experiment = upload(client, (folder / "mat/corn.mat").read_bytes(), "corn.mat")
    assert (experiment["axis"]["first"], experiment["axis"]["last"]) == (1100, 2498)
    assert stored(client, experiment).mean() == pytest.approx(0.389007, 1e-5)
    window = client.get(f"/api/experiments/{experiment['id']}/table").json()
    assert float(window["rows"][0][window["columns"].index("Moisture")]) == 10.448


def test_cut_files_and_matlab_objects_are_refused_by_name(client, folder):
    for path, _ in described(folder):
        content = path.read_bytes()
        if path.name.startswith("MoS2"):  # Two bare columns say nothing of their length.
            continue
        cut = content if path.name == "simdata.mat" else content[: len(content) // 2]
        response = client.post("/api/experiments", files={"file": (path.name, cut)})
        assert response.status_code == 422, path
        assert path.name in response.json()["detail"]
    assert not client.get("/api/experiments").json()["items"]


def test_a_cut_file_among_others_is_named_and_nothing_is_stored(client):
    sent = [("file", ("whole.spc", spc())), ("file", ("cut.spc", spc()[:-4]))]
    detail = client.post("/api/experiments", files=sent).json()["detail"]
    assert "cut.spc: The file is damaged or cut off" in detail
    assert "cut.spc: " in client.post("/api/experiments", files=sent[1:]).json()["detail"]
    assert not client.get("/api/experiments").json()["items"]


def test_new_samples_must_have_the_trace_that_was_read_by_default(client):
    orders = [["Anions"], ["Cations", "Anions"], ["UV", "Cations", "Anions"]]
    sent = [("file", (f"oil{n}.txt", metrohm(order))) for n, order in enumerate(orders)]
    experiment = client.post("/api/experiments", files=sent).json()
    address = f"/api/analyses/{analyse(client, experiment, {'method': 'pca'})['id']}/predictions"
    assert client.post(address, files=sent[1:]).status_code == 202
    refused = client.post(address, files={"file": ("new.txt", metrohm(["Cations"]))})
    assert 'no trace "Anions"' in refused.json()["detail"]


def test_the_plot_names_the_kind_of_value_and_knows_what_was_cut_out(client):
    address = f"/api/experiments/{upload(client, spc(), 'a.spc')['id']}/explore/curves"
    assert client.post(address, json={}).json()["value_title"] == "Absorbance"
    recipe = [{"step": "cut_out", "ranges": "410-420"}]
    assert client.post(address, json={"preprocessing": recipe}).json()["gaps"] == [5]
