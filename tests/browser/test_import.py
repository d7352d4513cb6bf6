"""From a file to an experiment, and what can be done to its table."""

import csv
import io
import re
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.support.api import sensor_csv, upload

MARKUP = "<img src=renamed onerror=alert(1)>"


def as_file(content, name="table.csv"):
    buffer = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}


def table_of(header, leading_cells):
    """Rows that start with the given cells and end with three features."""
    rows = [
        f"{cells},{1.5 + row % 5},{row * 7 % 11 + 0.25},{(row * row % 13) / 8}"
        for row, cells in enumerate(leading_cells)
    ]
    return "\n".join([f"{header},red,green,blue", *rows])


def preview(page, content, name="table.csv"):
    page.goto("/")
    page.get_by_label("Table file").set_input_files(as_file(content, name))


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def finish_import(page, api):
    """The stored table, as rows of text."""
    button(page, "Import").click()
    page.wait_for_url("**/experiments/*")
    answer = api.get(f"/api/experiments/{page.url.rpartition('/')[2]}/table.csv")
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_an_example_opens_in_one_click(page, check_accessibility):
    page.goto("/")
    example = page.get_by_role("button", name="Open the example Wine")
    expect(example).to_be_visible()
    check_accessibility(page)
    example.click()
    expect(page.get_by_text("178 rows · 178 samples · 13 features")).to_be_visible()
    expect(page.get_by_role("cell", name="14.23").first).to_be_visible()
    check_accessibility(page)


def test_grouped_replicates_are_announced_and_can_be_undone(page, api, check_accessibility):
    names = [f"oil{oil}_{copy},{'AB'[oil % 2]}" for oil in range(6) for copy in "abc"]
    preview(page, table_of("sample,kind", names))
    expect(page.get_by_text("6 samples of 3 rows")).to_be_visible()
    check_accessibility(page)

    page.get_by_role("listitem").filter(has_text="are one sample").get_by_role("button").click()
    expect(page.get_by_text("18 samples of 1 row")).to_be_visible()
    button(page, "Undo").click()
    expect(page.get_by_text("6 samples of 3 rows")).to_be_visible()

    page.reload()
    assert len(finish_import(page, api)) == 18
    expect(page.get_by_text("18 rows · 6 samples · 3 features")).to_be_visible()


def test_a_fault_blocks_the_import_until_its_fix_is_chosen(page, api):
    lines = sensor_csv().decode().splitlines()
    lines[5] = lines[5].rpartition(",")[0] + ",spilt"
    preview(page, "\n".join(lines))
    fault = page.get_by_role("listitem").filter(has_text="spilt")
    expect(fault).to_be_visible()
    expect(button(page, "Import")).to_be_disabled()
    fault.get_by_role("button", name="missing").click()
    assert finish_import(page, api)[4]["dye_f"] == ""


def type_missing_and_click(page, code, target):
    button(page, "Missing and odd values").click()
    page.get_by_role("combobox", name="Also read as missing").fill(code)
    click_at_once(page, target)


def click_at_once(page, target):
    """By the mouse, since a locator would wait for the button to be enabled."""
    target.hover()
    page.mouse.down()
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()


def test_one_click_settles_a_typed_setting_and_takes_a_fix(page, api):
    rows = [f"{'AB'[row // 6]},S{row % 6 // 2}" for row in range(12)]
    preview(page, table_of("kind,sample", rows))
    type_missing_and_click(page, "-1", page.get_by_role("button", name="Combine"))
    expect(page.get_by_role("status").first).to_contain_text("6 samples")
    finish_import(page, api)
    stored = api.get(f"/api/experiments/{page.url.rpartition('/')[2]}").json()
    assert stored["options"]["missing_values"] == ["-1"]


def test_one_click_settles_a_typed_setting_and_stores_the_table(page, api):
    def type_and_click(code, action):
        type_missing_and_click(page, code, button(page, action))
        expect(page).to_have_url(re.compile(r"/experiments/\w+$"))
        return api.get(f"/api/experiments/{page.url.rpartition('/')[2]}").json()["options"]

    preview(page, sensor_csv())
    assert type_and_click("0", "Import")["missing_values"] == ["0"]
    page.get_by_role("link", name="Import settings").click()
    assert type_and_click("-1", "Save changes")["missing_values"] == ["0", "-1"]

    # Another layout is another table, so it has to be seen first.
    preview(page, sensor_csv())
    skip, held = page.get_by_label("Rows to skip"), []
    expect(button(page, "Import")).to_be_enabled()
    page.route("**/preview", lambda route: held.append(route))
    with page.expect_request("**/preview"):
        skip.fill("3")
    expect(button(page, "Import")).to_be_disabled(timeout=1_000)
    held.pop().continue_()
    expect(button(page, "Import")).to_be_enabled()
    expect(page.get_by_role("status").first).not_to_contain_text("36 rows")


