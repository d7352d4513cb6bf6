"""Comparing methods, and taking a result to a paper."""

import re

import numpy as np
import openpyxl
from playwright.sync_api import expect

from aliquot.chemometrics.figures.style import COLORS
from tests.support.api import LDA, analyse, compare, sensor_csv, upload


def simulated_nir_csv():
    """Duplicate spectra with scatter, in which one band follows `protein`."""
    random, wavelengths = np.random.default_rng(0), np.arange(1100, 1700, 6)
    bands = np.exp(-(((wavelengths - np.array([[1200], [1450], [1520]])) / 45) ** 2))
    lines = [",".join(["sample_name", "protein", *(f"{each} nm" for each in wavelengths)])]
    for sample, protein in enumerate(random.uniform(8, 16, 30)):
        pure = [0.5, random.uniform(0.7, 0.9), protein / 40] @ bands
        for _ in range(2):
            spectrum = pure * random.uniform(0.7, 1.3) + random.uniform(0, 0.3)
            values = (f"{value:.5f}" for value in random.normal(spectrum, 0.002))
            lines.append(",".join([f"Wheat {sample + 1}", f"{protein:.2f}", *values]))
    return "\n".join(lines).encode()


def publish(page, item):
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("menuitem", name=item).click()


def save(page, item, folder):
    with page.expect_download() as download:
        publish(page, item)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_an_nir_calibration_from_raw_spectra_to_report(page, check_accessibility, tmp_path):
    page.goto("/")
    file = {"name": "wheat.csv", "mimeType": "text/csv", "buffer": simulated_nir_csv()}
    page.get_by_label("Table file").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="New analysis").click()
    expect(page.get_by_label("Method", exact=True)).to_have_value("pls")
    page.get_by_role("button", name="Preprocessing").click()
    for step in ("SNV", "Savitzky-Golay"):
        page.get_by_role("button", name="Add step").click()
        page.get_by_role("menuitem", name=step).click()
    page.get_by_label("Number of Folds", exact=True).fill("5")
    page.get_by_role("button", name="Compare methods").click()

    answer = page.get_by_role("region", name="Answer")
    expect(answer).to_contain_text("The winner's score is a little optimistic", timeout=90_000)
    ranking = page.get_by_role("table", name="Ranking")
    expect(ranking.get_by_role("link")).to_have_count(5)
    expect(ranking.get_by_role("row", name="Gradient boosting")).to_contain_text("Clearly behind")
    check_accessibility(page)

    ranking.get_by_role("link", name="PLS").click()
    expect(answer).to_contain_text("The typical error (RMSECV) on 30 unseen samples")
    summary = answer.locator("p").first.inner_text()
    workbook = save(page, "Workbook", tmp_path)
    assert workbook.name == "PLS protein - results.xlsx"
    assert openpyxl.load_workbook(workbook)["Coefficients"].max_row == 2 + 100
    assert "savgol_filter" in save(page, "Script", tmp_path).read_text(encoding="utf-8")
    saved_report = save(page, "Save report", tmp_path)

    publish(page, "Tables as CSV")
    with page.expect_download() as download:
        page.get_by_role("link", name="Cross-validated samples").click()
    assert len(download.value.path().read_text(encoding="utf-8").splitlines()) == 31
    check_accessibility(page)
    page.keyboard.press("Escape")

    with page.expect_popup() as opened:
        publish(page, "Open report")
    expect(opened.value.get_by_role("heading", name="PLS: protein")).to_be_visible()
    opened.value.close()

    # The saved file must stand alone: `page` fails on any request that the content would make.
    page.goto("about:blank")
    page.set_content(saved_report.read_text(encoding="utf-8"))
    expect(page.get_by_text(summary)).to_be_visible()
    expect(page.get_by_text("(SNV) correction, then Savitzky-Golay smoothing")).to_be_visible()
    for figure in ("Spectra", "Predicted against reference", "T² against Q", "Coefficient of"):
        expect(page.get_by_role("img", name=figure)).to_be_visible()
    check_accessibility(page)


def test_a_result_leads_to_a_comparison_that_is_kept(page, api, check_accessibility):
    analysis = analyse(api, upload(api), {**LDA, "cv_folds": 2, "n_permutations": 19})
    page.goto(f"/analyses/{analysis['id']}")
    page.get_by_role("button", name="Compare methods").click()
    expect(page.get_by_text("Group K-Fold, 2 folds · Scaling")).to_be_visible()
    expect(page.get_by_role("region", name="Answer")).to_contain_text("best", timeout=90_000)
    comparison = api.get(f"/api/comparisons/{page.url.rpartition('/')[2]}").json()
    assert comparison["request"]["n_permutations"] == 0

    page.get_by_role("link", name="Comparisons").click()
    expect(page.get_by_role("row", name="Comparison: kind")).to_contain_text(comparison["summary"])
    check_accessibility(page)
    page.get_by_role("button", name="Actions for Comparison: kind").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("No comparisons yet")).to_be_visible()


def test_a_running_comparison_shows_what_has_finished_and_can_be_cancelled(
    page, api, check_accessibility
):
    methods = ["lda", "random_forest"]
    comparison = compare(api, upload(api), wait=0, methods=methods, n_permutations=9999)
    try:
        page.goto(f"/comparisons/{comparison['id']}")
        expect(page.get_by_text("1 of 2 methods finished")).to_be_visible()
        expect(page.get_by_role("row", name="LDA")).to_contain_text("samples correct")
        expect(page.get_by_role("progressbar", name="Progress of Random forest")).to_be_attached()
        check_accessibility(page)
        page.get_by_role("button", name="Cancel the rest").click()
        expect(page.get_by_role("row", name="Random forest")).to_contain_text("Cancelled")
    finally:
        api.post(f"/api/comparisons/{comparison['id']}/cancel")


def test_the_report_colours_classes_as_the_page_does(page, api):
    names = ["tea 10", "Tea 2", "été", "_blank", "Zest", "9", "10", "чай", "left out"]
    header, *lines = sensor_csv(n_samples=18).decode().splitlines()
    cells = [line.split(",") for line in lines]
    lines = [",".join([row[0], names[i // 3 % 9], *row[2:]]) for i, row in enumerate(cells)]
    rows = [i for i in range(len(lines)) if i // 3 % 9 != 8]
    experiment = upload(api, "\n".join([header, *lines]).encode())
    analysis = analyse(api, experiment, {"method": "pca", "label_column": "kind", "rows": rows})

    page.goto(f"/analyses/{analysis['id']}")
    plot = page.locator(".js-plotly-plot").filter(has_text="tea 10").first
    expect(plot).to_be_visible()
    on_page = plot.evaluate(
        "plot => Object.fromEntries(plot.data.filter(t => t.marker?.symbol)"
        ".map(t => [t.name, t.marker.color]))"
    )
    report = api.get(f"/api/analyses/{analysis['id']}/report.html").text
    entry = r"<use [^>]*style=\"fill: (#\w+)\"/>\s*(?:</g>\s*)+<g>\s*<text[^>]*>(.*?)<"
    legend = re.findall(entry, report)
    assert {name: color for color, name in legend} == {name: on_page[name] for name in names[:8]}
    assert len({color for color, _ in legend}) >= len(COLORS) - 1
