"""Follows docs/first-analysis.md, and holds it to what the pages say."""

import re
from pathlib import Path

from playwright.sync_api import expect

MANUAL = (Path(__file__).parents[2] / "docs" / "first-analysis.md").read_text(encoding="utf-8")


def test_the_manual_leads_from_the_example_to_a_report(page):
    unvisited = re.findall(r"\*\*(.+?)\*\*", MANUAL)

    def find(role, name):
        assert unvisited.pop(0) == name
        return page.get_by_role(role, name=name, exact=True)

    page.goto("/")
    verb, example = unvisited.pop(0), unvisited.pop(0)
    page.get_by_role("button", name=f"{verb} the example {example}").click()
    find("link", "New analysis").click()

    for name, value in re.findall(r"^\| \*\*(.+?)\*\* \| (.+?) \|", MANUAL, re.MULTILINE):
        if value.isdigit():
            expect(find("textbox", name)).to_have_value(value)
        else:
            expect(find("combobox", name).locator("option:checked")).to_have_text(value)
    find("button", "Run analysis").click()

    answer = " ".join(re.findall(r"^> (.+)", MANUAL, re.MULTILINE))
    expect(page.get_by_role("region", name="Answer").locator("p").first).to_have_text(answer)
    expect(find("table", "Which samples were wrong")).to_contain_text("1 of 6")
    find("link", "Scores").click()
    page.get_by_text(unvisited.pop(0), exact=True).click()
    expect(page.get_by_role("figure", name="Out-of-fold scores")).to_be_visible()

    find("button", "Publish").click()
    with page.expect_popup() as opened:
        find("menuitem", "Open report").click()
    expect(opened.value.get_by_text(answer)).to_be_visible()
    expect(opened.value.get_by_role("heading", name="Methods")).to_be_visible()
    opened.value.close()

    expect(find("link", "Change and rerun")).to_be_visible()
    expect(find("button", "Compare methods")).to_be_visible()
    expect(find("link", "Outliers")).to_be_visible()
    expect(find("link", "Predict")).to_be_visible()
    assert not unvisited
