"""The views of a table that need no model."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.api import sensor_csv, upload

MARKUP = "<b>bold</b>"


@pytest.fixture
def sensors(api):
    """Row 5 has a wild value, row 9 a gap, and class A a name that looks like markup."""
    rows = [line.split(",") for line in sensor_csv().decode().splitlines()]
    rows[5][3], rows[9][4] = "40", ""
    content = "\n".join(map(",".join, rows)).replace(",A,", f",{MARKUP},").replace("S002", "=1+1")
    return f"/experiments/{upload(api, content.encode())['id']}/explore"


def lines_of(figure):
    return figure.locator(".scatterlayer .trace")


def test_a_recipe_is_previewed_and_has_an_address(page, api, check_accessibility):
    coffee = api.post("/api/examples/coffee").json()
    page.goto(f"/experiments/{coffee['id']}/explore")
    raw = page.get_by_role("figure", name="Raw spectra")
    expect(lines_of(raw)).to_have_count(60)
    expect(raw).to_contain_text("Raw data.")

    page.get_by_role("button", name="Add step").click()
    page.get_by_role("menuitem", name="Savitzky-Golay").click()
    page.get_by_label("Window").fill("4")
    expect(page.get_by_role("alert")).to_contain_text("odd window")
    page.get_by_label("Window").fill("15")
    expect(page.get_by_role("alert")).to_be_hidden()

    page.reload()
    processed = page.get_by_role("figure", name="Processed spectra")
    expect(processed).to_contain_text("Processed data: Savitzky-Golay.")
    page.get_by_text("Class means").click()
    expect(lines_of(processed)).to_have_count(3)
    check_accessibility(page)

    page.goto(page.get_by_role("link", name="Analyse with this recipe").get_attribute("href"))
    page.wait_for_url("**/analyses/new*")
    expect(page.get_by_label("Window")).to_have_value("15")
    address = page.url
    page.get_by_role("link", name="Skip to the content").press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    assert page.url == address
    for broken in (address[:-9], address.partition("#")[0] + '#settings={"features":5}'):
        page.goto("about:blank")
        page.goto(broken)
        expect(page.get_by_text("settings that this address names were not found")).to_be_visible()


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_every_view_draws_the_table(page, sensors, check_accessibility, color_scheme):
    page.emulate_media(color_scheme=color_scheme)
    page.goto(sensors)
    for view, title, text in [
        ("Response profiles", "Raw response profiles", MARKUP),
        ("Heat map", "Clustered heat map", "Processed data: Fill missing values."),
        ("Replicate agreement", "Distance of each replicate", "S011"),
        ("Missing values", "Missing values by feature", "dye_c"),
    ]:
        page.get_by_role("link", name=view).click()
        expect(page.get_by_role("figure", name=title)).to_contain_text(text)
        check_accessibility(page)
    expect(page.get_by_text("1 of 216 raw values (0.5%) is missing")).to_be_visible()


def test_an_unusual_replicate_is_listed_and_deselected(page, sensors):
    page.goto(f"{sensors}/replicates")
    first = page.get_by_role("table", name="Replicate distances").get_by_role("row").nth(1)
    expect(first).to_contain_text("S001")
    expect(first).to_contain_text("dye_b")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download Replicate distances as CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["Row"]) == (36, "5")
    assert "'=1+1" in {row["Sample"] for row in rows}

    page.get_by_role("button", name="Deselect the").click()
    page.get_by_role("link", name="Table", exact=True).click()
    expect(page.get_by_label("Select row 4", exact=True)).to_be_checked()
    expect(page.get_by_label("Select row 5", exact=True)).not_to_be_checked()
