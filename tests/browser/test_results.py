"""The result page shows the API's figures, and lets a user act on them."""

import csv
import io
import re
import struct
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import expect

from aliquot.phrases import percent
from tests.support.api import LDA, analyse, finished, sensor_csv, upload

SVG = "{http://www.w3.org/2000/svg}"
EVERYTHING = {
    "feature_selection": {"k": [2, 4]},
    "cv_folds": 4,
    "cv_repeats": 2,
    "holdout": {"fraction": 0.25},
    "n_permutations": 19,
    "leakage_check": True,
    "feature_curve": True,
}


def spectra_csv(n_samples=24):
    """Simulated spectra whose one band grows with `sugar`."""
    random = np.random.default_rng(1)
    axis = np.arange(1000, 1200, 5)
    sugar = random.uniform(1, 9, n_samples)
    spectra = np.outer(sugar, np.exp(-(((axis - 1100) / 20) ** 2)))
    rows = np.column_stack([sugar, random.normal(spectra, 0.2)]).round(4).tolist()
    lines = [["sugar", *(f"{nm} nm" for nm in axis)], *rows]
    return "\n".join(",".join(map(str, line)) for line in lines).encode()


def open_result(page, analysis, tab=""):
    page.goto(f"/analyses/{analysis['id']}/{tab}".rstrip("/"))


def download(page, name):
    with page.expect_download() as pending:
        page.get_by_role("button", name=f"Download {name}", exact=True).click()
    return pending.value.path().read_bytes()


def download_table(page, name):
    return list(csv.DictReader(io.StringIO(download(page, f"{name} as CSV").decode("utf-8-sig"))))


def download_drawing(page, name):
    return ElementTree.fromstring(download(page, f"{name} as SVG"))


def texts(drawing):
    return {"".join(text.itertext()) for text in drawing.iter(f"{SVG}text")}


def count_points(drawing):
    return sum("opacity: 0.8" in each.get("style", "") for each in drawing.iter(f"{SVG}use"))


def rerun(page, api, button):
    """The analysis that a button starts, once its page shows it."""
    before = page.url
    button.click()
    page.wait_for_url(lambda url: url != before and "/analyses/new" not in url)
    analysis = finished(api, re.search(r"/analyses/(\w+)", page.url)[1])
    expect(page.get_by_role("navigation", name="Result")).to_be_visible()
    return analysis


@pytest.fixture
def noisy(api):
    """An analysis that gets some samples wrong."""
    return analyse(api, upload(api, sensor_csv(n_samples=18, n_features=2, seed=3)))


def test_metrics_are_those_of_the_api(page, noisy):
    result = noisy["result"]
    cv = result["cv"]
    expected = {
        "CV, per sample": cv["per_sample"]["accuracy"],
        "CV, pooled": cv["pooled"]["accuracy"],
        "CV, fold mean": cv["fold_mean"]["accuracy"],
        "CV, fold SD": cv["fold_std"]["accuracy"],
        "Training": result["training"]["accuracy"],
    }
    open_result(page, noisy)
    accuracy = page.get_by_role("table", name="Metrics").get_by_role("row").nth(1)
    shown = [re.compile("^Accuracy"), *(percent(value) for value in expected.values())]
    expect(accuracy.get_by_role("cell")).to_have_text(shown)
    saved = download_table(page, "Metrics")[0]
    assert {header: float(saved[header]) for header in expected} == expected

    page.get_by_role("link", name="Validation").click()
    folds = [(row["Test samples"], float(row["Accuracy"])) for row in download_table(page, "Folds")]
    assert folds == [(fold["test_samples"][0], fold["metrics"]["accuracy"]) for fold in cv["folds"]]


