"""From photographs, and from tables of colours, to verdicts."""

import io
import json

import numpy as np
from PIL import Image

from aliquot.experiments import example_photos
from tests.support.api import analyse
from tests.support.pictures import saved
from tests.tables.support import as_bytes


def predict(client, analysis, files):
    sent = client.post(f"/api/analyses/{analysis['id']}/predictions", files=files)
    assert sent.status_code == 202, sent.text
    done = client.get(f"/api/predictions/{sent.json()['id']}", params={"wait": 60}).json()
    return [each["predicted"] for each in done["result"]["samples"]]


def test_new_photographs_are_read_as_the_models_were(client):
    """All are upside down. The unknown is the first plate again, at another size."""
    turned = {
        each.filename: Image.open(io.BytesIO(each.content)).rotate(180)
        for each in example_photos.files()
    }
    files = [("file", (name, saved(image))) for name, image in turned.items()]
    plate = example_photos.OPTIONS.plate.model_dump(exclude_defaults=True)
    del plate["maps"][2]
    photo = {"a1": "bottom right", "white": [-0.8, 3], "colour": ["lab", "delta_e"]}
    sent = {"files": files[:4], "data": {"options": json.dumps({"plate": plate, "photo": photo})}}
    preview = client.post("/api/experiments/preview", **sent).json()
    assert [each["corners"][0] > [500, 0] for each in preview["photos"]] == [True] * 4
    assert not any(each["doubt"] for each in preview["photos"])
    made = client.post("/api/experiments", **sent).json()
    assert (made["n_plates"], made["n_samples"], made["n_features"]) == (2, 16, 48)
    stored = client.get(f"/api/experiments/{made['id']}/plates").json()["photos"]
    assert stored == preview["photos"]

    analysis = analyse(client, made, {"method": "lda", "label_column": "amine"})
    report = client.get(f"/api/analyses/{analysis['id']}/report.html").text
    for words in ("read from photographs", "white-balanced", "distance between I and I0 in CIELAB"):
        assert words in report
    unknowns = [
        ("file", (name, saved(image.resize((600, 433))))) for name, image in [*turned.items()][:2]
    ]
    new = client.post(f"/api/analyses/{analysis['id']}/predictions/preview", files=unknowns).json()
    old, again = (
        [[cell for cell in row if isinstance(cell, float)] for row in each["head"]["rows"][:8]]
        for each in (preview, new)
    )
    assert np.shape(again) == (8, 30)
    np.testing.assert_allclose(again, old, atol=1.5)
    amines = plate["maps"][0]["map"]["variables"]["amine"]
    assert predict(client, analysis, unknowns) == [amines[f"{row}1"] for row in "ABCDEFGH"]


def test_new_tables_of_colours_get_the_models_colour_features(client):
    levels = np.random.default_rng(0).normal(0, 3, (20, 3)) + [[200, 60, 60], [60, 60, 200]] * 10
    rows = [[f"S{n}", ["acid", "base"][n % 2], *each] for n, each in enumerate(levels.round())]
    options = {"photo": {"colour": ["lab"]}, "roles": {"dye_L*": "metadata"}}
    made = client.post(
        "/api/experiments",
        files={"file": ("t.csv", as_bytes([["name", "kind", "dye_R", "dye_G", "dye_B"], *rows]))},
        data={"options": json.dumps(options)},
    ).json()
    assert [c["name"] for c in made["columns"] if c["role"] == "feature"] == ["dye_a*", "dye_b*"]
    analysis = analyse(client, made, {"method": "lda", "label_column": "kind"})
    assert "expressed as CIELAB" in client.get(f"/api/analyses/{analysis['id']}/report.html").text
    new = as_bytes([["name", "dye_B", "dye_G", "dye_R"], ["x", 200, 60, 60], ["y", 60, 60, 200]])
    assert predict(client, analysis, {"file": ("new.csv", new)}) == ["base", "acid"]
