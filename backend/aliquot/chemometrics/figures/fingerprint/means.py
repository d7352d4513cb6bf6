"""The mean and spread of each class on each feature, with the sample as the unit."""

from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.descriptive.statistics.significance import Moments, class_moments
from aliquot.chemometrics.descriptive.units import Units
from aliquot.chemometrics.figures.description import (
    Style,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import MOST_LISTED_CLASSES
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.tables.table import Table


@dataclass(frozen=True)
class Fingerprint:
    styles: dict[str, Style]
    features: list[str]
    sensors: list[str]
    moments: Moments
    """(classes, features), in the order of `styles`."""
    unit: str
    """What the means and spreads are taken over."""

    def of(self, name: str) -> int:
        return list(self.styles).index(name)

    @property
    def deviations(self) -> Floats:
        with np.errstate(all="ignore"):
            return np.where(self.moments.n > 1, np.sqrt(self.moments.variance), np.nan)


def take_fingerprint(
    table: Table, signals: Signals, samples: Indices, labels: list[str], styles: dict[str, Style]
) -> Fingerprint | None:
    """None for spectra, whose class means are curves, and without classes."""
    present = set(labels)
    codes = {name: code for code, name in enumerate(n for n in styles if n in present)}
    if table.axis is not None or not 0 < len(codes) <= MOST_LISTED_CLASSES:
        return None
    y = np.array([codes.get(label, -1) for label in labels])
    units, unit = Units.of(samples, y), "samples"
    if len(units) < len(y):
        unit = "samples, each the mean of its replicates"
        if (units.y >= 0).sum() == len(codes):
            units = Units.of(np.arange(len(y)), y)
            unit = "the replicates of each class's one sample"
    means = units.means(signals.values)
    sensor_of = dict(zip(table.feature_names, table.sensors, strict=True))
    with np.errstate(all="ignore"):
        moments = class_moments([means[units.y == code] for code in codes.values()])
    sensors = [sensor_of[name] for name in signals.names]
    return Fingerprint(
        {name: styles[name] for name in codes}, signals.names, sensors, moments, unit
    )


def choose_classes(prints: Fingerprint, asked: Asked, most: int) -> tuple[list[str], str]:
    """And what a caption must say of the choice."""
    names = list(prints.styles)
    wanted = asked.several("classes", "Classes", names, names[:most])
    chosen = [name for name in names if name in wanted]
    return chosen, f" {len(chosen)} of the {len(names)} classes are shown." * (chosen != names)


def fingerprint_of(subject: Subject) -> Fingerprint | None:
    if not subject.styles or subject.table.axis is not None:
        return None
    study = find_study(subject.table, subject.result.request)
    data, signals = study.data, study.material.processed
    subjects = data.samples if subject.result.has_model else data.groups
    labels = [str(data.label(code) or "") for code in data.y]
    return take_fingerprint(subject.table, signals, subjects, labels, subject.styles)
