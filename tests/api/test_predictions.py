import io
import json

import numpy as np
import pandas as pd
import pytest
from sqlalchemy import delete, func, select

from aliquot.analyses.models import Analysis, SavedModel
from aliquot.jobs.models import Job
from tests.support.api import ENDLESS, LDA, analyse, predict, sensor_csv, submit, upload

ALL = pd.read_csv(io.BytesIO(sensor_csv(n_samples=36)))
TRAINING, NEW = ALL[:90], ALL[90:].reset_index(drop=True)
BLIND = NEW.drop(columns="kind")


def csv(frame, **options):
    return frame.to_csv(**{"index": False, **options}).encode()


@pytest.fixture
def model(client):
    return analyse(client, upload(client, csv(TRAINING)))["id"]


def post(client, model, content, path="", **form):
    address = f"/api/analyses/{model}/predictions{path}"
    return client.post(address, files={"file": ("new.csv", content)}, data=form)


def scores(prediction):
    return np.array(
        [(row["extrapolated"] or row)["scores"] for row in prediction["result"]["rows"]]
    )


def test_predictions_are_stored_listed_downloaded_and_deleted(app, client, model):
    new = NEW.copy()
    new.loc[:2, "sample_name"] = "=1+1 thé"
    new.loc[:2, "dye_a"] += 40
    prediction = predict(client, model, csv(new), name="Monday")
    result, address = prediction["result"], f"/api/predictions/{prediction['id']}"

    assert (len(result["rows"]), len(result["samples"])) == (18, 6)
    assert (result["samples"][0]["sample"], result["samples"][0]["in_domain"]) == (
        "=1+1 thé",
        False,
    )
    assert result["external_test"]["per_sample"]["n"] == 6
    [listed] = client.get(f"/api/analyses/{model}/predictions").json()["items"]
    assert (listed["name"], listed["summary"]) == ("Monday", result["summary"])

    by_sample = pd.read_csv(io.BytesIO(client.get(f"{address}/results.csv").content))
    assert by_sample.loc[0, ["sample", "verdict"]].tolist() == [
        "'=1+1 thé",
        "unlike the training samples",
    ]
    by_row = pd.read_csv(io.BytesIO(client.get(f"{address}/results.csv?level=rows").content))
    assert by_row.filter(like="probability")[3:].to_numpy() == pytest.approx(scores(prediction)[3:])
    assert by_row.filter(regex="probability|predicted")[:3].isna().all(axis=None)
    assert by_sample.loc[0, "extrapolated"] == result["samples"][0]["extrapolated"]["predicted"]
    assert by_sample.loc[1, "votes"] == "2 for B; 1 for A"

    assert client.delete(address).status_code == 204
    assert client.get(address).status_code == 404
    with app.state.sessions() as session:
        assert session.scalar(select(func.count(Job.id)).filter_by(kind="prediction")) == 0


def test_the_layout_of_the_file_does_not_matter(client, model):
    expected = scores(predict(client, model, csv(BLIND)))
    suffixed = BLIND.assign(sample_name=BLIND["sample_name"] + ["_a", "_b", "_c"] * 6)
    layouts = [
        csv(BLIND.iloc[:, ::-1].assign(humidity=range(18))),
        csv(BLIND, sep=";", decimal=","),
        csv(BLIND.set_index("sample_name").T, index=True),
        csv(suffixed),
    ]
    for content in layouts:
        prediction = predict(client, model, content)
        assert scores(prediction) == pytest.approx(expected)
        assert [each["sample"] for each in prediction["result"]["samples"]] == [
            f"S0{number}" for number in range(30, 36)
        ]
    single = predict(client, model, csv(BLIND[:1].drop(columns="sample_name")))
    assert scores(single) == pytest.approx(expected[:1])


def post_files(client, model, files, path="", **form):
    address = f"/api/analyses/{model}/predictions{path}"
    return client.post(address, files=[("file", each) for each in files], data=form)


