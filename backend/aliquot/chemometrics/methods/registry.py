"""Every method on offer, in the dialog's order."""

from collections.abc import Callable

from aliquot.chemometrics.methods import knn, lda, logistic, pca, pls, ridge, simca, svm, trees
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.parts.execution import Part, PartOutput
from aliquot.chemometrics.request import AnalysisRequest
from aliquot.chemometrics.study import Study
from aliquot.errors import InputError

Runner = Callable[[Study, AnalysisRequest, Part], PartOutput]

RUNNERS: dict[Method, Runner] = {
    pca.PCA: pca.run_pca_analysis,
    lda.LDA: lda.run_lda_analysis,
    pls.PLS_DA: pls.run_pls_da_analysis,
    svm.SVM: svm.run_svm_analysis,
    knn.KNN: knn.run_knn_analysis,
    logistic.LOGISTIC: logistic.run_logistic_analysis,
    trees.RANDOM_FOREST: trees.run_random_forest_analysis,
    simca.SIMCA: simca.run_simca_analysis,
    pls.PLS: pls.run_pls_analysis,
    ridge.PCR: ridge.run_pcr_analysis,
    ridge.RIDGE: ridge.run_ridge_analysis,
    svm.SUPPORT_VECTOR_REGRESSION: svm.run_svr_analysis,
    trees.GRADIENT_BOOSTING: trees.run_gradient_boosting_analysis,
}

METHODS = {method.name: method for method in RUNNERS}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method “{name}”. Choose {', '.join(METHODS)}.", "method")
    return METHODS[name]
