"""Public tables, against what their authors say they hold."""

import pytest

from aliquot.tables.output.csv_file import csv_chunks
from tests.tables.support import note, preview, read

EXPECTED = {
    "tea-array/tea_array.derived.csv": (180, 30, 14),
    "serum-array/serum_array.derived.csv": (168, 42, 47),
    "olive-ftir/FTIR_Spectra_olive_oils.csv": (120, 60, 570),
    "meat-ftir/Fresh_meats.csv": (120, 20, 448),
    "mayonnaise-nir/mayonnaise.csv": (162, 54, 351),
    "gasoline-nir/gasoline.csv": (60, 60, 401),
    "tecator-semicolon/tecator_train.csv": (172, 172, 100),
    "tecator-semicolon/tecator_test.csv": (43, 43, 100),
    "honey-nir/Honey2021.csv": (165, None, 450),
    "sacurine/sacurine_dataMatrix.tsv": (183, 183, 109),
    "malaria-columns/malaria_feature_table.csv": (12, 12, 5113),
    "csa-suslick/csa_IDLH.csv": (147, 147, 108),
    "csa-suslick/csa_PEL.csv": (147, None, 108),
    "broccoli-xlsx/Matriz_Brocoli_Sin_N.xlsx": (53, 53, 1551),
}


@pytest.mark.parametrize("path", EXPECTED)
def test_counts_and_export(reference_data, path):
    table = read((reference_data / path).read_bytes())
    n_rows, n_samples, n_features = EXPECTED[path]
    assert table.features.shape == (n_rows, n_features)
    assert n_samples in (None, table.n_samples)
    assert read("".join(csv_chunks(table)).encode()).data_hash == table.data_hash


def test_meat_offers_the_combined_columns(reference_data):
    content = (reference_data / "meat-ftir/Fresh_meats.csv").read_bytes()
    [combine] = note(preview(content), "sample_spans_classes").fixes
    assert read(content, **combine.options).n_samples == 60


def test_honey_replicates_are_grouped(reference_data):
    table = read((reference_data / "honey-nir/Honey2021.csv").read_bytes())
    assert table.sample_names[:4] == ["1.5% GLU (G)"] * 3 + ["1.5% RS (G)"]


def test_honey_offers_the_adulterant_as_a_label(reference_data):
    content = (reference_data / "honey-nir/Honey2021.csv").read_bytes()
    table = read(content, **note(preview(content), "no_label").fixes[0].options)
    assert set(table.annotations["label"].text) == {"GLU", "RS", "JMAF", "HONEY"}


def test_sacurine_labels_join(reference_data):
    matrix, labels = (
        (reference_data / f"sacurine/sacurine_{name}.tsv").read_bytes()
        for name in ("dataMatrix", "sampleMetadata")
    )
    table = read(matrix, join=labels)
    assert len(table.feature_names) == 109
    assert set(table.annotations["gender"].text) == {"M", "F"}