def test_several_files_of_any_layout_become_one_prediction(client, model):
    expected, nameless = (
        scores(predict(client, model, csv(BLIND))),
        BLIND.drop(columns="sample_name"),
    )
    files = [
        ("a.csv", csv(NEW[:4].rename(columns={"kind": "Kind"}), sep=";", decimal=",")),
        ("b.csv", csv(NEW[4:9].iloc[:, ::-1])),
        ("c.csv", csv(BLIND[9:12].set_index("sample_name").T, index=True)),
        ("d.csv", csv(nameless[12:13])),
        ("d.csv", csv(nameless[13:14])),
        ("e.csv", csv(nameless[14:16])),
    ]
    preview = post_files(client, model, files, "/preview").json()
    submitted = post_files(client, model, files).json()
    prediction = client.get(f"/api/predictions/{submitted['id']}?wait=60").json()
    samples = prediction["result"]["samples"]

    assert (preview["n_rows"], prediction["name"]) == (16, "a.csv and 5 more")
    assert scores(prediction) == pytest.approx(expected[:16])
    assert [each["sample"] for each in samples] == [
        *("S030", "S031", "S032", "S033", "d.csv", "d.csv (2)", "e.csv, row 1", "e.csv, row 2")
    ]
    assert (samples[1]["file"], samples[3]["untested"]) == ("a.csv, b.csv", "no_label")
    assert prediction["result"]["external_test"]["pooled"]["n"] == 9
    assert any("one sample: S031" in note["message"] for note in prediction["notes"])


def test_each_file_can_be_made_one_sample(client, model):
    nameless = BLIND.drop(columns="sample_name")
    files = [("north.csv", csv(nameless[:3])), ("south.csv", csv(nameless[3:6]))]
    options = json.dumps({"sample_column": "Source file"})
    preview = post_files(client, model, files, "/preview", options=options).json()
    assert (preview["n_rows"], preview["n_samples"]) == (6, 2)


def test_one_bad_file_among_several_is_named(client, model):
    good = ("good.csv", csv(BLIND))
    stray = csv(BLIND.astype(object).assign(dye_c=["oops", *BLIND["dye_c"][1:]]))
    for content in b"", csv(BLIND.drop(columns="dye_b")), stray:
        refusal = post_files(client, model, [good, ("bad.csv", content)])
        assert refusal.status_code == 422
        assert "bad.csv" in refusal.json()["detail"]
        assert "good.csv" not in refusal.json()["detail"]
    preview = post_files(client, model, [good, ("bad.csv", stray)], "/preview").json()
    options = json.dumps(preview["notes"][0]["fixes"][0]["options"])
    assert post_files(client, model, [good, ("bad.csv", stray)], options=options).status_code == 202


def test_a_file_may_hold_only_the_models_range(client):
    X = np.random.default_rng(0).normal(size=(len(ALL), 30))
    spectra = pd.DataFrame(X, columns=[f"{1000 + 50 * i} nm" for i in range(30)])
    table = ALL[["sample_name", "kind"]].join(spectra)
    recipe = [{"step": "axis_range", "min": 1200, "max": 2200}, {"step": "snv"}]
    model = analyse(client, upload(client, csv(table[:90])), {**LDA, "preprocessing": recipe})["id"]
    whole = table[90:]
    narrow = whole[["sample_name", "kind", *spectra.columns[4:25]]]

    assert (
        predict(client, model, csv(narrow))["result"]
        == predict(client, model, csv(whole))["result"]
    )
    assert "1200 nm" in post(client, model, csv(narrow.drop(columns="1200 nm"))).json()["detail"]


def test_what_cannot_be_read_is_refused_and_nothing_is_stored(client, model):
    lacking = post(client, model, csv(BLIND.drop(columns=["dye_b", "dye_e"])))
    assert lacking.status_code == 422
    assert "dye_b, dye_e" in lacking.json()["detail"]
    assert post(client, model, b"").status_code == 422

    stray = csv(BLIND.astype(object).assign(dye_c=["oops", *BLIND["dye_c"][1:]]))
    assert post(client, model, stray).status_code == 422
    preview = post(client, model, stray, "/preview").json()
    assert not preview["can_import"]
    assert client.get(f"/api/analyses/{model}/predictions").json()["total"] == 0

    options = json.dumps(preview["notes"][0]["fixes"][0]["options"])
    assert predict(client, model, stray, options=options)["result"]["n_filled"] == 1


