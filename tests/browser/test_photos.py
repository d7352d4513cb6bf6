from playwright.sync_api import expect

from tests.support.pictures import draw_plate, dyes

DYES = dyes(3, 4)


def described(well, place):
    return "{}: R {}, G {}, B {}".format(well, *DYES[place])


def test_corners_and_a1_are_set_on_one_picture_and_carry_over(page, check_accessibility):
    page.goto("/")
    drawn = {"x.png": draw_plate(DYES), "y.png": draw_plate(DYES, shift=(15, 10))}
    page.get_by_label("Table file").set_input_files(
        [{"name": n, "mimeType": "image/png", "buffer": d.saved()} for n, d in drawn.items()]
    )
    section = page.get_by_role("region", name="Photographs")
    a1 = section.get_by_role("gridcell").first
    expect(a1).to_have_accessible_name(described("A1", (0, 0)))
    check_accessibility(page)
    section.get_by_label("A1 is").select_option("Bottom right")
    expect(a1).to_have_accessible_name(described("A1", (2, 3)))
    section.get_by_label("Picture", exact=True).select_option("y.png")
    expect(a1).to_have_accessible_name(described("A1", (2, 3)))

    corner, opposite = (section.get_by_role("button", name=f"Corner {n}") for n in ("A1", "A4"))
    start, end = corner.bounding_box(), opposite.bounding_box()
    corner.hover()
    page.mouse.down()
    page.mouse.move(
        (2 * start["x"] + end["x"]) / 3 + end["width"] / 2, end["y"] + end["height"] / 2
    )
    page.mouse.up()
    expect(a1).to_have_accessible_name(described("A1", (2, 2)))
    for _ in range(7):
        corner.press("Shift+ArrowRight")
    expect(a1).not_to_have_accessible_name(described("A1", (2, 2)))

    section.get_by_role("button", name="Find the grid again").click()
    page.get_by_label("CIELAB").check()
    expect(page.get_by_role("status").first).to_contain_text("6 features")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="New analysis")).to_be_visible()
