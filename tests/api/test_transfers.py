"""Transfers over HTTP: the owner's alone, and possible after the experiment is gone."""

import csv

from tests.support.api import analyse, predict_with, release, sensor_csv, upload


def test_a_transfer_outlives_the_experiment_and_shows_a_guest_no_sample(client_for):
    owner, guest = map(client_for, ("owner", "guest"))
    experiment = upload(owner)
    model = release(owner, analyse(owner, experiment)["id"], name="Dyes")
    owner.delete(f"/api/experiments/{experiment['id']}").raise_for_status()
    owner.patch(f"/api/models/{model['id']}", json={"shared": True}).raise_for_status()
    address, files = f"/api/models/{model['id']}/transfers", {"file": ("b.csv", sensor_csv())}

    suggested = [each["sample"] for each in owner.get(f"{address}/standards?count=4").json()]
    lines = owner.get(f"{address}/standards.csv?count=4").text.splitlines()
    assert [line[0] for line in csv.reader(lines[1:])] == suggested and len(set(suggested)) == 4
    refused = [guest.get(f"{address}/standards{ending}") for ending in ("", ".csv")]
    refused += [guest.post(address + ending, files=files) for ending in ("", "/preview")]
    assert {each.status_code for each in refused} == {403}

    response = owner.post(address, files=files)
    assert response.status_code == 201, response.text
    moved = response.json()
    assert (moved["name"], moved["card"]["transfer"]["is_paired"]) == ("Dyes, transferred", True)
    assert owner.post(address, files=files).json()["name"] == "Dyes, transferred 2"
    owner.patch(f"/api/models/{moved['id']}", json={"shared": True}).raise_for_status()
    assert suggested[0] not in guest.get(f"/api/models/{moved['id']}").text
    assert predict_with(guest, moved["id"], sensor_csv())["status"] == "completed"

    file = owner.get(f"/api/models/{model['id']}/file").content
    imported = f"/api/models/{owner.post('/api/models', files={'file': file}).json()['id']}"
    assert owner.get(f"{imported}/transfers/standards").status_code == 422
    for original in {}, {"original": files["file"]}:
        preview = owner.post(f"{imported}/transfers/preview", files=files | original).json()
        assert preview["transfer"]["summary"]["is_paired"] == bool(original)