def test_new_files_are_read_as_the_experiment_was(client):
    def named(frame):
        names = frame["kind"] + "-" + frame["sample_name"] + "-" + frame.index.astype(str)
        return frame.drop(columns=["kind", "sample_name"]).assign(file=names)

    options = {
        "missing_values": ["-999"],
        "sample_column": "vial",
        "derived": [
            {"kind": "part", "name": "kind", "column": "file"},
            {"kind": "part", "name": "vial", "column": "file", "first": 1, "last": 1},
        ],
    }
    model = analyse(client, upload(client, csv(named(TRAINING)), options=json.dumps(options)))["id"]
    new = named(NEW).astype(object)
    new.loc[0, "dye_a"] = -999
    result = predict(client, model, csv(new))["result"]
    assert (result["n_filled"], result["external_test"]["per_sample"]["n"]) == (1, 6)
    assert len(predict(client, model, csv(BLIND))["result"]["samples"]) == 6


def test_a_model_that_cannot_be_rebuilt_fails_clearly_and_its_result_still_opens(
    app, client, model
):
    with app.state.sessions.begin() as session:
        analysis = session.get(Analysis, model)
        stored = json.loads(analysis.result)
        stored["training_predictions"][0]["scores"] = [0.3, 0.3, 0.4]
        stored["provenance"]["versions"]["scikit-learn"] = "0.24.2"
        analysis.result = json.dumps(stored).encode()
        session.execute(delete(SavedModel))
    prediction = predict(client, model, csv(BLIND))

    assert (prediction["status"], prediction["result"]) == ("failed", None)
    assert prediction["error"].count("scikit-learn") == 2
    assert "0.24.2" in prediction["error"]
    assert client.get(f"/api/predictions/{prediction['id']}/results.csv").status_code == 409
    assert client.get(f"/api/analyses/{model}").json()["result"]["summary"]


def test_the_model_is_stored_with_its_analysis_completed_once_and_deleted_with_it(
    app, client, model
):
    def saved():
        with app.state.sessions() as session:
            return dict(session.execute(select(SavedModel.stage, SavedModel.id)).all())

    at_the_end = saved()
    first, at_first_need = predict(client, model, csv(BLIND)), saved()
    second = predict(client, model, csv(BLIND))

    assert list(at_the_end) == ["predictor"]
    assert at_first_need == at_the_end | {"model": at_first_need["model"]} == saved()
    assert (first["status"], first["result"]) == ("completed", second["result"])
    client.delete(f"/api/analyses/{model}")
    assert not saved()


def test_an_unfinished_analysis_cannot_predict(client):
    running = submit(client, upload(client), ENDLESS)
    assert post(client, running, csv(BLIND)).status_code == 409


def test_new_rows_are_grouped_as_the_analysed_ones_and_controls_are_not_scored(client):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(14, 5)).repeat(3, axis=0) + 0.05 * rng.normal(size=(42, 5))
    frame = pd.DataFrame(values, columns=["Li", "Sc", "Co", "Ga", "Cs"]).assign(
        sample=[f"{50 - row}_cloth{row // 3}_spot{row % 3 + 1}.txt" for row in range(42)],
        kind=[*np.tile(["A", "B"], 7).repeat(3)[:39], *["QC"] * 3],
    )
    model = analyse(client, upload(client, csv(frame[:36])))["id"]

    def samples(result):
        return [(each["sample"], len(each["rows"])) for each in result["samples"]]

    result = predict(client, model, csv(frame[37:41]))["result"]
    assert samples(result) == [("cloth12", 2), ("cloth13", 2)]
    assert result["external_test"]["pooled"]["n"] == 2
    assert "quality_controls" in [each["code"] for each in result["notices"]]

    files = [("file", (f"{row}.csv", csv(frame[row : row + 1]))) for row in (36, 37)]
    preview = client.post(f"/api/analyses/{model}/predictions/preview", files=files).json()
    assert preview["n_samples"] == 1
    blind = frame[36:39].assign(sample=["Unknown_1", "Unknown_2", "Unknown_3"])
    assert len(predict(client, model, csv(blind))["result"]["samples"]) == 3
