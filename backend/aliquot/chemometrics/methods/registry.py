"""Every method on offer, in the dialog's order."""

from aliquot.chemometrics.methods import knn, lda, logistic, pca, pls, ridge, simca, svm, trees
from aliquot.chemometrics.methods.base import Method
from aliquot.errors import InputError

_ALL: list[Method] = [
    pca.PCA,
    lda.LDA,
    pls.PLS_DA,
    svm.SVM,
    knn.KNN,
    logistic.LOGISTIC,
    trees.RANDOM_FOREST,
    simca.SIMCA,
    pls.PLS,
    ridge.PCR,
    ridge.RIDGE,
    svm.SUPPORT_VECTOR_REGRESSION,
    trees.GRADIENT_BOOSTING,
]

METHODS = {method.name: method for method in _ALL}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method “{name}”. Choose {', '.join(METHODS)}.", "method")
    return METHODS[name]
