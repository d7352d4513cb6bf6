"""What each standard should have read: its measurement on the original instrument, or its label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.model.domain.ruler import Clouds
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.model.transfer.measured import Sample
from aliquot.chemometrics.schemas.caveats import Notice, warn
from aliquot.chemometrics.schemas.transfer import FEWEST_STANDARDS, MOST_STANDARDS, USUAL_STANDARDS
from aliquot.errors import InputError, listing
from aliquot.phrases import count

MOST_OTHERS = 300


@dataclass(frozen=True, eq=False)
class Standards:
    """Arrays have an entry for each sample, so replicates are always left out together."""

    model: StoredModel
    samples: list[Sample]
    originals: list[Sample] | None
    """The same samples on the original instrument. Without them, each has a label."""
    others: Sequence[Sample] = ()
    """Training samples that are no standards."""

    def __len__(self) -> int:
        return len(self.samples)

    def take(self, kept: Indices) -> "Standards":
        originals = self.originals and [self.originals[i] for i in kept]
        return replace(self, samples=[self.samples[i] for i in kept], originals=originals)

    @property
    def is_quantity(self) -> bool:
        return self.model.card.task == "regression"

    @cached_property
    def new(self) -> Floats:
        return np.array([each.mean for each in self.samples])

    @cached_property
    def anchors(self) -> Floats:
        """Where each should lie: at its original, or else amid its class or all training rows."""
        if self.originals:
            return np.array([each.mean for each in self.originals])
        scale, gauges = self.model.predictor.scale, self.model.whole.domain.ruler.class_gauges
        clouds = next((each for each in gauges if isinstance(each, Clouds)), None)
        if clouds is None or (classes := self.model.card.classes) is None:
            return np.tile(scale.mean, (len(self), 1))
        codes = [classes.index(str(each.label)) for each in self.samples]
        return np.asarray(scale.mean + scale.divisor * clouds.centres[codes])

    @cached_property
    def targets(self) -> Floats:
        """For a quantity. The original's answers are free of the reference method's error."""
        if self.originals:
            return self.answers(self.anchors)
        return np.array([each.label for each in self.samples], dtype=float)

    @cached_property
    def scatter_of_others(self) -> tuple[Floats, Floats]:
        """Its axes and variances, on the scaled features that reach the model."""
        predictor, few = self.model.predictor, self.others[:: -(-len(self.others) // MOST_OTHERS)]
        rows = predictor.scale(np.array([each.mean for each in few]))[:, predictor.columns]
        _, singular, axes = np.linalg.svd(rows, full_matrices=False)
        return axes, singular**2 / len(rows)

    def answers(self, rows: Floats) -> Floats:
        predictor = self.model.predictor
        return predictor.predict(predictor.inputs(rows))[0]


def match_standards(
    model: StoredModel, new: list[Sample], originals: list[Sample], are_named: bool
) -> tuple[Standards, list[Notice]]:
    """By name, unless labels make far more of the samples useful."""
    pairs, notices = _pair(new, originals) if are_named else {}, []
    if clashing := _clashing(model, new, pairs):
        if 2 * len(clashing) > len(pairs):
            pairs = {}
        message = (
            "Not paired by name, since their reference values differ from those of the samples "
            f"with the same names on the original instrument: {listing(clashing)}."
        )
        notices.append(warn("other_samples", "file", message))
        pairs = {name: each for name, each in pairs.items() if name not in clashing}
    new = [
        replace(each, label=pairs[each.name].label)
        if each.label is None and each.name in pairs
        else each
        for each in new
    ]
    labelled = [each for each in new if _is_known(model, each)]
    is_paired = len(pairs) >= max(FEWEST_STANDARDS, 2 * len(labelled) / 3)
    used = [each for each in new if each.name in pairs] if is_paired else labelled
    if len(used) < FEWEST_STANDARDS:
        raise InputError(_too_few(model, new, originals, pairs, are_named), "file")
    if len(used) > MOST_STANDARDS:
        raise InputError(
            f"A transfer takes at most {MOST_STANDARDS} standards, and these are {len(used):,}. "
            "Send fewer, or fit a model of the new instrument's own.",
            "file",
        )
    if unused := [each.name for each in new if each.name not in {each.name for each in used}]:
        lack = "" if is_paired else f", and no usable “{model.card.label_column}”"
        message = f"Not used, having no namesake on the original instrument{lack}: "
        notices.append(warn("unmatched", "file", f"{message}{listing(unused)}."))
    partners = [pairs[each.name] for each in used] if is_paired else None
    return Standards(model, used, partners), notices


def _pair(new: list[Sample], originals: list[Sample]) -> dict[str, Sample]:
    """By the new name. Capitals and spaces do not count, unless they tell two originals apart."""

    def plain(name: str) -> str:
        return "".join(name.casefold().replace("_", " ").split())

    alike: dict[str, Sample | None] = {}
    for each in originals:
        alike[plain(each.name)] = None if plain(each.name) in alike else each
    exact = {each.name: each for each in originals}
    found = ((each.name, exact.get(each.name) or alike.get(plain(each.name))) for each in new)
    return {name: original for name, original in found if original is not None}


def _clashing(model: StoredModel, new: list[Sample], pairs: dict[str, Sample]) -> list[str]:
    """Two series that are both numbered from 1 are not the same samples."""
    errors = model.card.row_errors

    def differs(ours: object, theirs: object) -> bool:
        if isinstance(ours, float) and isinstance(theirs, float):
            return abs(ours - theirs) > (errors[1] if errors else 0.05 * abs(theirs))
        return None not in (ours, theirs) and ours != theirs

    return [s.name for s in new if s.name in pairs and differs(s.label, pairs[s.name].label)]


def _is_known(model: StoredModel, sample: Sample) -> bool:
    card = model.card
    if card.task == "classification":
        return sample.label in (card.classes or ())
    return card.task == "regression" and sample.label is not None


def _too_few(
    model: StoredModel,
    new: list[Sample],
    originals: list[Sample],
    pairs: dict[str, Sample],
    are_named: bool,
) -> str:
    need = (
        f"A transfer needs at least {FEWEST_STANDARDS} standards, and about {USUAL_STANDARDS} "
        "are best."
    )
    if len(new) < FEWEST_STANDARDS:
        return f"{need} The files hold {count(len(new), 'usable sample')}."
    if not originals:
        cause = "This model came without its training samples, so names cannot be matched."
        remedy = "Add the same standards as the original instrument measured them"
    elif not are_named:
        cause, remedy = "The standards have no names.", "Add a column that names each sample"
    else:
        strangers = listing((each.name for each in new if each.name not in pairs), 4)
        cause = f"No sample on the original instrument is called {strangers}."
        remedy = f"Name the standards as there ({listing((each.name for each in originals), 3)})"
    if model.card.task != "exploration":
        what = "a class of the model" if model.card.classes else "a reference value"
        remedy += f", or give each {what} in a column “{model.card.label_column}”"
    return f"{need} {cause} {remedy}."
