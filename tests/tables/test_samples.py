"""Roles, and which rows are one sample."""

import numpy as np
import pytest

from tests.tables.support import note, preview, read, refusal, with_features

FEATURES = ["Fe", "Cu", "Zn"]
OILS = ["olive", "rape", "corn", "soy", "palm", "flax"]


@pytest.mark.parametrize(
    "name", ["sample_name", "Sample ID", "SAMPLE", "SampleName", "Échantillon", "ID", "Name"]
)
def test_sample_column_names(name):
    table = read(with_features(**{"sample type": "xxyy", name: ["p", "p", "q", "q"]}))
    assert (table.sample_column, table.n_samples) == (name, 2)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("", range(12)),
        ("No.", range(101, 113)),
        ("whatever", range(1, 13)),
        ("Replicate", [1, 2] * 6),
        ("k", [1, 2, 3] * 4),
        ("Batch", [7, 7, 9] * 4),
        ("coded", [10] * 6 + [70] * 6),
        ("value given", np.repeat([1.5, 0.25, 7.1, 3.3], 3)),
        ("Concentration (mM)", np.linspace(0.1, 2, 12)),
    ],
)
def test_numbers_that_are_not_features(name, values):
    rows = with_features(
        **{name: values}, sample=np.repeat(list("pqrs"), 3), kind="x" * 6 + "y" * 6
    )
    assert read(rows).feature_names == FEATURES


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("N", [3, 9, 4, 7, 12, 8]),
        ("NO", [31, 9, 4, 7, 12, 8]),
        ("Y", [0.5, 1.2, 0.7, 0.9, 1.1, 0.4]),
        ("Refractive index", [1.41, 1.42, 1.47, 1.43, 1.44, 1.4]),
        ("Iodine number", [81, 95, 120, 88, 130, 101]),
        ("dead channel", [0] * 6),
    ],
)
def test_features_that_resemble_them(name, values):
    assert read(with_features(**{name: values})).feature_names == [name, *FEATURES]


def test_roles_can_be_changed():
    rows = with_features(sample="pqrs", tube="ttuu", repeat=[1, 2, 1, 2])
    table = read(rows, roles={"repeat": "feature", "Fe": "metadata", "tube": "sample"})
    assert (table.feature_names, table.sample_column) == (["repeat", "Cu", "Zn"], "tube")


@pytest.mark.parametrize(
    "pattern",
    [
        "{}_{n}",
        "{} {letter}",
        "{}-0{n}",
        "{} ({n})",
        "{}_rep{n}",
        "rep{n}_{}",
        "{}_R{n}.spc",
        "{}.{n}",
        "{} {roman}",
    ],
)
def test_replicate_suffixes_are_grouped_by_default(pattern):
    names = [
        pattern.format(oil, n=n + 1, letter="abc"[n], roman="I" * (n + 1))
        for oil in OILS
        for n in range(3)
    ]
    reading = preview(with_features(sample=names))
    assert reading.table.sample_names == list(np.repeat(OILS, 3))
    assert reading.table.annotations["sample (as typed)"].text == names
    [undo] = note(reading, "replicates_grouped").fixes
    assert read(with_features(sample=names), **undo.options).sample_names == names


@pytest.mark.parametrize(
    ("names", "n_samples"),
    [
        ([f"oil{n}{letter}" for n in (1, 2, 3) for letter in "ab"], 3),
        ([f"{n}_{r}" for n in (1, 2, 3) for r in (1, 2)], 3),
        ([f"HU_{n:03}" for n in range(1, 12)], 11),
        ([f"{oil}_{7 * n + i:03}" for i, oil in enumerate(OILS) for n in range(1, 4)], 18),
        ([f"{oil}_{2 * i + n}" for i, oil in enumerate(OILS) for n in (1, 2)], 12),
        ([f"{oil}_{n}" for oil in OILS for n in range(1, 21)], 120),
        ([f"{row}{n}" for row in "ABCDEFGH" for n in range(1, 13)], 96),
        ([f"{oil}_{n}" for oil in OILS for n in (1, 2, 3)] * 3, 18),
        ([f"Sample {letter}" for letter in "ABCD"], 4),
    ],
)
def test_replicates_against_serial_numbers(names, n_samples):
    assert read(with_features(sample=names)).n_samples == n_samples


@pytest.mark.parametrize("stems", [["Control", "Treated"], OILS])
def test_numbered_members_of_a_class_stay_samples_and_the_doubt_is_named(stems):
    rows = with_features(
        sample=[f"{s}_{n}" for s in stems for n in range(1, 7)], group=np.repeat(stems, 6)
    )
    reading = preview(rows)
    assert reading.table.n_samples == 6 * len(stems)
    doubt = note(reading, "replicates_possible")
    assert doubt.level == "warning"
    assert read(rows, **doubt.fixes[0].options).n_samples == len(stems)


