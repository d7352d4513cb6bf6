"""Released models: their versions, their files, and what others see of them."""

from concurrent.futures import ThreadPoolExecutor

from aliquot.chemometrics.model.stored import digest_names
from tests.support.api import analyse, predict, predict_with, release, sensor_csv, upload

NEW = sensor_csv(seed=0, n_samples=15).replace(b"S0", b"N0")


def test_a_model_outlives_its_experiment_and_its_file_predicts_the_same(client):
    experiment = upload(client)
    analysis = analyse(client, experiment)
    model = release(client, analysis["id"], name="<b>Dyes</b>")
    expected = predict(client, analysis["id"], NEW)["result"]
    assert (model["version"], model["holds_training_rows"]) == (1, False)
    assert model["card"]["summary"] == analysis["result"]["summary"]

    client.delete(f"/api/experiments/{experiment['id']}").raise_for_status()
    run = predict_with(client, model["id"], NEW, "monday.csv")
    expected["advice"] = run["result"]["advice"]
    assert (run["result"], run["filenames"]) == (expected, ["monday.csv"])
    assert client.get(f"/api/predictions/{run['id']}").json() == run

    file = client.get(f"/api/models/{model['id']}/file").content
    client.delete(f"/api/models/{model['id']}").raise_for_status()
    assert client.get(f"/api/predictions/{run['id']}").status_code == 404
    again = client.post("/api/models", files={"file": file}).json()
    assert (again["name"], again["version"], again["card"]) == ("<b>Dyes</b>", 2, model["card"])
    assert predict_with(client, again["id"], NEW)["result"] == expected

    refused = client.post("/api/models", files={"file": file[:-9]})
    assert refused.status_code == 422 and "damaged" in refused.text


def test_the_admin_pages_list_models(client):
    model = release(client, analyse(client, upload(client))["id"], name="<b>Dyes</b>")
    for view in ("list", "list?search=dyes", f"details/{model['id']}"):
        assert "&lt;b&gt;Dyes" in client.get(f"/admin/released-model/{view}").text
    assert client.get("/admin/comparison/list").is_success


def test_the_first_account_inherits_the_models(client, client_for):
    analysis_id = analyse(client, upload(client))["id"]
    release(client, analysis_id, name="Dyes")
    assert release(client_for("first", admin=True), analysis_id, name="Dyes")["version"] == 2


def test_releases_at_one_time_get_a_version_each(client):
    analysis_id = analyse(client, upload(client))["id"]
    with ThreadPoolExecutor(2) as threads:
        models = list(threads.map(lambda _: release(client, analysis_id, name="Dyes"), range(4)))
    assert sorted(each["version"] for each in models) == [1, 2, 3, 4]
    (latest,) = client.get("/api/models?latest=true").json()["items"]
    assert latest["version"] == 4


def test_a_guest_predicts_and_sees_nothing_of_the_training_samples(client_for):
    owner, guest, other = map(client_for, ("owner", "guest", "other"))
    analysis_id = analyse(owner, upload(owner), {"method": "knn", "label_column": "kind"})["id"]
    model = release(owner, analysis_id)
    address = f"/api/models/{model['id']}"
    assert model["holds_training_rows"] and guest.get(address).status_code == 404
    assert owner.patch(address, json={"shared_with": ["nobody"]}).status_code == 422
    owner.patch(address, json={"shared_with": ["guest"]}).raise_for_status()

    guessing_names = sensor_csv(seed=1)
    theirs, own = (predict_with(each, model["id"], guessing_names) for each in (guest, owner))
    assert own["result"]["external_test"]["training_names"]
    assert theirs["result"]["external_test"]["training_names"] == []
    copies = (predict_with(each, model["id"], sensor_csv())["result"] for each in (guest, owner))
    assert [each["n_training_rows"] for each in copies] == [0, 36]
    assert digest_names(["S000"]).tobytes() not in owner.get(f"{address}/file").content
    seen = guest.get(address).text
    assert "S00" not in seen and analysis_id not in seen
    assert [each.get(f"{address}/predictions").json()["total"] for each in (guest, owner)] == [2, 4]
    assert guest.get(f"/api/predictions/{own['id']}").status_code == 404
    forbidden = [
        guest.get(f"{address}/file"),
        guest.patch(address, json={"shared": True}),
        guest.delete(address),
        guest.delete(f"/api/predictions/{theirs['id']}"),
    ]
    assert {each.status_code for each in forbidden} == {403}

    ids = [model["id"], theirs["id"], own["id"]]

    def visible(client):
        return set(client.post("/api/visible", json={"ids": ids}).json()["ids"])

    assert [visible(each) for each in (owner, guest, other)] == [set(ids), set(ids[:2]), set()]
    owner.patch(address, json={"shared_with": []})
    assert visible(guest) == set()
    owner.patch(address, json={"shared": True})
    assert visible(other) == {model["id"]}