def test_a_fix_that_names_long_columns_stays_in_its_panel(page):
    kind = "Kind of the material, as it is named in the register that the laboratory keeps of it"
    rows = [f"{'AB'[row // 6]},S{row % 6 // 2}" for row in range(12)]
    page.set_viewport_size({"width": 500, "height": 900})
    preview(page, table_of(f'"{kind}",sample', rows))
    fix = page.get_by_role("button", name="Combine").bounding_box()
    panel = page.get_by_role("region", name="How the file was read").bounding_box()
    assert fix["x"] + fix["width"] <= panel["x"] + panel["width"]


def test_a_file_that_is_no_table_says_so(page):
    preview(page, b"")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    expect(button(page, "Import")).to_be_disabled()


def test_cells_are_pasted_from_a_spreadsheet(page, api):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/")
    expect(page.get_by_text("Drop a table, a folder or a zip here")).to_be_visible()
    cells = sensor_csv().decode().replace(",", "\t").replace(".", ",")
    page.evaluate("text => navigator.clipboard.writeText(text)", cells)
    page.keyboard.press("ControlOrMeta+v")
    expected = list(csv.DictReader(io.StringIO(sensor_csv().decode())))
    assert float(finish_import(page, api)[7]["dye_c"]) == float(expected[7]["dye_c"])


def test_a_sheet_is_chosen_and_roles_change_in_bulk(page, check_accessibility):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for title, n_samples in (("Large", 12), ("Small", 6)):
        sheet = book.create_sheet(title)
        for line in sensor_csv(n_samples).decode().splitlines():
            sheet.append([float(cell) if "." in cell else cell for cell in line.split(",")])
    book.save(content)
    preview(page, content.getvalue(), "plates.xlsx")
    expect(page.get_by_text("36 rows · 12 samples · 6 features")).to_be_visible()
    page.get_by_label("Sheet").select_option("Small")
    expect(page.get_by_text("18 rows · 6 samples · 6 features")).to_be_visible()

    page.get_by_text("Columns and roles").click()
    page.get_by_role("checkbox", name="dye_b").click()
    page.get_by_role("checkbox", name="dye_e").click(modifiers=["Shift"])
    check_accessibility(page)
    button(page, "Use as metadata").click()
    expect(page.get_by_text("18 rows · 6 samples · 2 features")).to_be_visible()


def test_a_sample_and_a_label_are_built_with_their_groups_shown(page, api, check_accessibility):
    names = [f"{('green', 'black')[row // 6]}-{101 + 7 * row}" for row in range(12)]
    preview(page, table_of("name", names))
    dialog = page.get_by_role("dialog")

    button(page, "Build a sample or label column").click()
    dialog.get_by_role("radio", name="A label").check()
    expect(dialog).to_contain_text("2 groups of 6 rows")
    check_accessibility(page)
    button(dialog, "Add the column").click()

    button(page, "Build a sample or label column").click()
    dialog.get_by_text("Every n rows").click()
    expect(dialog).to_contain_text("4 samples of 3 rows")
    dialog.get_by_label("Consecutive rows").fill("2")
    expect(dialog).to_contain_text("6 samples of 2 rows")
    button(dialog, "Add the column").click()

    rows = finish_import(page, api)
    assert [row["label"] for row in rows] == ["green"] * 6 + ["black"] * 6
    expect(page.get_by_text("12 rows · 6 samples")).to_be_visible()


def test_files_are_joined_appended_downloaded_and_removed(page, api, check_accessibility):
    page.goto(f"/experiments/{upload(api)['id']}/files")
    dialog = page.get_by_role("dialog")
    origins = "\n".join(["sample,origin", *(f"S{n:03},{'NS'[n % 2]}land" for n in range(11))])
    page.get_by_label("Files to join").set_input_files(as_file(origins, "origins.csv"))
    expect(dialog.get_by_role("listitem").filter(has_text="S011")).to_be_visible()
    expect(dialog.get_by_role("columnheader", name="origin")).to_be_visible()
    check_accessibility(page)
    button(dialog, "Join").click()
    expect(dialog).to_be_hidden()

    plates = [as_file(sensor_csv(seed=seed), f"plate{seed}.csv") for seed in (1, 2)]
    page.get_by_label("Files to append").set_input_files(plates)
    button(dialog, "Append").click()
    expect(dialog).to_be_hidden()
    expect(page.get_by_text("108 rows · 12 samples")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="plate2.csv").click()
    assert Path(download.value.path()).read_bytes() == sensor_csv(seed=2)
    button(page, "Remove plate2.csv").click()
    button(dialog, "Remove").click()
    expect(page.get_by_text("72 rows · 12 samples")).to_be_visible()


