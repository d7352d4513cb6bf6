"""The report, the workbook, the tables and the script, through the API."""

import csv
import io
import subprocess
import sys
from html.parser import HTMLParser
from math import isclose
from urllib.parse import unquote

import numpy as np
import openpyxl
import pytest

from tests.support.api import ENDLESS, analyse, sensor_csv, submit, upload

IMAGE = "<img src=x onerror=alert(1)>"
CLASSES = {"A": "=1+1", "B": "$x^$ 緑茶", "C": IMAGE}
FEATURES = ["@SUM(A1)", 'say "a"; =2+2', "$\\frac$", "</svg><script>", "<r>β</r>", "_hidden"]
LABEL = "'''\"\"\" + print(1) {{ 7*7 }}"
NAME = '=cmd|" \\ ../ "\nimport os\n</title>Чай'
REASON = "\t=HYPERLINK(1)\n<b>bubble</b>"


@pytest.fixture(scope="module")
def api(server):
    with server.client() as client:
        yield client


def hostile_csv():
    _, *lines = csv.reader(io.StringIO(sensor_csv().decode()))
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            ["sample_name", LABEL, *FEATURES],
            *([f"-{sample}\n<i>", CLASSES[kind], *rest] for sample, kind, *rest in lines),
        ]
    )
    return text.getvalue().encode()


@pytest.fixture(scope="module")
def hostile(api):
    """The address of an analysis in which every name is hostile, and its result."""
    experiment = upload(api, hostile_csv(), name=IMAGE)
    request = {
        "method": "pls_da",
        "label_column": LABEL,
        "exclusions": [{"row": 4, "reason": REASON}],
        "average_replicates": True,
        "feature_selection": {"k": 6},
        "cv_folds": 4,
    }
    analysis = analyse(api, experiment, request)
    address = f"/api/analyses/{analysis['id']}"
    api.patch(address, json={"name": NAME}).raise_for_status()
    new = api.post(f"{address}/predictions", files={"file": (f"{IMAGE}.csv", hostile_csv())})
    api.get(f"/api/predictions/{new.json()['id']}", params={"wait": 60})
    # The exports must keep to the revision that was analysed.
    change = {"options": {"roles": {FEATURES[0]: "metadata"}}}
    api.patch(f"/api/experiments/{experiment['id']}", json=change).raise_for_status()
    return address, analysis["result"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts, self.drawn = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        (self.drawn if self.lasttag == "text" else self.texts).append(data)


def read_csv(api, address, name):
    response = api.get(f"{address}/tables/{name}.csv").raise_for_status()
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_the_report_is_inert_and_shows_names_as_text(api, hostile):
    address, result = hostile
    page = Page(api.get(f"{address}/report.html").raise_for_status().text)

    assert not {"script", "img", "image", "i", "r", "iframe", "a"} & set(page.tags)
    assert not [name for name, _ in page.attributes if name.startswith("on")]
    links = [value for name, value in page.attributes if name.endswith(("href", "src"))]
    assert all(link.startswith(("#", "data:")) for link in links)
    text = "".join(page.texts)
    provenance = result["provenance"]
    facts = [result["summary"], provenance["data_hash"], provenance["versions"]["scikit-learn"]]
    for expected in [*facts, NAME, LABEL, REASON.strip(), *CLASSES.values(), f"{IMAGE}.csv"]:
        assert expected in text
    assert {"=1+1", "$x^$ 緑茶", *FEATURES} <= set(page.drawn)
    assert "T² against Q" in text


def test_the_workbook_holds_every_table_and_no_formula(api, hostile):
    address, _ = hostile
    book = openpyxl.load_workbook(io.BytesIO(api.get(f"{address}/results.xlsx").content))
    listed = api.get(f"{address}/tables").json()

    assert book.sheetnames == ["Summary", *(table["title"] for table in listed)]
    assert {"Coefficients", "Excluded rows", "ROC curves", "New samples 1"} <= set(book.sheetnames)
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {*CLASSES.values(), *FEATURES, REASON.strip()} <= {cell.value for cell in cells}
    for table in listed:
        sheet, lines = book[table["title"]], read_csv(api, address, table["name"])
        assert len(lines) == sheet.max_row == table["n_rows"] + 1
        for line, row in zip(lines, sheet.values, strict=True):
            for written, value in zip(line, row, strict=True):
                if isinstance(value, str):
                    assert written == "'" * value.startswith(("=", "+", "-", "@")) + value
                elif value is None:
                    assert written == ""
                else:
                    assert isclose(float(written), value, rel_tol=1e-14)


@pytest.mark.parametrize("file", ["report.html?download=true", "results.xlsx", "tables/folds.csv"])
def test_file_names_are_safe(api, hostile, file):
    header = api.get(f"{hostile[0]}/{file}").headers["content-disposition"]
    name = unquote(header.split("UTF-8''")[1])
    assert header.count('"') == 2
    assert "Чай" in name
    assert not set(name) & set("/\\\r\n")


def test_the_script_runs_alone_on_the_table_of_its_revision(api, hostile, tmp_path):
    address, result = hostile
    for name in ("script.py", "table.csv"):
        (tmp_path / name).write_bytes(api.get(f"{address}/{name}").content)
    command = [sys.executable, "-I", "script.py", "table.csv"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)

    figure = f"{result['cv']['per_sample']['accuracy']:.1%} of 12 samples correct"
    assert printed.stdout == f"Cross-validation: {figure}\n  Aliquot gave {figure}\n"
    lines = csv.DictReader(io.StringIO((tmp_path / "recomputed.csv").read_text(encoding="utf-8")))
    assert {int(line["row"]) - 1: line["predicted"] for line in lines} == {
        each["rows"][0]: each["predicted"].replace("=", "'=", each["predicted"] == "=1+1")
        for each in result["cv"]["predictions"]
    }


def test_coefficients_with_the_intercept_reproduce_the_predictions(api):
    request = {"method": "pls", "label_column": "dye_a", "cv_method": "none"}
    address = f"/api/analyses/{analyse(api, upload(api), request)['id']}"
    _, (name, intercept), *weights = read_csv(api, address, "coefficients")
    table = list(csv.DictReader(io.StringIO(api.get(f"{address}/table.csv").text)))

    header, *lines = read_csv(api, address, "training-rows")
    expected = [float(line[header.index("Predicted")]) for line in lines]
    found = [
        sum(float(row[feature]) * float(weight) for feature, weight in weights) for row in table
    ]
    assert name == "(Intercept)"
    np.testing.assert_allclose(np.add(found, float(intercept)), expected, atol=1e-10)


def test_an_unknown_table_lists_the_known_ones(api, hostile):
    response = api.get(f"{hostile[0]}/tables/holdout-rows.csv")
    assert response.status_code == 422
    assert "cv-rows" in response.json()["detail"]


def test_an_unfinished_analysis_has_no_exports(api):
    address = f"/api/analyses/{submit(api, upload(api), ENDLESS)}"
    api.post(f"{address}/cancel")
    for file in ("report.html", "results.xlsx", "tables", "tables/folds.csv", "script.py"):
        response = api.get(f"{address}/{file}")
        assert response.status_code == 409
        assert "cancelled" in response.json()["detail"]
