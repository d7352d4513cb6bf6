"""The descriptive methods, and all that the dialog offers."""

from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.descriptive.calibration.method import CalibrationCurve
from aliquot.chemometrics.descriptive.hca import Hca
from aliquot.chemometrics.descriptive.statistics.method import FeatureStatistics
from aliquot.chemometrics.methods.auto import AUTO
from aliquot.chemometrics.methods.base import Offer
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.errors import InputError

_ALL: list[DescriptiveMethod] = [
    Hca(),
    FeatureStatistics(),
    CalibrationCurve(),
]

DESCRIPTIVE = {method.name: method for method in _ALL}


def offers() -> dict[str, Offer]:
    return {**METHODS, AUTO.name: AUTO, **DESCRIPTIVE}


def find_offer(name: str) -> Offer:
    if name not in (known := offers()):
        raise InputError(f"There is no method “{name}”. Choose {', '.join(known)}.", "method")
    return known[name]


def no_model(name: str) -> InputError:
    label = DESCRIPTIVE[name].label
    return InputError(f"{label} describes the table. It has no model to diagnose or predict with.")
