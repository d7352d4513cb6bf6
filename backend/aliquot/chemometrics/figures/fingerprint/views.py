"""The views of a fingerprint that its features allow."""

from aliquot.chemometrics.figures.description import (
    Figure,
)
from aliquot.chemometrics.figures.fingerprint.means import Fingerprint, fingerprint_of
from aliquot.chemometrics.figures.fingerprint.profiles import bars, radar
from aliquot.chemometrics.figures.fingerprint.spots import colour_channels, spots
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.subject import Subject

VIEWS = {"spots": spots, "bars": bars, "radar": radar}


def describe_fingerprint(prints: Fingerprint, asked: Asked) -> Figure:
    offered = {"spots": "Spots"} if colour_channels(prints.features, prints.sensors) else {}
    offered |= {"bars": "Bars"} | ({"radar": "Radar"} if len(prints.features) > 2 else {})
    return VIEWS[asked.one("view", "View", offered, kind="switch")](prints, asked)


def fingerprint(subject: Subject, asked: Asked) -> Figure | None:
    prints = fingerprint_of(subject)
    return describe_fingerprint(prints, asked) if prints else None
