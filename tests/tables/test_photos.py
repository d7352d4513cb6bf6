import colorsys
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from aliquot.errors import InputError
from aliquot.tables.combine.sorting import sort_files
from aliquot.tables.formats import colour
from aliquot.tables.formats.source import Source
from aliquot.tables.options import FileOptions, ImportOptions
from aliquot.tables.reader import read_table
from tests.support.pictures import draw_plate, dyes, saved
from tests.tables.support import as_bytes, note, read, refusal, spectra

DYES = dyes(3, 4)
PLATE = draw_plate(DYES)
EVERY_COLOUR = ["rgb", "lab", "hsv", "absorbance", "delta_e"]
RED, BLUE = [255, 0, 0], [0, 0, 255]
RED_LAB, BLUE_LAB = [53.2408, 80.0925, 67.2032], [32.2970, 79.1875, -107.8602]
RED_TO_BLUE = np.linalg.norm(np.subtract(RED_LAB, BLUE_LAB))


def pictures(files, **options):
    first, *others = (Source(name, content) for name, content in files.items())
    return read_table(first, ImportOptions(**options), [(s, FileOptions()) for s in others])


def one(drawn=PLATE, **photo):
    return pictures({"plate.png": drawn.saved()}, photo=photo)


def test_colour_spaces_give_the_published_values():
    np.testing.assert_allclose(colour.lab(np.array([RED, BLUE])), [RED_LAB, BLUE_LAB], atol=0.001)
    levels = DYES.reshape(-1, 3).astype(float)
    expected = np.array([colorsys.rgb_to_hsv(*each / 255) for each in levels]) * [360, 100, 100]
    np.testing.assert_allclose(colour.hsv(levels), expected)
    np.testing.assert_allclose(colour.absorbance(np.array([255, 25.5, 2.55])), [0, 1, 2])


def test_a_well_is_a_row():
    reading = one()
    assert reading.table.column_names == ["Well", "R", "G", "B"]
    assert reading.table.sample_names[:5] == ["A1", "A2", "A3", "A4", "B1"]
    np.testing.assert_array_equal(reading.table.features, DYES.reshape(-1, 3))
    assert "top left" in note(reading, "photo_a1").message
    assert "photographs (each well's colour was the median" in reading.table.plates.method


@pytest.mark.parametrize(
    ("photo", "expected"),
    [
        ({"a1": "bottom right"}, DYES[::-1, ::-1]),
        ({"a1": "top right"}, DYES[:, ::-1]),
        ({"corners": PLATE.corners[[2, 3, 0, 1]].tolist()}, DYES[::-1, ::-1]),
        ({"corners": PLATE.corners[[0, 3, 2, 1]].tolist()}, DYES.swapaxes(0, 1)),
    ],
)
def test_the_user_says_which_well_is_a1(photo, expected):
    reading = one(**photo)
    np.testing.assert_array_equal(reading.table.features, expected.reshape(-1, 3))
    assert not [each for each in reading.notes if each.code.startswith("photo")]


def test_corners_follow_a_plate_that_moved_or_else_are_doubted():
    files = {"x.png": PLATE.saved(), "y.png": draw_plate(DYES, shift=(14, 9)).saved()}
    photo = {"corners": PLATE.corners[[2, 3, 0, 1]].tolist()}
    doubt = note(pictures(files, photo=photo), "photo_grid_doubtful")
    assert doubt.message.startswith('"y.png": The grid is in doubt: the wells seem to lie')
    followed = pictures(files, photo=photo | {"follow": True}).table
    np.testing.assert_array_equal(followed.features, np.tile(DYES.reshape(-1, 3)[::-1], (2, 1)))


def test_without_a_grid_the_picture_is_shown_and_nothing_is_imported():
    blank = pictures({"wall.png": saved(Image.new("RGB", (90, 60), "grey"))})
    crossed = one(corners=PLATE.corners[[0, 1, 3, 2]].tolist())
    beside = one(corners=(PLATE.corners + 5000).tolist())
    for reading in (blank, crossed, beside):
        assert reading.errors[0].code == "photo_no_grid"
        assert reading.table.plates.photos[0].picture.startswith("data:image/jpeg")


