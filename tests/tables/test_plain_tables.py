"""Small tables as a person or a script writes them, which no guess may spoil."""

import numpy as np
import pytest

from tests.tables.support import noise, note, preview, read, spectra, with_features

ROWS = np.arange(36)
NAMES = [f"S{row}" for row in ROWS]
CLASSES = ["ABC"[row // 12] for row in ROWS]
SERIES = {f"f{n + 1}": column for n, column in enumerate(noise(36, 8).T)}


def columns(**named):
    return [list(named), *map(list, zip(*named.values(), strict=True))]


@pytest.mark.parametrize(
    "values",
    [ROWS, ROWS % 3, ROWS // 6, noise(12, 1).repeat(3)],
    ids=["count", "cycle", "steps", "per sample"],
)
def test_a_numbered_feature_stays_one_whatever_its_values(values):
    samples = [f"S{row // 3}" for row in ROWS]
    table = read(columns(sample_name=samples, tea=CLASSES, **SERIES | {"f1": values}))
    assert table.feature_names == list(SERIES)


@pytest.mark.parametrize("name", ["y", "Brix"])
def test_the_lone_column_beside_numbered_features_is_the_label(name):
    reading = preview(columns(sample_name=NAMES, **SERIES, **{name: noise(36, 1, 1)[:, 0]}))
    assert reading.table.feature_names == list(SERIES)
    assert reading.summary().suggested_label == name


def test_beside_a_label_the_lone_column_is_a_feature():
    table = read(columns(tea=CLASSES, pH=noise(36, 1, 1)[:, 0], **SERIES))
    assert table.feature_names == ["pH", *SERIES]


def test_a_second_series_beside_spectra_is_not_a_reference():
    spectrum = {f"{900 + n} nm": column for n, column in enumerate(spectra(36, 30).T)}
    assert len(read(columns(tea=CLASSES, **SERIES, **spectrum)).feature_names) == 38


def test_a_last_column_of_flags_is_the_label():
    fe, cu, zn = noise(36, 3).T
    table = read(columns(Fe=fe, Cu=cu, Zn=zn, Potable=(fe + cu > 10).astype(int)))
    assert list(table.annotations) == ["Potable"]


def test_levels_may_mix_numbers_and_text():
    reading = preview(with_features(spike=["0", "5", "blank"] * 12))
    assert (reading.errors, reading.summary().suggested_label) == ([], "spike")


@pytest.mark.parametrize(
    "last", ["S4,B,6,6,6", "Std,B,2,5,1", "S4,B,,,"], ids=["a sum by chance", "Std", "no values"]
)
def test_the_last_sample_is_kept(last):
    assert read(f"name,label,a,b,c\nS1,A,1,1,1\nS2,B,2,2,2\nS3,A,3,3,3\n{last}").n_rows == 4


def test_analyte_and_concentration_beside_sensors_are_not_one_value_a_line():
    table = read(with_features(sample=ROWS // 3, analyte="xyz" * 12, concentration=[1, 2, 5] * 12))
    assert (table.n_rows, table.feature_names) == (36, ["Fe", "Cu", "Zn"])


@pytest.mark.parametrize(
    "label", [{"label": [f"class{row // 6}" for row in ROWS]}, {"target": noise(36, 1)[:, 0]}]
)
def test_names_are_not_grouped_against_the_label(label):
    reading = preview(with_features(name=[f"class{r // 6}_{r % 6}" for r in ROWS], **label))
    assert reading.table.n_samples == 36
    assert note(reading, "replicates_possible").level == "warning"


def test_dates_are_not_replicates():
    dates = [f"2024-0{row // 6 + 1}-0{row % 6 + 1}" for row in ROWS]
    assert read(with_features(sample=dates, label=CLASSES)).n_samples == 36


@pytest.mark.parametrize(
    "form", ["t{0}_R{1}", "t{0}_Run{2}", "t{0}_0000{1}.asd", "t{0}_{1}_20240301_1015{0:02}"]
)
def test_suffixes_that_instruments_write(form):
    names = [form.format(row // 3, row % 3 + 1, "ABC"[row % 3]) for row in ROWS]
    assert read(with_features(sample=names, label=CLASSES)).n_samples == 12


def test_twenty_scans_of_each_sample():
    names = [f"tablet{row // 20}_{row % 20 + 1}" for row in range(120)]
    assert read(with_features(sample=names, label="A" * 60 + "B" * 60)).n_samples == 6


@pytest.mark.parametrize(
    ("described", "n_samples"),
    [
        ({"wine_id": ROWS % 12}, 12),
        ({"Fruit No": ROWS // 3, "label": CLASSES}, 12),
        ({"target": noise(12, 1).repeat(3)}, 12),
        ({"y": ROWS // 3}, 36),
        ({"batch": ROWS // 3, "label": CLASSES}, 36),
        ({"conc": np.tile([0.1, 0.5, 2.5], 4).repeat(3)}, 36),
    ],
)
def test_rows_that_share_a_number_or_a_reference_value_are_one_sample(described, n_samples):
    assert read(with_features(**described)).n_samples == n_samples
    assert read(with_features(**described), group_replicates=False).n_samples == 36
