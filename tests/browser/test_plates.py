"""From simulated raw plates, through a map painted on the page, to verdicts on a new plate."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_import import as_file, button, click_at_once, finish_import
from tests.support.api import analyse

SENSORS = ["none", "red", "blue", "<b>green</b>"]
RESPONSES = {"tea": [0, 0.9, 0.5, 0.2], "coffee": [0, 0.3, 0.6, 0.8]}
PASTE = """(element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def simulated_plate(drink, seed):
    """A sensor a column, three times over. Rows A to F hold the drink, G and H are blanks."""
    shares = np.tile([RESPONSES[drink]] * 6 + [[0, 1, 1, 1]] * 2, 3)
    return (100 + 1000 * shares + np.random.default_rng(seed).normal(0, 10, (8, 12))).round(1)


def as_grid(name, values):
    rows = [["", *range(1, 13)], *([a, *row] for a, row in zip("ABCDEFGH", values, strict=True))]
    return as_file("\n".join(",".join(map(str, row)) for row in rows), f"{name}.csv")


def well(scope, name):
    return scope.locator(f"[role=gridcell][aria-label^='{name}:']")


def paint_map(page, check_accessibility):
    button(page, "Add a plate map").click()
    painter = page.get_by_role("dialog", name="Plate map")
    grid = painter.get_by_role("grid")
    expect(grid).to_be_focused()
    grid.evaluate(PASTE, "\t".join(SENSORS[:3]))
    page.keyboard.press("ArrowRight")
    page.keyboard.type(SENSORS[3])
    page.keyboard.press("Enter")
    well(grid, "A1").drag_to(well(grid, "A4"))
    button(painter, "Repeat").click()
    page.get_by_role("menuitem", name="Over the whole plate").click()
    painter.get_by_text("Role", exact=True).click()
    grid.get_by_role("rowheader", name="G").drag_to(grid.get_by_role("rowheader", name="H"))
    page.keyboard.press("b")
    page.keyboard.press("Control+z")
    expect(well(grid, "H12")).to_have_accessible_name(f"H12: sensor {SENSORS[3]}, sample")
    button(painter, "Redo").click()
    expect(well(grid, "H12")).to_have_accessible_name(f"H12: sensor {SENSORS[3]}, blank")
    check_accessibility(page)

    page.keyboard.press("Escape")
    button(page.get_by_role("dialog", name="Discard your changes"), "Cancel").click()
    button(painter, "Save").click()
    page.get_by_label("Name", exact=True).fill("Drinks")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Save the map")).to_have_count(0)
    with page.expect_download() as download:
        button(painter, "Download as grids").click()
    assert "H,blank,blank" in download.value.path().read_text(encoding="utf-8-sig")
    button(painter, "Use this map").click()


def test_a_painted_map_turns_plates_into_verdicts(page, api, check_accessibility):
    plates = {
        f"{drink}_{n}": simulated_plate(drink, 10 * len(drink) + n)
        for drink in RESPONSES
        for n in range(1, 6)
    }
    plates["coffee_1"][1, 1] = 9000
    page.goto("/")
    page.get_by_label("Table file").set_input_files([as_grid(*each) for each in plates.items()])
    paint_map(page, check_accessibility)

    page.get_by_role("combobox", name="Background").click()
    page.get_by_role("option", name="none").click()
    page.get_by_label("Replicate wells").select_option("mean")
    # The fix replaces all the plates' options, and must keep what is being typed.
    page.get_by_label("Column for the part").first.fill("drink")
    click_at_once(page, button(page, "Divide by the blank"))
    signal = page.get_by_role("combobox", name="Signal")
    expect(signal).to_have_value("ratio")
    signal.select_option("difference")
    expect(signal).to_have_value("difference")
    signal.select_option("ratio")
    page.get_by_role("radio", name="coffee_1").click()
    for name in ("B2", "C3"):
        well(page, name).click()
        page.get_by_label("Reason").fill("Bubble")
        page.keyboard.press("Enter")
    well(page, "C3").click()
    expect(page.get_by_role("list", name="Wells left out")).to_have_text(
        "Left out: B2 of coffee_1 (Bubble)"
    )
    expect(page.get_by_role("note", name="Formula")).to_contain_text("For example")
    check_accessibility(page)
    page.get_by_role("link", name="Experiments").last.click()
    button(page.get_by_role("dialog", name="Leave without"), "Cancel").click()

    rows = finish_import(page, api)
    plates["coffee_1"][1, 1] = np.nan
    assert {row["Plate"] for row in rows} == set(plates)
    for row in rows:
        blocks = plates[row["Plate"]].reshape(8, 3, 4)
        drink, blank = np.nanmean(blocks[:6], axis=(0, 1)), blocks[6:].mean(axis=(0, 1))
        expected = (drink[1:] - drink[0]) / (blank[1:] - blank[0])
        assert [float(row[name]) for name in SENSORS[1:]] == pytest.approx(expected)

    # The unknown went into the reader the wrong way round, so it gets the saved map, turned.
    experiment = {"id": page.url.rpartition("/")[2]}
    analysis = analyse(api, experiment, {"method": "lda", "label_column": "drink"})
    page.goto(f"/analyses/{analysis['id']}/predict")
    unknown = as_grid("unknown", plates["tea_1"][::-1, ::-1] + 1)
    page.get_by_label("Table file").set_input_files(unknown)
    button(page, "Edit the plate map").click()
    button(page, "Load").click()
    page.get_by_role("menuitem", name="Drinks").click()
    button(page, "Turn by 180°").click()
    button(page, "Use this map").click()
    button(page, "Predict").click()
    verdicts = page.get_by_role("grid", name="Verdicts on unknown")
    expect(well(verdicts, "H1")).to_have_accessible_name("H1: tea (sample unknown)")
    expect(well(verdicts, "A1")).to_have_accessible_name(f"A1: sensor {SENSORS[3]}, blank")
    check_accessibility(page)
