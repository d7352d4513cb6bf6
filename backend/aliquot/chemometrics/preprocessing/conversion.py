"""Steps that turn one kind of value into another, and so must know which kind they get."""

from typing import TYPE_CHECKING, ClassVar, Self, get_args

from aliquot.chemometrics.preprocessing.base import Step, cannot_run
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.tables.table import Quantity


class Conversion(Step):
    if TYPE_CHECKING:  # Each step declares the field itself, with the kinds that it takes.
        source: str = "auto"

    gives: ClassVar[Quantity]
    mixes_features = False
    rescales = can_fail = True

    @property
    def full_scale(self) -> int:
        return 100 if self.source.startswith("%") else 1

    def quantity_after(self, given: Quantity | None) -> Quantity | None:
        return self.gives

    def settled(self, features: Signals) -> Self:
        stated = features.quantity
        taken = get_args(type(self).model_fields["source"].annotation)
        if stated is None and self.source == "auto":
            problem = "needs to know what the values are. Choose that under “Values are”"
        elif stated is not None and stated not in taken:
            problem = f"cannot be applied: the values are {'already ' * (stated == self.gives)}"
            problem += f"in {stated}"
        elif stated is not None and self.source not in ("auto", stated):
            problem = f"is set to {self.source}, but the values are in {stated}"
        else:
            return self.model_copy(update={"source": stated or self.source})
        raise cannot_run(f"“{self.label}” {problem}.")

    def require_light(self, signals: Signals, remedy: str) -> None:
        if (dark := signals.values <= 0).any():
            raise signals.refusal(f"“{self.label}” meets zero or negative values", dark, remedy)
