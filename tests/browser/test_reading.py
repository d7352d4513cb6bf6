"""Decimal commas, long names and a narrow window."""

import re

from playwright.sync_api import expect

from tests.support.api import fetch, sensor_csv, upload

LONG = "1-palmitoyl-2-oleoyl-sn-glycero-3-phosphocholine as its sodium adduct, isomer".replace(
    ",", ""
)
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
PLOT_SIZES = """[...document.querySelectorAll('.js-plotly-plot .nsewdrag')]
    .map((area) => area.getBoundingClientRect()).map((box) => Math.min(box.width, box.height))"""


def test_a_narrow_window_takes_commas_and_long_names(page, api):
    content = sensor_csv(18, 1).decode().replace("dye_", f"{LONG} ")
    experiment = upload(api, re.sub(",([ABC]),", rf",{LONG} \1,", content).encode())
    page.set_viewport_size({"width": 400, "height": 900})
    page.goto(f"/experiments/{experiment['id']}/analyses/new")

    folds = page.get_by_label("Number of Folds", exact=True)
    expect(folds).to_have_value("18")
    folds.fill("")
    folds.press_sequentially("1,5")
    expect(page.get_by_text("“Number of Folds” should be a whole number.").first).to_be_visible()
    folds.fill("3")
    page.get_by_role("button", name="Parameters").click()
    page.get_by_label("How to set Shrinkage").select_option("grid")
    page.get_by_role("textbox", name="Shrinkage").fill("0,1; 0,5")
    page.get_by_role("button", name="Run").click()

    metrics = page.get_by_role("table", name="Metrics")
    expect(metrics.get_by_role("columnheader", name="CV", exact=True)).to_be_visible()
    expect(metrics).not_to_contain_text("pooled")
    expect(page.get_by_role("rowheader", name=f"{LONG} B").first).to_have_text(re.compile("….* B$"))
    submitted = fetch(api, page.url.rsplit("/", 1)[1])["submitted"]
    assert submitted["params"] == {"shrinkage": [0.1, 0.5]}
    assert submitted["n_permutations"] > 0

    def check_plots():
        expect(page.locator(".js-plotly-plot .nsewdrag").first).to_be_attached()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert page.evaluate(OVERFLOW) <= 0
        assert min(page.evaluate(PLOT_SIZES)) > 130

    page.get_by_role("link", name="Features", exact=True).click()
    check_plots()

    # Nobody chose those permutations, so a slower method need not run them.
    page.get_by_role("link", name="Change and rerun").click()
    expect(page.get_by_label("Permutation test")).to_have_value("")
    page.get_by_role("link", name="Explore").click()
    check_plots()
