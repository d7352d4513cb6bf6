"""From “Find the best model” to one of its candidates."""

import re

from playwright.sync_api import expect

from tests.browser.test_compare_and_publish import simulated_nir_csv
from tests.support.api import analyse


def test_a_search_is_narrowed_read_and_its_candidate_rerun(page, api, check_accessibility):
    page.goto("/")
    file = {"name": "wheat.csv", "mimeType": "text/csv", "buffer": simulated_nir_csv()}
    page.get_by_label("Table file").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="New analysis").click()
    page.get_by_label("Method", exact=True).select_option(label="Find the best model")
    page.get_by_role("button", name="Search 30 recipes with PLS, Ridge").click()
    page.get_by_label("Breadth").select_option("narrow")
    page.get_by_label("Derivatives").uncheck()
    expect(page.get_by_text("2 recipes: Raw, centred; SNV, centred.")).to_be_visible()
    page.get_by_role("button", name="Run analysis").click()

    page.get_by_role("link", name="Search", exact=True).click()
    expect(page.get_by_text("Of 4 candidates, the search on all rows chose")).to_be_visible()
    expect(page.get_by_text("The final model is ringed.")).to_be_visible()
    check_accessibility(page)
    search = page.url
    page.get_by_role("link", name="Change and rerun").click()
    page.get_by_label("Method", exact=True).select_option("pls")
    with page.expect_request(re.compile(r"/analyses(\?|$)")) as sent:
        page.get_by_role("button", name="Run analysis").click()
    assert "search" not in sent.value.post_data_json
    expect(page.get_by_role("link", name="Change and rerun")).to_be_visible()

    page.goto(search)
    other, candidate = (
        page.get_by_role("link", name=f"Open in the dialog: {name}").get_attribute("href")
        for name in ("PLS, Raw, centred", "Ridge, SNV, centred")
    )
    # As in new tabs: the address says it all, whatever was left unfinished at another.
    page.goto(other)
    page.get_by_label("Number of Folds", exact=True).fill("3")
    page.goto(candidate)
    expect(page.get_by_label("Method", exact=True)).to_have_value("ridge")
    expect(page.get_by_text("picked from a search of 4 candidates")).to_be_visible()
    page.get_by_role("button", name="Run analysis").click()
    expect(page.get_by_text(re.compile("optimistic: a search on the same"))).to_be_visible()

    # The mark lasts for as long as anything that was picked does.
    page.get_by_role("link", name="Change and rerun").click()
    page.get_by_label("Method", exact=True).select_option("pca")
    page.get_by_role("button", name="Run analysis").click()
    page.get_by_role("link", name="Change and rerun").click()
    page.get_by_label("Method", exact=True).select_option(label="Find the best model")
    mark, scaling = page.get_by_text("flatters this search"), page.get_by_label("Scaling").first
    expect(mark).to_be_visible()
    page.get_by_role("button", name="Add step").click()
    page.get_by_role("menuitem", name="Axis range").click()
    label = page.get_by_label("Label column", exact=True)
    former = label.input_value()
    label.select_option("")
    expect(page.get_by_text("is taken back: the steps that it added.")).to_be_visible()
    expect(page.get_by_role("group", name=re.compile(r"^Step \d"))).to_contain_text(["Axis range"])
    expect(page.get_by_role("group", name="SNV")).to_have_count(0)
    label.select_option(former)
    expect(page.get_by_role("button", name="Search 30 recipes")).to_be_visible()
    expect(mark).to_have_count(0)
    expect(scaling.locator("option:checked")).to_have_text("Varies by recipe")

    # Long recipes beside long settings fit half a screen.
    wine = api.post("/api/examples/wine").json()
    request = {"method": "auto", "label_column": wine["suggested_label"], "cv_folds": 2}
    found = analyse(api, wine, request | {"scaling": "autoscale"})
    page.set_viewport_size({"width": 700, "height": 900})
    page.goto(f"/analyses/{found['id']}/search")
    frame = page.get_by_role("table", name="Candidates").locator("..")
    assert frame.evaluate("each => each.scrollWidth - each.clientWidth") == 0