def test_a_folder_is_sent_once_and_becomes_one_experiment(page, api, tmp_path, check_accessibility):
    files = {f"day{seed}/plate.csv": sensor_csv(seed=seed) for seed in range(3)}
    for name, content in (files | {"day1/empty.csv": b"", "README.md": b"Simulated."}).items():
        (tmp_path / "study" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "study" / name).write_bytes(content)
    sent = []
    page.on("request", lambda request: sent.append((request.method, request.url.split("/")[-1])))
    page.goto("/")
    page.get_by_label("Folder of files").set_input_files(tmp_path / "study")
    fault = page.get_by_role("listitem").filter(has_text="study/day1/empty.csv")
    button(fault, "Skip this file").click()
    expect(fault).to_contain_text("Skipped")
    check_accessibility(page)
    assert [row["Folder"] for row in finish_import(page, api)[::36]] == ["day0", "day1", "day2"]
    expect(page.get_by_role("heading", level=1)).to_have_text("study")
    assert sent.count(("POST", "uploads")) == 1


def test_the_grid_draws_only_what_is_in_view(page, api):
    content = sensor_csv(n_samples=150, n_features=200)
    page.goto(f"/experiments/{upload(api, content)['id']}")
    grid = page.get_by_role("table", name="Measurements")
    expect(grid.get_by_role("cell", name="S000").first).to_be_visible()
    grid.evaluate("grid => grid.scrollTo(grid.scrollWidth, grid.scrollHeight)")
    last_row = grid.get_by_role("row").last
    expect(last_row).to_contain_text("S149")
    last_value = float(content.rpartition(b",")[2])
    expect(last_row.get_by_role("cell").last).to_have_attribute("title", str(last_value))
    assert grid.get_by_role("cell").count() < 1000


def test_selected_rows_and_changed_roles_reach_the_analysis(page, api):
    page.goto(f"/experiments/{upload(api)['id']}")
    page.get_by_label("Select row 2", exact=True).click()
    page.get_by_label("Select row 7", exact=True).click(modifiers=["Shift"])
    expect(page.get_by_text("the 6 selected of 36 rows")).to_be_visible()

    button(page, "Select by value").click()
    for value in "AB":
        page.get_by_role("checkbox", name=value, exact=True).check()
    expect(page.get_by_text("24 rows match")).to_be_visible()
    button(page, "Select only these").click()
    page.get_by_role("button", name="dye_a Feature").click()
    page.get_by_role("menuitem", name="Use as metadata").click()
    expect(page.get_by_text("36 rows · 12 samples · 5 features")).to_be_visible()

    page.reload()
    page.get_by_role("link", name="New analysis").click()
    with page.expect_response(lambda response: "/analyses/check" in response.url) as checked:
        page.get_by_label("Method", exact=True).select_option("lda")
    assert checked.value.json()["request"]["rows"] == [r for r in range(36) if r // 3 % 3 < 2]


def test_import_settings_are_changed_later(page, api):
    page.goto(f"/experiments/{upload(api)['id']}/settings")
    page.get_by_text("Columns and roles").click()
    page.get_by_label("Role of kind").select_option("Sample")
    expect(page.get_by_text("3 samples of 12 rows")).to_be_visible()
    button(page, "Save changes").click()
    expect(page.get_by_role("table", name="Measurements")).to_be_visible()
    expect(page.get_by_text("36 rows · 3 samples")).to_be_visible()

    page.get_by_role("button", name="kind Sample").click()
    page.get_by_role("menuitem", name="Use as metadata").click()
    expect(page.get_by_text("36 rows · 12 samples")).to_be_visible()


def test_an_experiment_is_renamed_found_and_deleted(page, api):
    address = f"/experiments/{upload(api, name='Before')['id']}"
    page.goto(address)
    button(page, "Actions for Before").click()
    page.get_by_role("menuitem", name="Rename").click()
    page.get_by_role("dialog").get_by_label("Name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    page.get_by_role("link", name="Aliquot").click()
    page.get_by_label("Search experiments").fill("src=renamed")
    listed = page.get_by_role("table", name="Experiments").get_by_role("link")
    expect(listed).to_have_text([MARKUP])
    listed.click()
    page.wait_for_url(f"**{address}")
    button(page, f"Actions for {MARKUP}").click()
    page.get_by_role("menuitem", name="Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Experiments")
    expect(page.get_by_role("link", name=MARKUP)).to_have_count(0)
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("There is no such experiment")
