"""What the user chose survives other pages, other tabs and changes to the table."""

import re

from playwright.sync_api import expect

from tests.browser.test_dialog import button, expect_scheme, field, run
from tests.support.api import ENDLESS, LDA, analyse, sensor_csv, submit, upload


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def tick(page, first, last):
    page.get_by_role("checkbox", name=re.compile(rf"row {first}$", re.I)).click()
    page.get_by_role("checkbox", name=re.compile(rf"row {last}$", re.I)).click(modifiers=["Shift"])


def test_a_rerun_keeps_its_choices_and_the_list_tells_it_apart(page, api):
    experiment = upload(api)
    bubble = {"row": 3, "reason": "Bubble", "after_fit": True}
    first = analyse(api, experiment, {**LDA, "exclusions": [bubble]})
    api.patch(f"/api/analyses/{first['id']}", json={"name": "For the paper"})
    page.goto(f"/analyses/{first['id']}/validation")
    link(page, "Set up a permutation test").click()
    expect(page.get_by_text("1 row excluded (Bubble), of S001")).to_be_visible()
    field(page, "Method").select_option("random_forest")
    expect(field(page, "Permutation test")).to_have_value("999")
    field(page, "Number of Folds").fill("4")

    link(page, "For the paper").click()
    expect(page.get_by_role("table", name="Excluded rows")).to_contain_text("S001")
    link(page, "Change and rerun").click()
    expect(page.get_by_text("These are the settings of")).to_be_visible()
    expect_scheme(page, "group", 12)
    button(page, "Bring them back").click()
    expect_scheme(page, "group", 4)
    button(page, "Discard changes").click()

    field(page, "Label column").select_option("sample_name")
    expect(page.get_by_text("(Bubble)")).to_have_count(0)
    field(page, "Label column").select_option("kind")
    field(page, "Number of Folds").fill("3")
    button(page, "Exclude them again").click()
    expect(page.get_by_text("(Bubble)")).to_be_visible()
    expect(button(page, "Exclude them again")).to_have_count(0)
    button(page, "Discard changes").click()

    button(page, "Preprocessing").click()
    search = page.get_by_role("combobox", name="Features to leave out")
    search.fill("none such")
    search.press("Enter")
    search.press("Escape")
    search.press("Enter")
    link(page, "Choose rows in the table").click()
    tick(page, 1, 18)
    page.go_back()
    second = run(page, api)
    assert (second["name"], second["request"]["rows"]) == ("For the paper", list(range(18)))

    submit(api, experiment, ENDLESS)
    link(page, "Analyses").click()
    lines = page.get_by_role("table", name="Analyses").get_by_role("row")
    button(page, "Cancel Random").click()
    expect(lines).to_have_count(1 + 3)
    expect(lines.nth(1)).to_contain_text("Cancelled")
    expect(lines.nth(2)).to_contain_text("Selected rows: 18")


def test_selections_and_unsaved_work_are_kept_or_guarded(page, api, check_accessibility):
    experiment = upload(api)
    home = f"/experiments/{experiment['id']}"
    added = api.post(f"/api{home}/append", files={"file": ("more.csv", sensor_csv(seed=1))}).json()
    api.put(f"/api{home}/selection", json={"rows": [70, 71]})
    page.goto(home)
    tick(page, 1, 18)
    button(page, "Selections").click()
    page.get_by_role("menuitem", name="Save the ticked rows").click()
    field(page, "Name").fill("Early")
    button(page.get_by_role("dialog"), "Save").click()
    button(page, "Selections").click()
    page.get_by_role("menuitem", name="Rename or delete").click()
    button(page, "Actions for Early").click()
    page.get_by_role("menuitem", name="Rename", exact=True).click()
    field(page, "Name").fill("First half")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text(["First half (20 rows)"])
    button(page, "Close").click()

    link(page, "Explore").click()
    button(page, "Add step").click()
    page.get_by_role("menuitem", name="SNV").click()
    link(page, "New analysis").click()
    field(page, "Rows to use").select_option(label="First half")
    field(page, "Number of Folds").fill("3")

    # Another tab changes the table while this one edits the import settings.
    link(page, "Import settings").click()
    page.get_by_text("Columns and roles").click()
    field(page, "Role of dye_b").select_option("metadata")
    link(page, "Table").click()
    button(page.get_by_role("dialog", name="Leave without saving"), "Cancel").click()
    api.patch(f"/api{home}", json={"roles": {"dye_a": "metadata"}})
    api.delete(f"/api{home}/files/{added['files'][1]['id']}")
    button(page, "Save changes").click()
    expect(page.get_by_text("2 of the 20 selected rows are not in this table")).to_be_visible()
    roles = api.get(f"/api{home}").json()["options"]["roles"]
    assert roles == {"dye_a": "metadata", "dye_b": "metadata"}

    link(page, "New analysis").click()
    with page.context.new_page() as reopened:
        reopened.goto(f"{home}/explore")
        expect(reopened.get_by_role("group", name="Step 1: SNV")).to_be_visible()
        button(reopened, "Clear selection (18 rows)").click()
        link(reopened, "New analysis").click()
        expect(reopened.get_by_text("2 of the 20 selected rows")).to_be_visible()
        expect(field(reopened, "Number of Folds")).to_have_value("3")
        check_accessibility(reopened)
        assert run(reopened, api)["request"]["rows"] == list(range(18))
    page.reload()
    expect(field(page, "Number of Folds")).to_have_value("3")