def test_few_stems_within_classes_are_replicates():
    names = [f"{oil}_{n}" for oil in OILS[:4] for n in (1, 2, 3)]
    assert read(with_features(sample=names, kind="x" * 6 + "y" * 6)).n_samples == 4


def test_a_label_is_offered_from_the_names():
    rows = with_features(sample=[f"{s}_{n}" for s in ("Control", "Treated") for n in range(1, 7)])
    table = read(rows, **note(preview(rows), "no_label").fixes[0].options)
    assert table.annotations["label"].text == ["Control"] * 6 + ["Treated"] * 6


def test_a_label_is_offered_from_names_with_a_replicate_suffix():
    names = [f"{oil} {'NS'[n % 2]} {letter}" for n, oil in enumerate(OILS) for letter in "ab"]
    reading = preview(with_features(sample=names))
    assert [c.name for c in reading.summary().columns if c.generated] == ["sample (as typed)"]
    table = read(with_features(sample=names), **note(reading, "no_label").fixes[0].options)
    assert table.annotations["label"].text == list("NNSS" * 3)


def test_replicate_numbers_show_the_samples_when_no_column_names_them():
    table = read(with_features(kind="x" * 6 + "y" * 6, replicate=[1, 2, 3] * 4))
    assert table.sample_names == list(np.repeat([f"Sample {n}" for n in (1, 2, 3, 4)], 3))


def test_small_groups_within_classes_are_the_samples():
    table = read(with_features(kind="x" * 10 + "y" * 10, bottle=np.repeat(list("abcdefghij"), 2)))
    assert table.sample_column == "bottle"


def test_identical_rows_are_one_sample_without_a_sample_column():
    assert read("Fe,Cu\n1.5,2.5\n3.5,1\n1.5,2.5\n").sample_names == ["Row 1", "Row 2", "Row 1"]


def test_sample_numbers_that_restart_in_each_class():
    rows = with_features(
        meat=["pork"] * 6 + ["beef"] * 6, run="AB" * 6, sample=[1, 1, 2, 2, 3, 3] * 2
    )
    reading = preview(rows)
    assert reading.table.n_samples == 3
    table = read(rows, **note(reading, "sample_spans_classes").fixes[0].options)
    assert (table.n_samples, table.sample_names[0]) == (6, "pork 1")


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"kind": "part", "column": "name", "first": 1, "last": 1}, ["GLU", "GLU", "RS", "RS"]),
        (
            {"kind": "part", "column": "name", "last": -2},
            ["1.5% GLU", "1.5% GLU", "3% RS", "3% RS"],
        ),
        ({"kind": "pattern", "column": "name", "pattern": r"([\d.]+)%"}, ["1.5", "1.5", "3", "3"]),
        ({"kind": "every", "n": 3}, ["1", "1", "1", "2"]),
        ({"kind": "combine", "columns": ["site", "day"]}, ["n 1", "n 2", "s 1", "s 1"]),
    ],
)
def test_derived_columns(rule, expected):
    rows = with_features(
        name=["1.5% GLU a", "1.5% GLU b", "3% RS a", "3% RS b"], site="nnss", day="1211"
    )
    assert (
        read(rows, derived=[{"name": "new", **rule}], sample_column="new").sample_names == expected
    )


@pytest.mark.parametrize("pattern", ["(", "(a|aa)+$", "((a{999}){999}){999}"])
def test_a_bad_pattern_is_refused(pattern):
    rule = {"kind": "pattern", "name": "new", "column": "name", "pattern": pattern}
    assert "The pattern" in refusal(with_features(name=["a" * 80 + "!", "b"]), derived=[rule])


def test_a_name_typed_once_covers_its_replicates():
    table = read(with_features(sample=["p", "", "q", "", "r", ""], kind=["x", "", "", "", "y", ""]))
    assert table.sample_names == list("ppqqrr")
    assert table.annotations["kind"].text == ["x", "x", "", "", "y", "y"]


def test_one_missing_name_is_a_question():
    rows = with_features(sample=["p", "q", "", "r", "s"])
    assert "row 3" in refusal(rows)
    fixes = note(preview(rows), "unnamed_rows").fixes
    assert [read(rows, **fix.options).sample_names[2] for fix in fixes] == ["Row 3", "q"]


def test_near_twins_are_pointed_out():
    rows = with_features(sample=["tea 1", "tea 1 ", "Tea 1", "tea 2"])
    reading = preview(rows)
    assert reading.table.n_samples == 3
    assert read(rows, **note(reading, "similar_names").fixes[0].options).n_samples == 2


def test_a_slip_in_a_class_is_mended_but_short_codes_are_not():
    rows = with_features(kind=["BLACK", *["Black"] * 3, *["Green"] * 4], gas=["Co", *["CO"] * 7])
    reading = preview(rows)
    assert set(reading.table.annotations["kind"].text) == {"Black", "Green"}
    assert set(reading.table.annotations["gas"].text) == {"Co", "CO"}
    undone = read(rows, **note(reading, "slips_mended").fixes[0].options)
    assert undone.annotations["kind"].text[0] == "BLACK"