def test_a_confusion_cell_lists_its_samples(page, noisy):
    cv = noisy["result"]["cv"]
    wrong = [each for each in cv["predictions"] if each["predicted"] != each["true"]]
    cell = wrong[0]["true"], wrong[0]["predicted"]
    in_cell = {each["sample"] for each in wrong if (each["true"], each["predicted"]) == cell}
    title, name = "Cross-validation: confusion matrix", "{} predicted as {}".format(*cell)

    open_result(page, noisy)
    matrix = page.get_by_role("region", name=title)
    matrix.get_by_text("Rows", exact=True).click()
    matrix.get_by_role("button", name=name).click()
    assert {row["Sample"] for row in download_table(page, name)} == in_cell
    counts = [[int(row[name]) for name in "ABC"] for row in download_table(page, title)]
    assert counts == cv["pooled"]["confusion_matrix"]
    assert {"True class", str(counts[0][0])} <= texts(download_drawing(page, title))
    listed = {row["Sample"] for row in download_table(page, "Which samples were wrong")}
    assert listed == {each["sample"] for each in wrong}


def test_selected_rows_are_excluded_with_a_reason_and_restored(page, api):
    open_result(page, analyse(api, upload(api)), "scores")
    page.get_by_role("checkbox", name="Select S001, row 4", exact=True).check()
    page.get_by_role("button", name="Add their other replicates").click()
    page.get_by_role("button", name="Exclude and rerun").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Reason").fill("Cracked vial")
    without = rerun(page, api, dialog.get_by_role("button", name="Exclude and rerun"))
    excluded = [{"row": row, "reason": "Cracked vial", "after_fit": True} for row in (3, 4, 5)]
    assert without["request"]["exclusions"] == excluded
    assert without["result"]["cv"]["n_folds"] == 11
    expect(page.get_by_role("region", name="Selection")).to_have_count(0)

    page.get_by_role("link", name="Summary").click()
    expect(page.get_by_role("table", name="Excluded rows")).to_contain_text("Cracked vial")
    restored = rerun(page, api, page.get_by_role("button", name="Restore and rerun"))
    assert (restored["request"]["exclusions"], restored["result"]["n_rows"]) == ([], 36)


def test_changing_an_analysis_keeps_its_holdout_set(page, api):
    first = analyse(api, upload(api), {**LDA, "holdout": {"fraction": 0.25}})
    open_result(page, first)
    page.get_by_role("link", name="Change and rerun").click()
    page.get_by_label("Random seed").fill("5")
    again = rerun(page, api, page.get_by_role("button", name="Run analysis"))["result"]
    assert again["request"]["random_state"] == 5
    assert again["holdout"] == first["result"]["holdout"]


