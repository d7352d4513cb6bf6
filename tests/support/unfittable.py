"""Libraries that can no longer fit anything, as after an upgrade gone wrong."""

from contextlib import contextmanager

import pytest
from chemotools.baseline import ArPls, AsLs
from sklearn.base import BaseEstimator

from aliquot.chemometrics.validation.pipeline import Pipeline


def _descendants(kind):
    return {kind}.union(*map(_descendants, kind.__subclasses__()))


@contextmanager
def nothing_can_be_fitted():
    def refuse(self, *arguments, **options):
        raise AssertionError(f"{type(self).__name__} was fitted")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pipeline, "__init__", refuse)
        for kind in _descendants(BaseEstimator):
            # Baselines learn nothing, but are set up by a fit on a flat row.
            if kind not in (*AsLs.__mro__, *ArPls.__mro__):
                for name in vars(kind).keys() & {"fit", "fit_transform", "partial_fit"}:
                    patch.setattr(kind, name, refuse)
        yield
