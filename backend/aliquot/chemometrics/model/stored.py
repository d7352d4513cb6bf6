"""A model that stands alone: all that predicting needs, as arrays and JSON."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from aliquot.chemometrics.archive import Archive, Array
from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.model.analysed import require_probes
from aliquot.chemometrics.model.correction import Correction
from aliquot.chemometrics.model.domain.ruler import Domain, Plane
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.quality import QualityControl
from aliquot.chemometrics.schemas.request import Task
from aliquot.chemometrics.schemas.result import Provenance, ScoreKind
from aliquot.chemometrics.validation.predictor import Predictor

Errors = tuple[float, float] | None
"""The RMSE, and the size that 95% of errors stay under."""


@dataclass(frozen=True, eq=False)
class Card:
    """What the analysis says of its model."""

    task: Task
    label_column: str | None
    classes: list[str] | None
    score_kind: ScoreKind | None
    includes_controls: bool
    row_errors: Errors
    """On held-out rows, for a quantity that was validated."""
    mean_errors: Errors
    """Likewise for the mean of a sample's replicates."""
    name_digests: Array
    """Of the training samples, if a column named them."""
    smallest_class: int
    """Its samples. All of them, where there are no classes."""
    fewest_averaged: int | None
    """The replicates in the smallest average. None if the model takes single rows."""
    provenance: Provenance
    beats_chance: bool | None = None
    """None if that was not tested."""


@dataclass(frozen=True, eq=False)
class Reach:
    """How rows are judged that have some of the features."""

    features: Array
    """A mask over the training features."""
    domain: Domain
    usual_gaps: float
    """Among these features, 95% of training rows lack no more."""
    digests: Array
    """Of each training row on these features, to tell a copy by."""


@dataclass(frozen=True, eq=False)
class Drift:
    """How the training run was corrected, for new runs to be corrected alike."""

    asked: QualityControl
    levels: Array
    """Of each training feature in the QCs."""


@dataclass(frozen=True, eq=False)
class Transfer:
    """To another instrument. It keeps the parts that it replaced, for a further transfer."""

    correction: Correction
    card: Card
    whole: Reach
    selected: Reach | None


@dataclass(frozen=True, eq=False)
class StoredModel:
    card: Card
    feature_names: list[str]
    positions: Array | None
    medians: Array
    """For gaps that the recipe would not fill."""
    predictor: Predictor
    """With the training rows, where it needs them."""
    whole: Reach
    selected: Reach | None
    """For rows with only the selected features, where the recipe can do without the others."""
    drift: Drift | None = None
    transfer: Transfer | None = None

    @property
    def untransferred(self) -> "StoredModel":
        if (old := self.transfer) is None:
            return self
        return replace(self, card=old.card, whole=old.whole, selected=old.selected, transfer=None)

    @property
    def score_plane(self) -> Plane:
        """The method's own axes, or else the principal components."""
        ruler = self.whole.domain.ruler
        return ruler.model_plane if self.predictor.has_own_axes else ruler.component_plane

    @property
    def needed(self) -> Reach:
        return self.selected or self.whole

    def without_names(self) -> "StoredModel":
        """Names follow patterns, so whoever has their hashes can guess them."""

        def blank(card: Card) -> Card:
            return replace(card, name_digests=card.name_digests[:0])

        old = self.transfer and replace(self.transfer, card=blank(self.transfer.card))
        return replace(self, card=blank(self.card), transfer=old)

    def for_guests(self) -> "StoredModel":
        """It confirms no guess at a training sample's name, nor at its values."""

        def blank(reach: Reach) -> Reach:
            return replace(reach, digests=reach.digests[:0])

        selected = self.selected and blank(self.selected)
        return replace(self.without_names(), whole=blank(self.whole), selected=selected)

    def signals(self, values: Floats) -> Signals:
        return Signals(values, np.arange(len(values)), self.feature_names, self.positions)


_MODELS = Archive(StoredModel, b"ALIQUOT-MODEL")


def dump_model(model: StoredModel) -> bytes:
    return _MODELS.dump(model)


def load_model(data: bytes) -> StoredModel:
    model = _MODELS.load(data)
    check_probes(model)
    return model


def check_probes(model: StoredModel) -> None:
    processed = model.predictor.process(model.signals(model.predictor.probes.copy()))
    require_probes(model.predictor, processed, model.card.provenance)


def digest_names(names: list[str]) -> Array:
    return _digests(name.encode(errors="replace") for name in names)


def digest_rows(X: Floats, features: Array) -> Array:
    return _digests(row[features].astype("<f8").tobytes() for row in X)


def _digests(texts: Iterable[bytes]) -> Array:
    return np.frombuffer(b"".join(hashlib.sha256(each).digest()[:8] for each in texts), "<i8")
