"""A stored predictor beside its table and its result, and its counterparts in folds."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.algebra.stack import FoldStack, Pool
from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.assembly.provenance import library_versions
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.data.holdout import set_aside
from aliquot.chemometrics.data.splitting import Split
from aliquot.chemometrics.descriptive.registry import no_model
from aliquot.chemometrics.execution.projection import MOST_PLOTTED_AXES
from aliquot.chemometrics.memo import Memo
from aliquot.chemometrics.methods.base import eigenbasis_seconds
from aliquot.chemometrics.methods.pca import Pca
from aliquot.chemometrics.methods.registry import find_method
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.preprocessing.recipe import count_row_steps, kept_features
from aliquot.chemometrics.schemas.request import Params
from aliquot.chemometrics.schemas.result import AnalysisResult, Provenance
from aliquot.chemometrics.validation.fitted import DEFAULT_AXES, Fitted, as_candidate, branch_for
from aliquot.chemometrics.validation.predictor import PREDICTORS, Predictor
from aliquot.chemometrics.validation.study import Candidate, Study
from aliquot.errors import InputError
from aliquot.tables.table import Table

TOLERANCE = 1e-5
"""Of the largest stored value. Another processor's rounding stays far below it."""


class Analysed(Memo):
    def __init__(
        self,
        table: Table,
        result: AnalysisResult,
        predictor: bytes | None = None,
        may_fit: bool = False,
    ) -> None:
        """Without a `predictor`, that is fitted again. `may_fit` shares work with the folds."""
        if not result.has_model:
            raise no_model(result.request.method)
        self.table, self.result, request = table, result, result.request
        self._may_fit = may_fit or predictor is None
        if self._may_fit:
            self.data = self.study.data
        else:
            self.data = set_aside(table, prepare(table, request, result.task), request.holdout)[0]
        self.predictor = self._refit() if predictor is None else PREDICTORS.load(predictor)
        if predictor is None and not self._agrees():
            fault = "fitted again from its table, no longer gives the stored predictions"
            raise _changed(fault, result.provenance)
        if not self._belongs():
            raise InputError("The stored model is not that of this analysis. Run it again.")

    @cached_property
    def study(self) -> Study:
        return find_study(self.table, self.result.request).final_of(self.result.search)

    def _refit(self) -> Predictor:
        method, model = find_method(self.result.model_request.method), self.result.model
        return Fitted(
            method, self.study, as_candidate(model.params), features=model.features
        ).save()

    def _belongs(self) -> bool:
        predictor, request, data = self.predictor, self.result.model_request, self.data
        names = np.array(data.feature_names)[kept_features(request.preprocessing, data.signals)]
        return (
            (predictor.method_name, predictor.recipe) == (request.method, request.preprocessing)
            and predictor.probes.shape[1] == data.X.shape[1]
            and _is_close(predictor.probes, data.X[[0, -1]])
            and names[predictor.columns].tolist() == self.result.model.features
        )

    @cached_property
    def _processed(self) -> tuple[Predictor, Floats]:
        signals, n_done = self.data.signals, 0
        if self._may_fit:
            signals = self.study.material.row_recipe.output
            n_done = count_row_steps(self.predictor.recipe)
        predictor, processed = self.predictor.with_training_rows(signals, n_done)
        require_probes(predictor, processed[[0, -1]], self.result.provenance)
        return predictor, processed

    @cached_property
    def unselected_stack(self) -> FoldStack:
        """The training rows, on all processed features."""
        if self._may_fit and not self.study.material.learned_steps:
            return FoldStack(self.study.material.pool, self.study.scaling)
        return self._stack_of(self._processed[1])

    @cached_property
    def stack(self) -> FoldStack:
        """The training rows, on the features that reach the method."""
        if not self.predictor.has_selection:
            return self.unselected_stack
        return self._stack_of(self._processed[1][:, self.predictor.columns])

    def _stack_of(self, values: Floats) -> FoldStack:
        scaling = self.result.model_request.scaling
        assert scaling is not None
        return FoldStack(Pool(values[None]), scaling)

    @cached_property
    def predictor_with_rows(self) -> Predictor:
        predictor = self._processed[0]
        if not predictor.method.needs_training_rows:
            return predictor
        rows = self.stack.once(FoldStack.matrix, 0)
        return replace(predictor, saved=predictor.saved | {"training": rows})

    def inputs(self) -> Floats:
        """The training rows, as the method takes new ones."""
        return self.predictor.inputs(self._processed[1])

    def _agrees(self) -> bool:
        result, stored = self.result, self.result.training_predictions
        if result.task == "exploration":
            plot = result.score_plot
            return plot is None or _is_close(
                plot.coordinates, place(self.predictor.axes, self.inputs())
            )
        predicted, scores = self.predictor_with_rows.predict(self.inputs())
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
        if "recipe" in params:  # The winner on all rows has seen this fold's labels.
            whole = find_study(self.table, self.result.request)
            method, study, params = branch_for(self.predictor.method, whole, params)
            return Fitted(method, study, as_candidate(params), split)
        candidate = as_candidate(params)
        if self.predictor.has_own_axes:
            return Fitted(self.predictor.method, self.study, candidate, split)
        components = Candidate(candidate.k, {"n_components": DEFAULT_AXES})
        return Fitted(Pca(), self.study, components, split)

    @property
    def fold_seconds(self) -> float:
        """Roughly what `axes_without` takes."""
        shape, selector = self.study.shape, self.study.selector
        seconds = 2e-3 + eigenbasis_seconds(shape) + 4e-8 * shape.n_rows * shape.n_features
        if selector is None:
            return seconds
        k, n_units = self.study.candidates[-1].k or 0, len(self.study.context.units)
        return seconds + selector.seconds(
            shape.n_rows, self.study.material.n_features, shape.n_classes, k, n_units
        )


def place(axes: Axes, scaled_rows: Floats) -> Floats:
    """(A, rows) Coordinates on the axes of the score plot."""
    return axes.directions[:MOST_PLOTTED_AXES] @ scaled_rows.T


def require_probes(predictor: Predictor, processed: Floats, made: Provenance) -> None:
    if not _is_close(predictor.processed_probes, processed):
        raise _changed("with today's libraries, no longer preprocesses as it did", made)


def _is_close(stored: object, rebuilt: Floats) -> bool:
    before, after = np.array(stored, dtype=float), np.where(np.isfinite(rebuilt), rebuilt, np.nan)
    margin = TOLERANCE * np.abs(np.nan_to_num(before)).max()
    return before.shape == after.shape and np.allclose(after, before, 0, margin, equal_nan=True)


def _changed(fault: str, made: Provenance) -> InputError:
    def name(versions: dict[str, str]) -> str:
        return ", ".join(f"{library} {version}" for library, version in versions.items())

    return InputError(
        f"The model, {fault}, so it cannot be used. The analysis ran with {name(made.versions)}; "
        f"this server has {name(library_versions())}. Run the analysis again and use the new one."
    )
