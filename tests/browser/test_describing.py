"""Clustering and feature statistics, from the dialog to their own tabs."""

from playwright.sync_api import expect

from tests.support.api import analyse, sensor_csv, upload


def test_a_feature_is_found_in_the_table_and_shown(page, api, check_accessibility):
    page.goto(f"/experiments/{upload(api)['id']}/analyses/new")
    page.get_by_role("combobox", name="Method", exact=True).select_option("feature_statistics")
    expect(page.get_by_role("button", name="Compare methods")).to_have_count(0)
    page.get_by_role("button", name="Run analysis").click()
    expect(page.get_by_role("region", name="Answer")).to_contain_text("on 12 samples")
    tabs = page.get_by_role("navigation", name="Result").get_by_role("link")
    expect(tabs).to_have_text(["Summary", "Fingerprint"])

    page.get_by_role("searchbox", name="Find a feature").fill("E_D")
    names = page.get_by_role("table", name="Feature statistics").locator("tbody button")
    expect(names).to_have_text(["dye_d"])
    names.click()
    boxes = page.get_by_role("figure", name="dye_d")
    expect(boxes.locator("path.box")).to_have_count(3)
    expect(boxes.locator(".scatterlayer .point")).to_have_count(12)
    check_accessibility(page)

    request = {"method": "feature_statistics", "label_column": "kind"}
    page.goto(f"/analyses/{analyse(api, upload(api, sensor_csv(90)), request)['id']}")
    expect(page.get_by_role("heading", name="(q = ")).to_contain_text("e-\N{WORD JOINER}")


def test_a_clustering_has_a_tree_and_a_fingerprint_but_no_model(page, api):
    content = sensor_csv().replace(b"dye_a,dye_b,dye_c,dye_d,dye_e,dye_f", b"R1,G1,B1,R2,G2,B2")
    request = {"method": "hca", "label_column": "kind", "average_replicates": True}
    address = f"/analyses/{analyse(api, upload(api, content), request)['id']}"
    assert "no model" in api.get(f"/api{address}/diagnostics").text
    page.goto(address)
    expect(page.get_by_role("figure", name="Dendrogram").locator(".ytick")).to_have_count(12)
    page.get_by_role("link", name="Fingerprint").click()
    figure = page.get_by_role("figure")
    expect(figure.locator(".scatterlayer .point")).to_have_count(3 * 2)
    figure.get_by_text("Bars").click()
    expect(figure.locator(".errorbar")).to_have_count(3 * 6)
