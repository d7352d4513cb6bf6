"""Holding an answer to specification limits."""

import re

from aliquot.chemometrics.schemas.advice import Range, Specification
from aliquot.errors import InputError, listing
from aliquot.portable.card import ModelCard

_UNIT = re.compile(r"(.+?)\s*(?:\(([^()]{1,20})\)|\[([^\[\]]{1,20})\]|[ _,/]*(%))")


def split_unit(label: str | None) -> tuple[str, str | None]:
    """`Protein (%)` is Protein, in %."""
    if found := _UNIT.fullmatch(label or ""):
        return found[1], found[2] or found[3] or found[4]
    return label or "", None


def unit_of(card: ModelCard, limits: Specification) -> str | None:
    if card.task != "regression":
        return None
    return limits.unit.strip() or split_unit(card.label_column)[1]


def check_limits(card: ModelCard, limits: Specification) -> None:
    if card.task != "regression" and (describe_range(limits) or limits.analytes):
        raise InputError("This model gives no quantity, so it has no low or high limit.", "low")
    if unknown := [name for name in limits.accepted if name not in (card.classes or ())]:
        known = f"Its classes are {listing(card.classes)}." if card.classes else "It has none."
        raise InputError(f"The model has no class {listing(unknown)}. {known}", "accepted")
    if unknown := sorted(limits.analytes.keys() - {each.analyte for each in card.curves}):
        raise InputError(f"The model has no curve for {listing(unknown)}.", "analytes")


def range_of(limits: Specification, analyte: str | None) -> Range:
    return limits.analytes.get(analyte or "", limits)


def describe_range(limits: Range) -> str | None:
    low, high = limits.low, limits.high
    if low is None:
        return None if high is None else f"at most {high:.12g}"
    return f"at least {low:.12g}" if high is None else f"{low:.12g} to {high:.12g}"


def describe_limits(card: ModelCard, limits: Specification, analyte: str | None) -> str | None:
    if card.task == "regression":
        return describe_range(range_of(limits, analyte))
    return " or ".join(limits.accepted) or None if card.task == "classification" else None


def is_within(limits: Range, value: float) -> bool:
    return (limits.low is None or limits.low <= value) and (
        limits.high is None or value <= limits.high
    )


def spans(limits: Range, low: float, high: float) -> bool:
    """The true value may lie below the low limit, and it may lie above the high one."""
    return all(each is not None and low < each < high for each in (limits.low, limits.high))


def straddles(limits: Range, low: float, high: float) -> bool:
    return any(each is not None and low < each < high for each in (limits.low, limits.high))
