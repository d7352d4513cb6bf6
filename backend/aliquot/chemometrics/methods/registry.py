"""Every method on offer, in the dialog's order."""

from aliquot.chemometrics.methods import (
    gradient_boosting,
    knn,
    lda,
    least_squares,
    logistic,
    opls_da,
    pca,
    pcr,
    pls,
    pls_da,
    qda,
    random_forest,
    ridge,
    simca,
    svm,
    svr,
)
from aliquot.chemometrics.methods.base import Method
from aliquot.errors import InputError

_ALL: list[Method] = [
    pca.Pca(),
    lda.Lda(),
    pls_da.PlsDa(),
    opls_da.OplsDa(),
    qda.Qda(),
    svm.Svm(),
    knn.Knn(),
    logistic.Logistic(),
    random_forest.RandomForest(),
    simca.Simca(),
    pls.Pls(),
    pcr.Pcr(),
    ridge.RidgeRegression(),
    least_squares.LeastSquares(),
    svr.Svr(),
    gradient_boosting.GradientBoosting(),
]

METHODS = {method.name: method for method in _ALL}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method “{name}”. Choose {', '.join(METHODS)}.", "method")
    return METHODS[name]
