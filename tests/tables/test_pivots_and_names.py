"""Long tables, renamed columns and described features."""

import numpy as np
import pytest

from tests.tables.support import noise, note, preview, read, refusal, with_features, xlsx

DYES = ["red", "thymol", "cresol", "phenol"]
COLOURS = (noise(6, 12) + np.arange(12) // 3 * 40).round(2)
LONG = [["Sample", "Class", "Dye", "R", "G", "B"]] + [
    [f"wine {'abcdef'[n] * 2}", "xy"[n % 2], dye, *row[3 * d : 3 * d + 3]]
    for n, row in enumerate(COLOURS)
    for d, dye in enumerate(DYES)
]
PIVOT = {"rows": ["Sample"], "feature": "Dye", "values": ["R", "G", "B"]}
CODED = [["Sample", "M1", "M2", "M3"], *([f"s{n}", *row] for n, row in enumerate(noise(6, 3)))]
PEAKS = [
    ["Idx", "Name", "Formula", "Label"],
    [1, "M3", "C6H8O7", "citrate"],
    [2, "M1", "C6H13NO2", "leucine"],
    [3, "M2", "C3H6O3", "leucine"],
]
NAMED = ["leucine (M1)", "leucine (M2)", "citrate"]


@pytest.mark.parametrize("lines", [LONG[1:], sorted(LONG[1:], key=lambda r: DYES.index(r[2]))])
def test_a_line_for_each_sample_and_dye_is_offered_as_a_pivot(lines):
    offer = note(preview([LONG[0], *lines]), "maybe_long").fixes[0].options
    assert offer["pivot"] == PIVOT
    table = read([LONG[0], *lines], **offer)
    assert table.column_names[:6] == ["Sample", "Class", "red R", "red G", "red B", "thymol R"]
    assert table.features.tolist() == COLOURS.tolist()


def test_a_missing_line_is_missing_and_a_repeated_one_a_replicate():
    table = read([*LONG[:-1], *LONG[1:5]], pivot=PIVOT)
    assert (table.n_rows, table.n_samples, np.isnan(table.features).sum()) == (7, 6, 3)


def test_appended_files_are_pivoted_unless_they_are_wide():
    first = read(LONG, pivot=PIVOT)
    wide = [["Sample", *first.feature_names], ["z", *COLOURS[0]]]
    assert read(LONG, pivot=PIVOT, append=[LONG[:9], wide]).n_rows == 9


def test_wrong_pivots_are_refused():
    assert 'no column "Spot"' in refusal(LONG, pivot=PIVOT | {"feature": "Spot"})
    assert "only one part" in refusal(LONG, pivot=PIVOT | {"feature": "R"})


def test_renaming_changes_no_role():
    rows = with_features(Sample=[1, 1, 2, 2], Batch=[1, 2, 1, 2])
    rename = {"Sample": "Jar", "Batch": "Kiln", "Fe": "Age"}
    table = read(rows, rename=rename)
    assert (table.sample_column, table.feature_names) == ("Jar", ["Age", "Cu", "Zn"])
    for name in "Fe", "Age":
        assert read(rows, rename=rename, roles={name: "metadata"}).feature_names == ["Cu", "Zn"]
    assert 'already a column "Cu"' in refusal(rows, rename={"Fe": "Cu"})
    assert '"oops"' in refusal([*rows, [3, 1, "oops", 1, 2]], rename=rename)


def test_a_joined_column_can_be_renamed():
    labels = [["Sample", "k"], *([f"s{n}", "ab"[n % 2]] for n in range(6))]
    assert "Kind" in read(CODED, join=labels, rename={"k": "Kind"}).annotations


def test_a_file_or_a_sheet_names_the_features():
    assert read(CODED, join=PEAKS).feature_names == NAMED
    assert read(CODED, join=[row[1::2] for row in PEAKS[1:]]).feature_names == NAMED
    assert read(CODED, join=PEAKS, rename={"M3": "mine"}).feature_names[2] == "mine"
    formulae = read(CODED, join=PEAKS, join_options={"name_column": "Formula"})
    assert formulae.feature_names[2] == "C6H8O7"
    book = xlsx(Data=CODED, Peak=PEAKS)
    [offer] = note(preview(book), "coded_features").fixes
    assert read(book, **offer.options).feature_names == NAMED
