"""Every selector on offer, in the dialog's order."""

from aliquot.chemometrics.selection import anova, intervals, mutual_information, stepwise, vip
from aliquot.chemometrics.selection.base import Selector
from aliquot.errors import InputError

_ALL: list[Selector] = [
    anova.Anova(),
    stepwise.Stepwise(),
    intervals.Intervals(),
    mutual_information.MutualInformation(),
    vip.Vip(),
]

SELECTORS = {selector.name: selector for selector in _ALL}


def find_selector(name: str) -> Selector:
    if name not in SELECTORS:
        raise InputError(
            f"Features cannot be selected by “{name}”. Choose {', '.join(SELECTORS)}.",
            "feature_selection.method",
        )
    return SELECTORS[name]
