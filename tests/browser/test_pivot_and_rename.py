from playwright.sync_api import expect

from tests.tables.support import as_bytes
from tests.tables.test_pivots_and_names import LONG


def test_a_long_table_is_pivoted_and_its_columns_are_named(page):
    page.goto("/")
    file = {"name": "dyes.csv", "mimeType": "text/csv", "buffer": as_bytes(LONG)}
    page.get_by_label("Table file").set_input_files(file)
    page.get_by_role("button", name="Pivot by Dye").click()
    expect(page.get_by_role("status").first).to_contain_text("12 features")
    page.get_by_text("Columns and roles").click()
    page.get_by_label("Role of red B").select_option("metadata")
    for name in "blue", "methyl red, blue":
        page.get_by_label("New name of red B").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_label(f"Role of {name}")).to_have_value("metadata")
    page.get_by_role("button", name="Pivot a long table").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="New analysis")).to_be_visible()
    expect(page.get_by_text("methyl red, blue").first).to_be_visible()
