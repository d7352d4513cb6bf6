"""Figures and palettes through the API."""

from xml.etree import ElementTree

from tests.support.api import analyse, predict, sensor_csv, upload


def test_figures_follow_their_options_and_start_what_they_need(client):
    experiment = upload(client)
    analysis, other = analyse(client, experiment), analyse(client, experiment)
    prediction = predict(client, analysis["id"], sensor_csv(n_samples=6, seed=1))["id"]

    def get(name, of=analysis, **options):
        return client.get(f"/api/analyses/{of['id']}/figures/{name}", params=options)

    def figure(name, **options):
        return get(name, **options).raise_for_status().json()["result"]

    def counted(**options):
        return sum(map(sum, figure("confusion", **options)["marks"][0]["counts"]))

    assert (counted(), counted(unit="row")) == (12, 36)
    assert counted(source="external", prediction=prediction) == 6
    assert figure("scores", out_of_fold=True)["title"] == "Out-of-fold scores"
    assert figure("contributions", row=4)["title"] == "Contributions of S001"
    assert [mark["name"] for mark in figure("loadings", axes=["LD2"])["marks"]] == ["LD2"]

    palette = client.get(
        f"/api/experiments/{experiment['id']}/explore/palette", params={"label_column": "kind"}
    ).json()
    drawn = {mark["name"]: mark["style"] for mark in figure("scores", ellipses=False)["marks"]}
    assert drawn == dict(zip(palette["classes"], palette["styles"], strict=True))

    assert get("new-scores", of=other, prediction=prediction).status_code == 404
    for refused, words in [
        (get("score"), "There are confusion, predicted"),
        (get("residuals"), "nothing to show"),
        (get("confusion", source="holdout"), "only cross_validation, training"),
    ]:
        assert (refused.status_code, words in refused.json()["detail"]) == (422, True)


def test_a_posted_description_is_checked_and_its_text_stays_text(client):
    points = {"kind": "points", "style": {"color": "#0072b2"}, "x": [1, 2], "y": [1, 2]}
    name = "</text><b>&$\\x$"
    axes = {"x": {"title": name}, "y": {"title": "a\x01b"}}

    def post(**changes):
        figure = {"title": "T", "caption": "", "marks": [points], **axes} | changes
        return client.post("/api/figures", json={"figure": figure, "format": "svg"})

    assert {name, "ab"} <= set(ElementTree.fromstring(post().content).itertext())
    for refused, words in [
        (post(marks=[points | {"x": [1]}]), "mark 1 differ in length"),
        (post(marks=[points | {"style": {"color": "url(x)"}}]), "not a colour"),
        (post(marks=[points | {"labels": ["a"] * 50_001}]), "limit is 50,000"),
        (post(x={"title": "x", "range": [1]}), "two ends"),
    ]:
        assert (refused.status_code, words in refused.json()["detail"]) == (422, True)
