"""How many unseen samples of real tables pass the domain check, and how many of an unseen class.

python benchmarks/domain.py FOLDER_OF_REFERENCE_TABLES
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import StoredModel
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
    ("serum-array/serum_array.derived.csv", "lda", "group", ImportOptions()),
    ("olive-ftir/FTIR_Spectra_olive_oils.csv", "pls_da", "Wavenumbers", ImportOptions()),
    ("meat-ftir/Fresh_meats.csv", "pls_da", "meat", MEAT),
    ("mayonnaise-nir/mayonnaise.csv", "lda", "oil.type", ImportOptions()),
    ("csa-suslick/csa_PEL.csv", "lda", "class", ImportOptions()),
    ("gasoline-nir/gasoline.csv", "pls", "octane", ImportOptions()),
    ("tecator-semicolon/tecator_train.csv", "pls", "Fat", ImportOptions()),
]


def predict_unseen(table: Table, method: str, label: str, unseen: Indices) -> PredictionResult:
    rows = np.delete(np.arange(table.n_rows), unseen).tolist()
    request = AnalysisRequest(method=method, label_column=label, rows=rows, cv_method="none")
    model = StoredModel(table, analyse(table, check_request(table, request).request))
    names = Annotation([table.sample_names[row] for row in unseen])
    new = replace(
        table,
        column_names=["sample", *table.feature_names],
        features=table.features[unseen],
        annotations={"sample": names},
        sample_column="sample",
    )
    return predict(model, new)


def passing(results: list[PredictionResult], level: str) -> str:
    verdicts = [each.in_domain for result in results for each in getattr(result, level)]
    return f"{np.mean(verdicts):.1%}" if verdicts else ""


def main(folder: Path) -> None:
    print("| Table | Method | Rows | Samples | Samples of an unseen class |")
    for name, method, label, options in TABLES:
        table = read_table(Source(name, (folder / name).read_bytes()), options).table
        folds = GroupKFold(10, shuffle=True, random_state=0)
        tests = [test for _, test in folds.split(table.features, groups=table.sample_names)]
        ordinary = [predict_unseen(table, method, label, test) for test in tests]
        labels = np.array(table.column(label).text)
        classes = set(labels) if method != "pls" and len(set(labels)) > 2 else set()
        novel = [predict_unseen(table, method, label, np.flatnonzero(labels == c)) for c in classes]
        shares = passing(ordinary, "rows"), passing(ordinary, "samples"), passing(novel, "samples")
        print("|", " | ".join([name.split("/")[0], method, *shares]), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
