"""Notices. One with a caveat marks the figures that it applies to, wherever they are shown."""

from typing import Literal

from aliquot.schema import Schema


class Caveat(Schema):
    """Why figures do not tell how unseen samples will fare."""

    applies_to: list[Literal["cv", "holdout"]]
    mark: str = "optimistic"
    """A word or two, shown wherever such a figure stands alone."""
    sentence: str
    """For the answer."""


class Notice(Schema):
    code: str
    field: str | None = None
    """The dialog field that it belongs beside."""
    level: Literal["info", "warning"] = "info"
    message: str
    caveat: Caveat | None = None


SPLIT_SAMPLES = Caveat(
    applies_to=["cv"],
    sentence="These figures are optimistic: the folds did not keep samples unseen.",
)
NEIGHBOURS_IN_TIME = Caveat(
    applies_to=["cv"],
    sentence="These figures are optimistic: the model trained on the neighbours of each test row.",
)
HOLDOUT_AMONG_NEIGHBOURS = Caveat(
    applies_to=["holdout"],
    sentence="The hold-out figure is optimistic: the model trained on the neighbours of its rows.",
)
SELECTED_ON_ALL_ROWS = Caveat(
    applies_to=["cv"],
    sentence="These figures are optimistic: test rows helped select the features.",
)
PICKED = Caveat(
    applies_to=["cv"],
    sentence="These figures are optimistic: a search on the same samples picked this model.",
)
KNOWN_SAMPLES = Caveat(
    applies_to=["cv"],
    mark="known samples",
    sentence="This measures recognising known samples, not predicting new ones.",
)
UNSETTLED = Caveat(
    applies_to=["cv", "holdout"],
    mark="replicates unsettled",
    sentence="Some samples may be replicates of each other; if so, this is optimistic.",
)
LOST_LABELS = Caveat(
    applies_to=["cv"],
    mark="pessimistic",
    sentence="These figures are pessimistic: some folds did not train on the labels they tested.",
)
SEEN_HOLDOUT = Caveat(
    applies_to=["holdout"],
    sentence="The hold-out figure is optimistic: the model saw some of its samples.",
)


def note(code: str, field: str | None, message: str, caveat: Caveat | None = None) -> Notice:
    return Notice(code=code, field=field, message=message, caveat=caveat)


def warn(code: str, field: str | None, message: str, caveat: Caveat | None = None) -> Notice:
    return Notice(code=code, field=field, level="warning", message=message, caveat=caveat)


def caveats_on(figures: Literal["cv", "holdout"], notices: list[Notice]) -> list[Caveat]:
    return [each.caveat for each in notices if each.caveat and figures in each.caveat.applies_to]


def marked(text: str, caveats: list[Caveat]) -> str:
    marks = ", ".join(dict.fromkeys(each.mark for each in caveats))
    return f"{text} ({marks})" if marks else text
