"""The public tables that the search is measured on, each with its label."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import aliquot

TABLES = [
    ("tea-array/tea_array.derived.csv", "tea_type", {}),
    ("serum-array/serum_array.derived.csv", "group", {}),
    ("csa-suslick/csa_PEL.csv", "class", {}),
    ("csa-suslick/csa_IDLH.csv", "class", {}),
    ("sacurine/sacurine_dataMatrix.tsv", "gender", {"join": "sacurine_sampleMetadata.tsv"}),
    ("malaria-columns/malaria_feature_table.csv", "Label", {}),
    ("olive-ftir/FTIR_Spectra_olive_oils.csv", "Wavenumbers", {}),
    ("meat-ftir/Fresh_meats.csv", "meat", {"sample_column": ["meat", "supplier", "sample"]}),
    ("mayonnaise-nir/mayonnaise.csv", "oil.type", {}),
    ("honey-nir/Honey2021.csv", None, {}),
    ("gasoline-nir/gasoline.csv", "octane", {}),
    ("tecator-semicolon/tecator_train.csv", "Fat", {}),
    ("broccoli-xlsx/Matriz_Brocoli_Sin_N.xlsx", "Total_phenolics", {}),
]


def reference_tables(folder: Path, only: str = "") -> Iterator[tuple[str, aliquot.Table, str]]:
    for name, label, options in TABLES:
        if only and not any(word in name for word in only.split(",")):
            continue
        path = folder / name
        if "join" in options:
            options = {"join": path.with_name(options["join"])}
        with warnings.catch_warnings(action="ignore"):
            table = aliquot.read_table(path, **options)
            if (
                label is None
            ):  # The class is part of the sample's name, as a note offers to read it.
                offer = next(note for note in table.notes if note.code == "no_label").fixes[0]
                table, label = aliquot.read_table(path, **offer.options), "label"
        yield path.stem, table, label
