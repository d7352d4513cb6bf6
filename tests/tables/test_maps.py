"""Simulated excitation-emission maps, as fluorimeters write them."""

import numpy as np
import pytest

from aliquot.tables.combine.opening import open_all
from aliquot.tables.formats.source import Source
from aliquot.tables.options import FileOptions
from tests.support.spectra import EMISSION, EXCITATION, export, fluorescence, map_export

from .support import as_bytes, note, preview, read, refusal, spectra

LIGHT = fluorescence(1)


def lines(rows, mark=","):
    return "\n".join(mark.join(map(str, row)) for row in rows) + "\n"


def cary(light):
    titles = [each for x in EXCITATION for each in (f"tea_EX_{x}.00", "")]
    labels = ["Wavelength (nm)", "Intensity (a.u.)"] * len(EXCITATION)
    rows = ([x for y in row for x in (nm, y)] for nm, row in zip(EMISSION, light.T, strict=True))
    return lines([*row, ""] for row in (titles, labels, *rows))


def with_remarks(light):
    header, *rows = (line.split(",") for line in map_export(light).splitlines())
    blank = [""] * len(EXCITATION)
    return lines(
        [["Sample - Blank", *header[1:]], ["nm", *blank], ["Normalized", *blank], *rows], "\t"
    )


@pytest.mark.parametrize(
    "content",
    [
        map_export(LIGHT),
        map_export(LIGHT).replace(",", ";").replace(".", ","),
        "Sample:,tea\nOperator:,\n\nData Points\n" + map_export(LIGHT),
        with_remarks(LIGHT),
        cary(LIGHT),
    ],
    ids=["plain", "decimal commas", "preamble", "remarks", "Cary"],
)
def test_a_map_is_one_sample_with_a_feature_for_each_pair(content):
    reading = preview(content, filename="tea.csv")
    assert reading.table.sample_names == ["tea"]
    assert reading.table.feature_names == [f"{x}/{y}" for x in EXCITATION for y in EMISSION]
    np.testing.assert_array_equal(reading.table.features, [LIGHT.ravel()])

    stored = reading.layouts[0].model_dump(include={"orientation", "skip_rows", "header_rows"})
    np.testing.assert_array_equal(read(content, **stored).features, [LIGHT.ravel()])
    [undo] = note(reading, "unfolded").fixes
    assert read(content, **undo.options).features.shape == LIGHT.shape


def test_cut_out_scatter_stays_as_missing_values_and_stray_text_is_named():
    light = np.where(EXCITATION[:, None] + 10 > EMISSION, np.nan, LIGHT)
    np.testing.assert_array_equal(read(map_export(light)).features, [light.ravel()])
    light[0, 20] = 7777
    assert "cell B22" in refusal(map_export(light).replace("7777.0", "high"))


def test_spectra_at_several_temperatures_are_no_map_unless_the_user_says_so():
    values = np.outer(np.linspace(1, 2, len(EXCITATION)), np.exp(-(((EMISSION - 450) / 40) ** 2)))
    reading = preview(map_export(values.round(4)))
    assert reading.table.n_rows > 1
    unfold = note(reading, "maybe_transposed").fixes[-1]
    assert read(map_export(values.round(4)), **unfold.options).features.shape == (1, values.size)
    assert "one axis down its first column" in refusal(export(1), orientation="map")


@pytest.mark.parametrize("band", [290, 330, 520])
def test_standards_numbered_like_wavelengths_are_no_map(band):
    values = np.outer(EXCITATION / 400, np.exp(-(((EMISSION - band) / 15) ** 2)))
    assert not note(preview(map_export(values.round(4))), "unfolded")


def test_a_noisy_blank_is_known_by_its_scatter():
    blank = np.random.default_rng(0).normal(fluorescence(0), 0.3).round(3)
    assert read(map_export(blank)).n_rows == 1


def test_a_map_the_other_way_round_is_refused_with_the_reason():
    turned = [["", *EMISSION], *([nm, *row] for nm, row in zip(EXCITATION, LIGHT, strict=True))]
    assert "the same way round" in refusal(map_export(LIGHT), append=[turned])


def test_stray_text_in_a_column_made_a_feature_is_named_in_a_large_folder():
    def file(number, amount):
        rows = ([f"S{number}{n}", amount, *row] for n, row in enumerate(spectra(3, 30, number)))
        return [["sample", "conc", *range(400, 460, 2)], *rows]

    more = [file(number, "OVER" if number == 5 else number / 2) for number in range(1, 12)]
    assert '"OVER" in row 2' in refusal(file(0, 0.1), append=more, roles={"conc": "feature"})


def test_the_clean_files_of_a_folder_are_parsed_once():
    files = [export(1), map_export(LIGHT), map_export(LIGHT).replace(str(LIGHT[3, 20]), "<0.1")]
    opened = open_all([(Source("a.csv", as_bytes(each)), FileOptions()) for each in files])
    assert [each.content is not None for each in opened] == [True, True, False]
