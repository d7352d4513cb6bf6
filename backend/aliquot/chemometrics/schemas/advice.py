"""What to do with an answer, and the limits that it is held to."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from aliquot.schema import LongDict, Schema

Action = Literal["trust", "measure_again", "ask"]
Conformity = Literal["pass", "fail", "undecided"]

ACTIONS: dict[Action, str] = {"trust": "Trust it", "measure_again": "Measure again", "ask": "Ask"}


class Range(Schema):
    """A value on a limit is within it."""

    low: float | None = None
    high: float | None = None

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError("The low limit is above the high limit.")
        return self


class Specification(Range):
    accepted: list[str] = Field([], max_length=1000)
    """The classes that pass."""
    analytes: LongDict[Range] = {}
    """For a calibration curve, in place of `low` and `high`."""
    unit: Annotated[str, StringConstraints(max_length=30, pattern=r"^[^\x00-\x1f]*$")] = ""
    """Written after answers. By default the one in brackets in the label's name."""


class SampleAdvice(Schema):
    action: Action
    reason: str
    """In a few plain words. Empty where there is nothing to add."""
    answer: str | None
    """Rounded to suit its uncertainty. Null where none is given."""
    uncertainty: str | None
    """The 95% interval, or how often that class was right in validation. Null outside the domain,
    where it is unknown."""
    unit: str | None
    limits: str | None
    """Those that applied."""
    conformity: Conformity | None
    """Null without limits, and `undecided` for any answer that is not to be trusted."""
    straddles: bool
    """A limit lies within the interval."""
