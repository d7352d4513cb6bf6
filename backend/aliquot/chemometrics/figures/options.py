"""What can be asked of a figure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from aliquot.chemometrics.figures.description import FigureControl, Kind
from aliquot.errors import InputError, listing
from aliquot.schema import LongList, Schema


class FigureOptions(Schema):
    """A figure ignores those that do not bear on it. Its `controls` give the possible values."""

    source: Literal["cross_validation", "holdout", "training", "external"] | None = None
    """Whose predictions are scored."""
    unit: Literal["sample", "row"] | None = None
    out_of_fold: bool = False
    """Place each row by the fold that held it out."""
    dimensions: int | None = None
    x: str | None = None
    """An axis of the score plot, such as PC1; likewise `y` and `z`."""
    y: str | None = None
    z: str | None = None
    color_by: str | None = None
    """Any column of the table. By default the label."""
    unlabelled: bool | None = None
    """Place the rows that have no label on a supervised model's axes."""
    biplot: bool | None = None
    ellipses: bool | None = None
    names: Literal["none", "classes", "samples"] | None = None
    """What to write on the score plot."""
    axes: LongList[str] = []
    """Those whose loadings are drawn."""
    weight: Literal["vip", "importance", "coefficient"] | None = None
    label: str | None = None
    """The class whose coefficients or acceptance are drawn."""
    analyte: str | None = None
    """The one whose calibration curve is drawn."""
    logarithmic: bool | None = None
    statistic: Literal["t2", "q"] | None = None
    stage: Literal["raw", "preprocessed"] | None = None
    feature: str | None = None
    """The one whose samples are drawn."""
    measure: Literal["fold_change", "effect_size"] | None = None
    """The volcano plot's x axis."""
    view: Literal["spots", "bars", "radar"] | None = None
    """Of the fingerprint."""
    classes: LongList[str] = []
    """Those whose fingerprints are drawn."""
    spread: Literal["sd", "se", "interval"] | None = None
    standardised: bool | None = None
    against: str | None = None
    """What the difference map subtracts: `zero`, `mean`, or `class:` and the name of one."""


@dataclass
class Asked:
    """Settles each option that a figure reads, and notes it as a control of that figure."""

    options: FigureOptions
    controls: list[FigureControl] = field(default_factory=list)

    def one(
        self,
        option: str,
        label: str,
        values: Mapping[str, str] | list[str],
        default: str | None = None,
        kind: Literal["list", "switch"] = "list",
    ) -> str:
        """`values` may come with what they are called. The first is the usual default."""
        asked = getattr(self.options, option)
        chosen = (default or next(iter(values))) if asked is None else str(asked)
        self._note(option, label, kind, values, [chosen])
        return chosen

    def several(self, option: str, label: str, values: list[str], default: list[str]) -> list[str]:
        chosen: list[str] = getattr(self.options, option) or default
        self._note(option, label, "several", values, chosen)
        return chosen

    def whether(self, option: str, label: str, default: bool) -> bool:
        asked = getattr(self.options, option)
        chosen: bool = default if asked is None else asked
        self._note(option, label, "tick", ["false", "true"], [str(chosen).lower()])
        return chosen

    def _note(
        self, option: str, label: str, kind: Kind, values: Iterable[str], chosen: list[str]
    ) -> None:
        named = values if isinstance(values, Mapping) else {value: value for value in values}
        if unknown := [value for value in chosen if value not in named]:
            message = f"{label}: this figure has no “{unknown[0]}”, only {listing(named, 12)}."
            raise InputError(message, option)
        if len(named) > 1:
            offered = {"values": list(named), "texts": list(named.values()), "chosen": chosen}
            self.controls.append(FigureControl(option=option, label=label, kind=kind, **offered))
