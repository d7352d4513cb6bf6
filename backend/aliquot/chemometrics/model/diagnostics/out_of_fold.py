"""The score plot without its flattery: every row placed by the model of the fold that tests it.

A fold's axes differ from the final ones by sign, order and rotation. They are brought onto them
by the rotation, scale and shift that best match the fold's training rows (Procrustes). A freer
map could rebuild the final axes, which have seen the test rows' labels.
"""

from collections.abc import Callable

import numpy as np

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.data.splitting import Split
from aliquot.chemometrics.execution.projection import class_ellipses
from aliquot.chemometrics.model.analysed import Analysed, place
from aliquot.chemometrics.model.diagnostics.acceptance import (
    accepts_classes,
    class_distances,
    limit_shares,
)
from aliquot.chemometrics.schemas.diagnostics import OutOfFold
from aliquot.chemometrics.schemas.request import Params
from aliquot.chemometrics.validation.fitted import Fitted, as_candidate
from aliquot.errors import InputError

BUDGET_SECONDS = 30
FEWEST_FOLDS = 10


def align(training: Floats, target: Floats, tested: Floats) -> Floats:
    """`tested` under the map that takes `training` nearest to `target`. Each is (axes, rows)."""
    origin, centre = training.mean(axis=1, keepdims=True), target.mean(axis=1, keepdims=True)
    left, singular, right = np.linalg.svd(
        (target - centre) @ (training - origin).T, full_matrices=False
    )
    rotation = left @ right
    spread = np.sum((rotation @ (training - origin)) ** 2)
    return np.asarray(singular.sum() / (spread or 1) * rotation @ (tested - origin) + centre)


def out_of_fold(model: Analysed, progress: Callable[[float], None]) -> OutOfFold:
    plot, data, cv = model.result.score_plot, model.data, model.result.cv
    if plot is None or cv is None:
        raise InputError("This analysis has no cross-validation, so no row was ever held out.")
    final, is_simca = np.array(plot.coordinates), accepts_classes(model.predictor)
    folds = _folds(model, [fold.params for fold in cv.folds])
    coordinates = np.empty_like(final)
    shares = np.empty((model.study.shape.n_classes * is_simca, 2, len(data)))
    for done, (split, params) in enumerate(folds):
        progress(done / len(folds))
        if is_simca:
            fitted = Fitted(model.predictor.method, model.study, as_candidate(params), split)
        else:
            fitted = model.axes_without(split, params)
        tested = fitted.queries(data.signals.take(split.test)).scaled[0]
        training = place(fitted.axes, fitted.queries().scaled[0])
        coordinates[:, split.test] = align(
            training, final[:, split.train], place(fitted.axes, tested)
        )
        if is_simca:
            shares[..., split.test] = limit_shares(fitted.save(), tested)
    rows = np.sort(np.concatenate([split.test for split, _ in folds]))
    coordinates = coordinates[:, rows]
    ellipses = class_ellipses(coordinates, data.take(rows))
    classes = zip(data.classes or (), shares[..., rows], strict=False)
    return OutOfFold(
        indices=rows.tolist(),
        n_folds=len(folds),
        merged_folds=len(folds) < cv.n_folds,
        scores=plot.model_copy(update={"coordinates": coordinates.tolist(), "ellipses": ellipses}),
        acceptance=[class_distances(*each) for each in classes] if is_simca else None,
    )


def _folds(model: Analysed, params: list[Params]) -> list[tuple[Split, Params]]:
    """Those of the first repeat. If they would take too long, runs of them become one."""
    splits = [split for split in model.study.splits if split.repeat == 0]
    affordable = max(FEWEST_FOLDS, int(BUDGET_SECONDS / model.fold_seconds))
    folds = []
    for run in np.array_split(np.arange(len(splits)), min(len(splits), affordable)):
        first, test = splits[run[0]], np.concatenate([splits[fold].test for fold in run])
        folds.append((Split(first.n_rows, np.union1d(first.left_out, test), test), params[run[0]]))
    return folds