def test_two_classes_lie_on_one_axis_where_a_lasso_selects_them(page, api):
    rows = [row for row in range(36) if row // 3 % 3 < 2]
    open_result(page, analyse(api, upload(api), {**LDA, "rows": rows}), "scores")
    figure = page.get_by_role("figure", name="Scores of the training data")
    assert {"A", "B", "LD1 (100%)"} <= texts(download_drawing(page, "Scores of the training data"))

    area = figure.locator(".nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 2, area["y"] + 2)
    page.mouse.down()
    for across, down in (1, 0), (1, 0.5), (0, 0.5):
        x, y = area["x"] + across * area["width"], area["y"] + down * area["height"]
        page.mouse.move(x, y, steps=4)
    page.mouse.up()
    selection = page.get_by_role("region", name="Selection")
    expect(selection).to_contain_text("12 rows of 4 samples selected: S000, S003, S006, S009")


def test_points_are_named_picked_and_hidden_on_the_chosen_axes(page, api):
    analysis = analyse(api, upload(api), {"method": "pca", "label_column": "kind"})
    open_result(page, analysis)
    figure = page.get_by_role("figure", name="Scores", exact=True)
    figure.get_by_label("X axis").select_option("PC3")
    expect(figure.locator(".xtitle")).to_contain_text("PC3")
    points = figure.locator(".scatterlayer .point")
    row = int(np.argmax(analysis["result"]["score_plot"]["coordinates"][2]))
    rightmost = max((each.bounding_box() for each in points.all()), key=lambda box: box["x"])
    page.mouse.move(rightmost["x"] + 4, rightmost["y"] + 4)
    expect(figure.locator(".hovertext")).to_contain_text(f"S{row // 3:03}Row {row + 1}")
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_role("region", name="Selection")).to_contain_text(f"S{row // 3:03}")

    figure.locator(".legendtoggle").first.click()
    expect(points).to_have_count(24 + 1)  # And the ring of the selected row.
    figure.get_by_label("Ellipses").uncheck()
    expect(figure).not_to_contain_text("An ellipse holds")
    expect(figure.locator(".scatterlayer .js-fill")).to_have_count(0)
    expect(points).to_have_count(24 + 1)


def test_dragging_turns_the_3d_view(page, api):
    open_result(page, analyse(api, upload(api), {"method": "pca"}))
    figure = page.get_by_role("figure", name="Scores", exact=True)
    figure.get_by_text("3-D").click()
    expect(figure.locator(".annotation-text", has_text="PC3")).to_be_visible()
    point = figure.locator(".point").first
    before, area = point.get_attribute("transform"), figure.bounding_box()
    page.mouse.move(area["x"] + 200, area["y"] + 200)
    page.mouse.down()
    page.mouse.move(area["x"] + 320, area["y"] + 200, steps=3)
    page.mouse.up()
    expect(figure.get_by_role("slider", name="Turn")).to_have_attribute("aria-valuenow", "90")
    expect(point).not_to_have_attribute("transform", before)


def test_large_and_3d_plots_download_as_vectors(page, api):
    experiment = upload(api, sensor_csv(n_samples=1_100))
    open_result(page, analyse(api, experiment, {"method": "pca", "label_column": "kind"}))
    figure = page.get_by_role("figure", name="Scores", exact=True)
    expect(figure.locator("canvas").first).to_be_attached()
    for dimensions, last_axis in ("2-D", "PC2"), ("3-D", "PC3"):
        figure.get_by_text(dimensions).click()
        drawing = download_drawing(page, "Scores")
        assert count_points(drawing) == 3_300
        assert not drawing.findall(f".//{SVG}image")
        assert any(text.startswith(last_axis) for text in texts(drawing))

    width, _ = struct.unpack(">II", download(page, "Explained variance as PNG")[16:24])
    assert width == int(85 / 25.4 * 600)


def test_a_large_selection_keeps_the_view_and_can_be_read_in_a_narrow_window(page, api):
    experiment = upload(api, sensor_csv(n_samples=990))
    open_result(page, analyse(api, experiment, {"method": "pca", "label_column": "kind"}))
    figure = page.get_by_role("figure", name="Scores", exact=True)
    figure.locator(".legendtoggle").last.click()
    expect(figure.locator(".scatterlayer .point")).to_have_count(1_980)
    area = figure.locator(".nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 20, area["y"] + 20)
    page.mouse.down()
    for right, down in (0.5, 0.1), (0.5, 0.9), (0.1, 0.9):
        page.mouse.move(area["x"] + right * area["width"], area["y"] + down * area["height"])
    page.mouse.up()

    said = page.get_by_role("region", name="Selection").get_by_role("status")
    n_selected = int(re.search(r"[\d,]+", said.inner_text())[0].replace(",", ""))
    assert n_selected > 30  # With their rings, more markers than are drawn without WebGL.
    expect(figure.locator(".scatterlayer .point")).to_have_count(1_980 + n_selected)
    page.set_viewport_size({"width": 400, "height": 900})
    assert said.bounding_box()["width"] > 200


def test_the_feature_curve_is_one_click_away(page, api, noisy):
    open_result(page, noisy, "features")
    curved = rerun(page, api, page.get_by_role("button", name="Rerun with the feature curve"))
    table = download_table(page, "Which features matter")
    assert [(int(row["Features"]), float(row["Balanced accuracy"])) for row in table] == [
        (point["k"], point["pooled"]["balanced_accuracy"])
        for point in curved["result"]["feature_curve"]
    ]


def test_a_calibration_is_drawn_on_its_spectral_axis(page, api):
    request = {"method": "pls", "label_column": "sugar"}
    analysis = analyse(api, upload(api, spectra_csv()), request)
    open_result(page, analysis)
    drawing = download_drawing(page, "Cross-validation: predicted against reference")
    assert count_points(drawing) == 24
    assert {"Reference sugar", "Predicted sugar"} <= texts(drawing)

    page.get_by_role("link", name="Features").click()
    assert "Wavelength (nm)" in texts(download_drawing(page, "VIP of each feature"))
    model = analysis["result"]["model"]
    weights = [float(row["Coefficient"]) for row in download_table(page, "Feature weights")]
    assert weights == model["intercept"] + model["coefficients"][0]

    page.get_by_role("link", name="Model", exact=True).click()
    assert "Chosen" in texts(download_drawing(page, "Tuning: Components"))


@pytest.mark.parametrize(
    ("table", "method", "label", "scheme"),
    [(sensor_csv(24), "pls_da", "kind", "light"), (spectra_csv(), "pls", "sugar", "dark")],
    ids=["classes-light", "quantity-dark"],
)
def test_every_tab_is_accessible(page, api, check_accessibility, table, method, label, scheme):
    request = {"method": method, "label_column": label, **EVERYTHING}
    page.emulate_media(color_scheme=scheme)
    open_result(page, analyse(api, upload(api, table), request))
    tabs = page.get_by_role("navigation", name="Result")
    for tab, view in {
        "Summary": "Metrics",
        "Samples": "Cross-validation: predictions",
        "Validation": "Permutation test: p =",
        "Hold-out": "Hold-out metrics",
        "Scores": "Scores of the training data",
        "Features": "How often each feature was chosen",
        "Model": "Tuning: Components",
    }.items():
        tabs.get_by_role("link", name=tab, exact=True).click()
        expect(page.get_by_role("heading", name=view).first).to_be_visible()
        check_accessibility(page)


def test_names_stay_text(page, api):
    classes = {"A": "<b>x</b>", "B": "=1+1", "C": "<a href='/docs'>&lt;</a>"}
    feature, sample = "<i>dye</i>", "<img src=x onerror=alert(1)>"
    text = sensor_csv().decode().replace("dye_a", feature).replace("S000", sample)
    for letter, name in classes.items():
        text = text.replace(f",{letter},", f",{name},")
    analysis = analyse(api, upload(api, text.encode()))

    open_result(page, analysis, "scores")
    page.get_by_label("Names on the plot").select_option(label="Sample names")
    drawing = download_drawing(page, "Scores of the training data")
    assert {sample, *classes.values()} <= texts(drawing)
    figure = page.get_by_role("figure", name="Scores of the training data")
    expect(figure.get_by_text(classes["C"], exact=True)).to_be_visible()
    expect(page.get_by_role("cell", name=sample, exact=True).first).to_be_visible()
    assert {row["kind"] for row in download_table(page, "Scores of the training data, by row")} == {
        classes["A"],
        "'=1+1",
        classes["C"],
    }

    page.get_by_role("link", name="Features").click()
    assert feature in texts(download_drawing(page, "Coefficient of each feature"))


def test_an_export_is_what_is_on_screen_in_the_experiments_look(page, api):
    experiment = upload(api, sensor_csv())
    analysis = analyse(api, experiment, {"method": "pca", "label_column": "kind"})
    open_result(page, analysis)
    figure = page.get_by_role("figure", name="Scores", exact=True)
    whole = count_points(download_drawing(page, "Scores"))
    figure.locator(".legendtoggle").last.click()
    expect(figure.locator(".legend .traces").last).to_have_css("opacity", "0.5")
    figure.get_by_role("button", name="Export Scores").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Columns").select_option("178")
    dialog.get_by_label("Name of A").fill("Assam")
    expect(dialog.get_by_text("178 \N{MULTIPLICATION SIGN}")).to_be_visible()
    page.keyboard.press("Escape")
    drawing = download_drawing(page, "Scores")
    assert ("Assam" in texts(drawing), count_points(drawing) < whole) == (True, True)

    page.get_by_role("button", name="Publish").click()
    with page.expect_download() as pending:
        page.get_by_role("menuitem", name="with their numbers").click()
    assert {"01-scores.pdf", "01-scores.csv"} < set(ZipFile(pending.value.path()).namelist())
    page.goto(f"/experiments/{experiment['id']}/explore")
    drawing = download_drawing(page, "Raw response profiles")
    assert round(float(drawing.get("width").removesuffix("pt")) * 25.4 / 72) == 178
