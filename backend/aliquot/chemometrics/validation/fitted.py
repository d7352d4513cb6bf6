"""One fitted pipeline that takes raw rows: the final model, or a single fold's."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from aliquot.chemometrics.algebra.axes import Axes, principal_axes
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Targets
from aliquot.chemometrics.data.splitting import Split, all_rows
from aliquot.chemometrics.methods.auto import own_settings
from aliquot.chemometrics.methods.base import Description, Method, Parameters, absolute
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.request import Params
from aliquot.chemometrics.selection.base import Chosen
from aliquot.chemometrics.validation.pipeline import Pipeline, train_alone
from aliquot.chemometrics.validation.predictor import Predictor, Scale
from aliquot.chemometrics.validation.study import Candidate, Study

DEFAULT_AXES = 3


def as_candidate(params: Params) -> Candidate:
    """Stored parameters, of a fold or the final model, as something to fit again."""
    k = params.get("k")
    return Candidate(k if isinstance(k, int) else None, dict(_method_params(params)))


def as_params(candidate: Candidate, variance: float, y: Targets) -> Params:
    size: Params = {} if candidate.k is None else {"k": candidate.k}
    return {**size, **absolute(candidate.settings, variance, y)}


def _method_params(params: Params) -> Parameters:
    return {name: value for name, value in params.items() if name != "k" and value is not None}


def _scale_of(stack: FoldStack) -> Scale:
    return Scale(stack.mean[0], stack.scale[0])


def branch_for(method: Method, study: Study, params: Params) -> tuple[Method, Study, Params]:
    """What gave the parameters that a fit reports. In a search they name a recipe and a method."""
    if not study.arms:
        return method, study, params
    arm = study.arm_named(params["recipe"], params["method"])
    return arm.method, arm.study, own_settings(params)


def references(method: Method, study: Study, params: Params) -> list[Estimator]:
    """The plain selector, if any, and the plain model for the parameters that a fit reports."""
    model = method.reference(_method_params(params), study.request.random_state, study.scaling)
    if study.selector is None:
        return [model]
    return [study.selector.estimator(as_candidate(params).k or 0, study.context), model]


class Fitted:
    def __init__(
        self,
        method: Method,
        study: Study,
        candidate: Candidate,
        split: Split | None = None,
        features: Sequence[str] | None = None,
    ) -> None:
        """`features` that were selected earlier are used as they are."""
        self.method, self.study, self.candidate = method, study, candidate
        self._training = train_alone(study, split or all_rows(len(study.data)))
        chosen = []
        if features is not None and study.selector is not None:
            mask = np.isin(self.processed.names, features)[None]
            chosen = [Chosen(mask, np.zeros(mask.shape))]
        y = study.data.y[None]
        self._pipeline = Pipeline(method, study, self._training, y, [candidate], chosen=chosen)
        self._stage = self._pipeline.stages[0][0]
        self.model = self._stage.model
        self.stack = self._stage.stack
        """The training rows, on the features that reach the model."""
        self.unselected_stack = self._training.stack

    @property
    def params(self) -> Params:
        y = self.study.data.y[self._training.rows]
        return as_params(self.candidate, self.stack.total_variance[0], y)

    @property
    def processed(self) -> Signals:
        """The training rows after preprocessing, before selection and scaling."""
        assert self._training.recipe is not None
        return self._training.recipe.output

    @property
    def columns(self) -> Indices:
        """Which of the processed features reach the model."""
        columns = self._stage.columns
        return np.arange(len(self.processed.names)) if columns is None else columns[0]

    @property
    def ranking(self) -> Indices | None:
        """The selected features, best first."""
        return self._pipeline.ranking

    def queries(self, signals: Signals | None = None) -> Queries:
        """Raw rows, by default the training rows, as the model sees them."""
        return self.selected(self.unselected(signals))

    def unselected(self, signals: Signals | None = None) -> Queries:
        """Raw rows, processed, with the features that selection drops still in them."""
        if signals is None:
            values = self.processed.values
            return Queries(self._training.stack, values[None], np.arange(len(values))[None])
        assert self._training.recipe is not None
        processed = self.study.material.row_recipe.transform(signals)
        processed = self._training.recipe.transform(processed)
        return Queries(self._training.stack, processed.values[None])

    def selected(self, unselected: Queries) -> Queries:
        return self._stage.narrow(unselected)

    def predict(self, queries: Queries) -> tuple[Targets, Floats]:
        """Each row's class code or quantity, and its scores (rows, K)."""
        output = next(self.model.predict(queries))
        return output.predicted[0, 0], self.method.present(output.scores[0, 0].T)

    @cached_property
    def description(self) -> Description:
        return self.model.describe()

    @cached_property
    def axes(self) -> Axes:
        """The model's own axes, or else the first principal components of its input."""
        return self.description.axes or principal_axes(self.stack, DEFAULT_AXES)

    def save(self) -> Predictor:
        assert self._training.recipe is not None
        study, own, ends = self.study, self.description.axes, [0, -1]
        scale = _scale_of(self.unselected_stack)
        built_on = own if own and own.kind != "lda" else None
        return Predictor(
            recipe=study.request.preprocessing,
            learned=study.material.row_recipe.save() + self._training.recipe.save(),
            columns=self.columns,
            scale=scale,
            selected_scale=scale if study.selector is None else _scale_of(self.stack),
            method_name=self.method.name,
            params=_method_params(self.params),
            saved=self.model.save(self.description),
            axes=self.axes,
            has_own_axes=own is not None,
            components=built_on or self.method.components(self.stack, self.candidate.settings),
            probes=study.data.X[np.arange(len(study.data))[self._training.rows][ends]],
            processed_probes=self.processed.values[ends],
        )
