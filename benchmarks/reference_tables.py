"""The public tables that the search is measured on, each with its label."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from sklearn import datasets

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


def further_tables(folder: Path) -> Iterator[tuple[str, aliquot.Table, str]]:
    """The list of recipes was fixed before any of these was scored."""
    corn = folder / "instruments/corn"
    values = pd.read_csv(corn / "corn_propvals.csv")
    for instrument, label in zip(("m5", "m5", "mp5", "mp6"), values, strict=True):
        frame = pd.concat([pd.read_csv(corn / f"corn_{instrument}spec.csv"), values[label]], axis=1)
        yield f"corn {instrument}, {label}", aliquot.Table.from_frame(frame), label
    for name, label in (
        ("instruments/study-vanadium", "state_of_charge_percent"),
        ("plates/plates-fatty-acids/expected.csv", "analyte"),
    ):
        yield name, aliquot.read_table(folder / name), label
    for name in ("iris", "wine", "breast_cancer", "diabetes"):
        frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
        yield name, aliquot.Table.from_frame(frame), "target"
