"""The Python library: its page of the manual, and that it answers as the server does."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import aliquot
from tests.support.api import LDA, analyse, sensor_csv, upload
from tests.system.test_documented_commands import blocks

SERVER_PACKAGES = {"fastapi", "starlette", "uvicorn", "sqlalchemy", "alembic", "celery", "kombu"}


@pytest.fixture
def sensors(tmp_path):
    (tmp_path / "sensors.csv").write_bytes(sensor_csv())
    return tmp_path / "sensors.csv"


@pytest.fixture
def table(sensors):
    return aliquot.read_table(sensors)


def test_the_manuals_examples_print_what_it_shows_and_load_no_server(sensors):
    folder = sensors.parent
    pd.read_csv(sensors).to_excel(folder / "sensors.xlsx", index=False)
    more = f"""
import sys
aliquot.read_table("sensors.xlsx"), result.report()
assert not {SERVER_PACKAGES} & set(sys.modules)
"""
    (folder / "study.py").write_text("".join(blocks("docs/python.md", "python")) + more)
    command = [sys.executable, "-X", "utf8", "study.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")

    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == "".join(blocks("docs/python.md", "text")).splitlines()
    assert (folder / "scores.pdf").read_bytes().startswith(b"%PDF")


def test_it_gives_the_servers_answer_and_refusals(table, server):
    request = LDA | {"n_permutations": 19}
    with server.client() as client:
        experiment = upload(client)
        served = analyse(client, experiment, request)["result"]
        address = f"/api/experiments/{experiment['id']}/analyses"
        for wrong in ({"cv_folds": 20}, {"folds": 3}, {"scaling": "unit"}, {"method": "magic"}):
            with pytest.raises(aliquot.InputError) as refusal:
                aliquot.analyse(table, **LDA | wrong)
            assert str(refusal.value) == client.post(address, json=LDA | wrong).json()["detail"]

    own = json.loads(aliquot.analyse(table, **request).fields.model_dump_json())
    for field in ("request", "summary", "provenance"):
        assert own[field] == served[field]
    assert own["cv"]["pooled"] == served["cv"]["pooled"]


def test_a_frame_of_predictions_equals_scikit_learn(sensors):
    frame = pd.read_csv(sensors)
    result = aliquot.analyse(aliquot.Table.from_frame(frame), label_column="kind")

    folds = {"cv": LeaveOneGroupOut(), "groups": frame["sample_name"]}
    X, y = frame.iloc[:, 2:], frame["kind"]
    expected = cross_val_predict(LinearDiscriminantAnalysis(), X, y, **folds)
    assert result.frame("cv-rows")["Predicted class"].tolist() == expected.tolist()


def test_a_frame_keeps_its_values_names_and_axis():
    values = np.random.default_rng(0).normal(size=(4, 40)).cumsum(axis=1)
    values[1, 3] = np.nan
    names = pd.Index(["001", "01", "NA", '=1+1, "x"'], name="sample")
    frame = pd.DataFrame(values, names, np.arange(900, 980, 2)).assign(kind=["None", "NA"] * 2)
    table = aliquot.Table.from_frame(frame.assign(batch=[1, 1, 2, 2]))

    assert table.to_frame()["batch"].astype(str).tolist() == ["1", "1", "2", "2"]
    np.testing.assert_allclose(table.features, values, rtol=1e-14)
    assert table.axis.positions.tolist() == list(range(900, 980, 2))
    assert table.to_frame()["sample"].tolist() == names.tolist()
    assert table.to_frame()["kind"].tolist() == ["None", "NA"] * 2


@pytest.mark.parametrize("dtype", ["float64", "float32", "int16"])
def test_a_wide_frame_of_bare_numbers_keeps_its_values(dtype):
    values = np.random.default_rng(0).normal(0, 300, (5, 60)).astype(dtype)
    frame = pd.DataFrame(values, columns=[f'a,"{n}"' for n in range(60)])
    table = aliquot.Table.from_frame(frame)

    assert table.feature_names == list(frame.columns)
    np.testing.assert_allclose(table.features, values, rtol=1e-14)


def test_files_are_stacked_and_joined(sensors, tmp_path):
    frame = pd.read_csv(sensors)
    for name, part in {"a.csv": frame[:18], "b.csv": frame[18:]}.items():
        part.drop(columns="kind").to_csv(tmp_path / name, index=False)
    frame[["kind"]].to_csv(tmp_path / "labels.csv", index=False)

    join = {tmp_path / "labels.csv": {"by_row_order": True}}
    table = aliquot.read_table(sorted(tmp_path.glob("?.csv")), join=join)
    pd.testing.assert_frame_equal(table.to_frame()[frame.columns], frame)


@pytest.mark.parametrize("request_", [LDA, {"method": "pca"}, {"label_column": "dye_a"}])
def test_every_listed_frame_and_figure_comes(table, request_):
    result = aliquot.analyse(table, rows=np.arange(33), **request_)

    assert {"scores", "influence"} <= set(result.figure_names())
    for name in result.figure_names():
        assert "<svg" in result.figure(name)._repr_svg_()
    assert all(len(result.frame(name)) for name in result.frame_names())
    assert pickle.loads(pickle.dumps(result)).summary == result.summary


def test_a_notebook_shows_names_as_text(sensors):
    frame = pd.read_csv(sensors).replace({"A": "<img src=x>"}).rename(columns={"kind": "<i>k"})
    table = aliquot.Table.from_frame(frame)
    result = aliquot.analyse(table, label_column="<i>k")

    assert result.summary in result._repr_html_()
    for html in (table._repr_html_(), result._repr_html_()):
        assert "&lt;img src=x&gt;" in html
        assert "<img" not in html and "<i>" not in html


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: aliquot.read_table("absent.csv"), "absent.csv cannot be read"),
        (lambda table: aliquot.read_table([]), "No file"),
        (lambda table: aliquot.read_table(table.to_frame()), "use Table.from_frame"),
        (lambda table: aliquot.Table.from_frame(table.features), "takes a DataFrame"),
        (lambda table: aliquot.Table.from_frame(pd.DataFrame()), "empty"),
        (lambda table: aliquot.Table.from_frame(table.to_frame(), sheets=1), "'sheets' is not"),
        (lambda table: aliquot.analyse(table.to_frame()), "from read_table"),
        (lambda table: aliquot.analyse(table, rows=object()), "of the type object"),
        (lambda table: aliquot.analyse(table).frame("folds"), "Its tables include"),
        (lambda table: aliquot.analyse(table).figure("confusion"), "It has scores"),
    ],
)
def test_bad_input_raises_the_one_error(table, call, message):
    with pytest.raises(aliquot.InputError, match=message):
        call(table)