def test_white_balance_undoes_a_lamps_colour():
    def under_lamp(levels):  # With sRGB's curve written out, apart from the product's.
        light = ((levels / 255 + 0.055) / 1.055) ** 2.4 * [0.9, 0.7, 0.5]
        return ((1.055 * light ** (1 / 2.4) - 0.055) * 255).round().astype(int)

    drawn = draw_plate(under_lamp(DYES + 20), paper=tuple(under_lamp(np.full(3, 255))))
    balanced = one(drawn, white=[-1, 0]).table
    np.testing.assert_allclose(balanced.features, DYES.reshape(-1, 3) + 20, atol=1.5)
    assert "outside the picture" in one(drawn, white=[-9, 0]).errors[0].message


def test_before_and_after_give_differences_with_hue_on_its_circle():
    before, after = DYES.copy(), DYES + 10
    before[0, :2], after[0, :2] = [RED, [240, 0, 40]], [BLUE, [240, 40, 0]]
    files = {"p_after.png": draw_plate(after).saved(), "p_before.png": draw_plate(before).saved()}
    plate = {"signal": "difference"}
    table = pictures(files, plate=plate, photo={"colour": ["rgb", "hsv", "delta_e"]}).table
    assert table.feature_names == ["R", "G", "B", "H", "S", "V", "ΔE"]
    np.testing.assert_array_equal(table.features[:, :3], (after - before).reshape(-1, 3))
    assert table.features[0, -1] == pytest.approx(RED_TO_BLUE, abs=0.01)
    assert table.features[1, 3] == pytest.approx(20)


def test_replicate_hues_are_combined_on_their_circle():
    dyes = DYES.copy()
    dyes[0] = [240, 0, 40], [240, 80, 0], [0, 240, 200], [0, 200, 240]
    samples = {"A1": "red", "A2": "red", "A3": "cyan", "A4": "cyan"}
    plate = {"map": {"rows": 3, "columns": 4, "variables": {"sample": samples}}, "combine": "mean"}
    files = {"p.png": draw_plate(dyes).saved()}
    table = pictures(files, plate=plate, photo={"colour": ["hsv"]}).table
    assert table.features[:, 0] == pytest.approx([5, 180])


def test_a_table_of_colours_gets_a_photographs_features():
    rows = [[f"S{n}", *levels] for n, levels in enumerate(DYES.reshape(-1, 3))]
    table = read([["sample_name", "R", "G", "B"], *rows], photo={"colour": EVERY_COLOUR})
    photographed = one(colour=EVERY_COLOUR).table
    assert table.feature_names == photographed.feature_names
    np.testing.assert_allclose(table.features, photographed.features)


def test_delta_e_in_a_table_runs_from_before_to_after():
    names = [f"dye1_{channel}_{when}" for when in ("before", "after") for channel in "RGB"]
    rows = [["sample_name", *names], ["a", *RED, *BLUE], ["b", *BLUE, *BLUE], ["c", *[9] * 6]]
    table = read(rows, photo={"colour": ["delta_e"]})
    assert table.feature_names == ["dye1_ΔE_after"]
    np.testing.assert_allclose(table.features[:, 0], [RED_TO_BLUE, 0, 0], atol=0.01)
    rows[1][1] = -4
    assert "not differences" in refusal(rows, photo={"colour": ["lab"]})


def test_a_picture_past_the_limit_is_refused_before_it_is_decoded():
    """The file holds no pixels, so decoding it would call it damaged."""
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    content = b"\x89PNG\r\n\x1a\n" + chunk + b"\0\0\0\0IDAT"
    assert "20,000 x 20,000 pixels; the limit is 80 megapixels" in refusal(content)


def test_other_pictures_are_refused_with_the_remedy():
    assert "Export the picture as JPEG" in refusal(b"\0\0\0\x18ftypheic" + bytes(40))
    with pytest.raises(InputError, match=r"cut\.jpg: The picture is damaged or cut off"):
        pictures({"whole.png": PLATE.saved(), "cut.jpg": PLATE.saved("JPEG")[:1500]})


def test_a_picture_among_spectra_is_named_and_does_not_displace_them():
    rows = [["name", *range(400, 440)], *([f"s{n}", *x] for n, x in enumerate(spectra(4, 40)))]
    sources = [Source("specimen.png", PLATE.saved()), Source("scans.csv", as_bytes(rows))]
    first, stray = sort_files(sources, ImportOptions()).measurements
    reading = read_table(first, ImportOptions(), [(stray, FileOptions())])
    assert reading.table.n_rows == 4
    assert "specimen.png" in reading.errors[0].message
