"""How many unseen samples of real tables pass the domain check, and how many of an unseen class.

python benchmarks/domain.py FOLDER_OF_REFERENCE_TABLES

The settings of the class distances were chosen on the first four tables; the others check them.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.planning.check import check_request
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.reader import read_table
from aliquot.tables.table import Annotation, Table

MEAT = ImportOptions(sample_column=["meat", "supplier", "sample"])
TABLES = [
    ("tea-array/tea_array.derived.csv", "lda", "tea_type", ImportOptions()),
    ("mayonnaise-nir/mayonnaise.csv", "lda", "oil.type", ImportOptions()),
    ("meat-ftir/Fresh_meats.csv", "pls_da", "meat", MEAT),
    ("csa-suslick/csa_PEL.csv", "lda", "class", ImportOptions()),
    ("csa-suslick/csa_IDLH.csv", "lda", "class", ImportOptions()),
    ("serum-array/serum_array.derived.csv", "lda", "group", ImportOptions()),
    ("olive-ftir/FTIR_Spectra_olive_oils.csv", "pls_da", "Wavenumbers", ImportOptions()),
    ("honey-nir/Honey2021.csv", "lda", "label", None),
    ("gasoline-nir/gasoline.csv", "pls", "octane", ImportOptions()),
    ("tecator-semicolon/tecator_train.csv", "pls", "Fat", ImportOptions()),
]
N_TUNED = 4


def real_tables(folder: Path) -> Iterator[tuple[str, Table, str, str]]:
    for name, method, label, options in TABLES:
        source = Source(name, (folder / name).read_bytes())
        if options is None:  # The class is part of the sample's name, as a note offers to read it.
            notes = read_table(source, ImportOptions()).notes
            offer = next(note for note in notes if note.code == "no_label").fixes[0]
            options = ImportOptions.model_validate(offer.options)
        yield Path(name).stem, read_table(source, options).table, method, label


def simulated_tables() -> Iterator[tuple[str, Table, str, str]]:
    """Four classes of 20 samples in duplicate. At 140 features the scatter is near singular."""
    rng, kinds = np.random.default_rng(0), np.arange(80) % 4
    for p in (12, 140, 500):
        X = rng.normal(size=(80, 3)) @ rng.normal(size=(3, p)) + 0.4 * rng.normal(size=(80, p))
        X = np.repeat(X + np.sqrt(6 / p) * rng.normal(size=(4, p))[kinds], 2, axis=0)
        columns = {"sample": np.arange(80), "kind": kinds}
        texts = {name: Annotation([f"{v}" for v in np.repeat(c, 2)]) for name, c in columns.items()}
        names = [f"f{index}" for index in range(p)]
        X += 0.2 * rng.normal(size=X.shape)
        yield (
            f"Simulated, {p} features",
            Table([*texts, *names], names, X, texts, "sample"),
            "lda",
            "kind",
        )


def predict_unseen(
    table: Table, method: str, label: str, unseen: Indices, shuffle: bool = False
) -> PredictionResult:
    rows = np.delete(np.arange(table.n_rows), unseen).tolist()
    request = AnalysisRequest(method=method, label_column=label, rows=rows, cv_method="none")
    model = model_of(table, analyse(table, check_request(table, request).request))
    names, values = Annotation([table.sample_names[row] for row in unseen]), table.features[unseen]
    new = replace(
        table,
        column_names=["sample", *table.feature_names],
        features=np.random.default_rng(0).permuted(values, axis=1) if shuffle else values,
        annotations={"sample": names},
        sample_column="sample",
    )
    return predict(model, new)


def shares(results: list[PredictionResult]) -> tuple[float, float, float]:
    """Rows that pass, samples that pass, and samples whose answer is withheld."""
    rows = [each for result in results for each in result.rows]
    samples = [each for result in results for each in result.samples]
    return (
        float(np.mean([each.in_domain for each in rows])),
        float(np.mean([each.in_domain for each in samples])),
        float(np.mean([each.extrapolated is not None for each in samples])),
    )


def measure(table: Table, method: str, label: str) -> list[float]:
    folds = GroupKFold(10, shuffle=True, random_state=0)
    tests = [test for _, test in folds.split(table.features, groups=table.sample_names)]
    ordinary = shares([predict_unseen(table, method, label, test) for test in tests])
    nonsense = shares([predict_unseen(table, method, label, tests[0], shuffle=True)])
    labels = np.array(table.column(label).text)
    classes = set(labels) if method != "pls" and len(set(labels)) > 2 else set()
    novel = [predict_unseen(table, method, label, np.flatnonzero(labels == c)) for c in classes]
    return [*ordinary[:2], shares(novel)[1] if novel else np.nan, ordinary[2], nonsense[2]]


def show(name: str, method: str, figures: list[float]) -> None:
    cells = ("" if np.isnan(each) else f"{each:.1%}" for each in figures)
    print("|", " | ".join([name, method, *cells]), "|", flush=True)


def main(folder: Path) -> None:
    print("| Table | Method | Rows | Samples | Unseen class | Withheld: ordinary | shuffled |")
    measured = []
    for name, table, method, label in (*real_tables(folder), *simulated_tables()):
        measured.append(measure(table, method, label))
        show(name, method, measured[-1])
        if len(measured) == N_TUNED:
            show("Mean of these", "", np.mean(measured, axis=0).tolist())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
