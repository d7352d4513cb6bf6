"""The final model of a stored result, rebuilt and checked, and its counterparts in folds."""

import numpy as np

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.assembly.provenance import library_versions
from aliquot.chemometrics.data.splitting import Split
from aliquot.chemometrics.execution.projection import MOST_PLOTTED_AXES
from aliquot.chemometrics.memo import Memo, keep_recent
from aliquot.chemometrics.methods.base import eigenbasis_seconds
from aliquot.chemometrics.methods.pca import Pca
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.request import Params
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.chemometrics.validation.fitted import DEFAULT_AXES, Fitted, as_candidate
from aliquot.chemometrics.validation.study import Candidate
from aliquot.errors import InputError
from aliquot.tables.table import Table

TOLERANCE = 1e-5
"""Of the largest stored value. Another processor's rounding stays far below it."""


class StoredModel(Memo):
    def __init__(self, table: Table, result: AnalysisResult) -> None:
        self.table, self.result = table, result
        self.fitted = rebuild(table, result)
        self.study, self.data = self.fitted.study, self.fitted.study.data
        if not self._agrees():
            raise InputError(_describe_mismatch(result.provenance.versions, library_versions()))

    def _agrees(self) -> bool:
        result, stored = self.result, self.result.training_predictions
        queries = self.fitted.queries()
        if result.task == "exploration":
            plot = result.score_plot
            return plot is None or _is_close(
                plot.coordinates, place(self.fitted, queries.scaled[0])
            )
        predicted, scores = self.fitted.predict(queries)
        if result.task == "regression":
            return _is_close([each.predicted for each in stored], predicted)
        if not _is_close([each.scores for each in stored], scores):
            return False
        # Rounding may break an exact tie the other way.
        leading = np.sort(np.nan_to_num(scores, neginf=-1e300), axis=1)[:, -2:]
        is_tied = (leading.shape[1] == 2) & np.isclose(leading[:, 0], leading[:, -1], 1e-9, 0)
        return all(
            tied or each.predicted == self.data.label(code)
            for each, code, tied in zip(stored, predicted, is_tied, strict=True)
        )

    def axes_without(self, split: Split, params: Params) -> Fitted:
        """A fold's model, as far as its axes go. A method that has none is spared its fit."""
        candidate = as_candidate(params)
        if self.fitted.description.axes is not None:
            return Fitted(self.fitted.method, self.study, candidate, split)
        components = Candidate(candidate.k, {"n_components": DEFAULT_AXES})
        return Fitted(Pca(), self.study, components, split)

    @property
    def fold_seconds(self) -> float:
        """Roughly what `axes_without` takes."""
        shape, selector = self.study.shape, self.study.selector
        seconds = 2e-3 + eigenbasis_seconds(shape) + 4e-8 * shape.n_rows * shape.n_features
        if selector is None:
            return seconds
        return seconds + selector.seconds(
            shape.n_rows, self.study.material.n_features, shape.n_classes
        )


@keep_recent
def restore(table: Table, result: bytes) -> StoredModel:
    """From a result's JSON. Cached, with all that was worked out from the model."""
    return StoredModel(table, load_result(result))


def place(fitted: Fitted, scaled_rows: Floats) -> Floats:
    """(A, rows) Coordinates on the axes of the score plot."""
    return fitted.axes.directions[:MOST_PLOTTED_AXES] @ scaled_rows.T


def _is_close(stored: object, rebuilt: Floats) -> bool:
    before, after = np.array(stored, dtype=float), np.where(np.isfinite(rebuilt), rebuilt, np.nan)
    margin = TOLERANCE * np.abs(np.nan_to_num(before)).max()
    return before.shape == after.shape and np.allclose(after, before, 0, margin, equal_nan=True)


def _describe_mismatch(then: dict[str, str], now: dict[str, str]) -> str:
    def name(versions: dict[str, str]) -> str:
        return ", ".join(f"{library} {version}" for library, version in versions.items())

    return (
        "The model, fitted again from its table, no longer gives the stored predictions for its "
        f"training rows, so it cannot be used. The analysis ran with {name(then)}; this server "
        f"has {name(now)}. Run the analysis again and use the new one."
    )


def rebuild(table: Table, result: AnalysisResult) -> Fitted:
    """The final model of a stored result, fitted again with its stored parameters and features."""
    study = find_study(table, result.request)
    method, candidate = METHODS[result.request.method], as_candidate(result.model.params)
    return Fitted(method, study, candidate, features=result.model.features)
