import json

import numpy as np
import pandas as pd
import pytest
from PIL import ExifTags, Image, ImageCms

from aliquot.tables.photo_schemas import PhotoOptions
from aliquot.tables.plates.photos.sampling import robust_colours, sample
from tests.support.pictures import draw_plate, dyes, saved


def sampled(content, **options):
    return sample(content, "plate.png", PhotoOptions(**options), None)


def assert_read(drawn, content, levels=1, colours=None, **options):
    result = sampled(content, **options)
    assert (result.grid.shape, result.grid.doubt) == (drawn.colours.shape[:2], None)
    assert np.abs(result.grid.corners - drawn.corners).max() < 0.1 * drawn.pitch
    expected = drawn.colours if colours is None else colours
    np.testing.assert_allclose(result.colours, expected, atol=levels)
    return result


@pytest.mark.parametrize(
    ("shape", "drawing"),
    [
        ((8, 12), {"turn": 7, "glare": 0.11}),  # Glare covers more than half of each spot.
        ((8, 12), {"turn": 92, "pitch": 20}),
        ((16, 24), {"turn": -3, "pitch": 16}),
        ((2, 3), {"pitch": 60}),
        ((7, 12), {"pitch": 20}),
        ((5, 7), {"radius": 0.12, "pitch": 40}),
        ((6, 6), {"radius": 0.25, "turn": -20}),
        ((1, 8), {"turn": 4}),
    ],
)
def test_the_grid_its_size_and_its_colours_are_found(shape, drawing):
    drawn = draw_plate(dyes(*shape), **drawing)
    assert_read(drawn, drawn.saved())


def test_a_portrait_from_a_phone_is_stood_upright():
    drawn, exif = draw_plate(dyes(4, 6)), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2025:03:24 12:36:20"
    as_stored = drawn.image.transpose(Image.Transpose.ROTATE_90)
    for kind in ("JPEG", "PNG"):
        result = assert_read(drawn, saved(as_stored, kind, exif=exif, quality=98), levels=3)
        assert result.survey.date == "2025-03-24T12:36:20"
    assert_read(drawn, saved(as_stored, "TIFF", tiffinfo={ExifTags.Base.Orientation: 6}))


def test_grey_pictures_of_8_and_16_bits():
    drawn = draw_plate(dyes(4, 6)[..., [0, 0, 0]])
    grey = drawn.image.convert("L")
    assert_read(drawn, saved(grey))
    faint = Image.fromarray(np.asarray(grey).astype(np.uint16) * 3)
    for kind in ("PNG", "TIFF"):
        assert_read(drawn, saved(faint, kind), 1e-4, colours=drawn.colours * 3 / 257)


def test_transparency_palettes_and_inks():
    drawn = draw_plate(dyes(4, 6), paper=(0, 0, 0))
    cut_out = drawn.image.copy()
    cut_out.putalpha(drawn.image.convert("L").point(lambda level: 255 * (level > 0)))
    assert_read(drawn, saved(cut_out))
    assert_read(drawn, saved(drawn.image.quantize()), levels=4)
    assert_read(drawn, saved(drawn.image.convert("CMYK"), "TIFF"))


def test_another_colour_profile_is_converted():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # A camera whose red and blue are swapped.
    odd = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    odd = odd.replace("sRGB".encode("utf-16-be"), "odd ".encode("utf-16-be"))
    drawn = draw_plate(dyes(3, 4))
    assert_read(drawn, drawn.saved(icc_profile=odd), colours=drawn.colours[..., ::-1])
    assert_read(drawn, drawn.saved(icc_profile=b"broken"))


def test_specks_and_highlights_do_not_move_a_colour():
    pixels = np.array([[100.0, 60, 20]] * 35 + [[0, 0, 0]] * 5 + [[250, 245, 240]] * 60)
    np.testing.assert_array_equal(robust_colours(pixels[None]), [[100, 60, 20]])


def test_what_is_no_single_plate_is_in_doubt():
    plate = draw_plate(dyes(4, 6), pitch=20).image
    pair = Image.new("RGB", (2 * plate.width, plate.height))
    for left in (0, plate.width):
        pair.paste(plate, (left, 0))
    assert sampled(saved(pair)).grid.doubt
    assert sampled(saved(plate), rows=4, columns=5).grid.doubt
    assert sampled(saved(plate), rows=6, columns=8).grid.doubt
    noise = np.random.default_rng(0).integers(0, 255, (200, 200, 3), dtype=np.uint8)
    assert sampled(saved(Image.fromarray(noise))).grid.doubt
    assert not sampled(saved(Image.new("RGB", (1, 1)))).grid.is_usable


def test_real_photographs(reference_data):
    """Against model-labelled corners, whichever is called A1."""
    folder, errors = reference_data / "plates" / "photos", {}
    for each in json.loads((folder / "corners.json").read_text()):
        grid, corners = (
            sampled((folder / each["file"]).read_bytes()).grid,
            np.array(each["corners"]),
        )
        assert grid.shape == (each["rows"], each["columns"]), each["file"]
        pitch = np.hypot(*(corners[1] - corners[0])) / (each["columns"] - 1)
        turns = (np.roll(grid.corners, turn, axis=0) for turn in range(4))
        errors[each["file"]] = min(np.hypot(*(c - corners).T).max() for c in turns) / pitch
    assert errors.pop("pads-2x2.tif") < 0.2
    assert len(errors) == 10 and sum(error < 0.2 for error in errors.values()) >= 9, errors
    assert max(errors.values()) < 0.3


def test_real_colours_agree_with_their_authors(reference_data):
    stem = reference_data / "plates" / "photos" / "dyes-known-volumes"
    theirs = pd.read_csv(stem.with_suffix(".csv")).filter(like="authors")
    ours = sampled(stem.with_suffix(".jpg").read_bytes()).colours[:3].reshape(-1, 3)
    apart = np.abs(ours - theirs.to_numpy())
    assert apart.mean() < 3 and apart.max() <= 12
