"""What the final model and the folds selected, by name."""

import numpy as np

from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.schemas.result import Choices, FeatureFrequency, Selection
from aliquot.chemometrics.selection.agreement import selection_frequencies, stability
from aliquot.chemometrics.selection.units import Units
from aliquot.chemometrics.validation.study import Study


def choices(study: Study, units: Units, final: Indices, rankings: list[Indices]) -> Choices:
    """In these units, from the features of the final model and of each fold, best first."""
    selected = [units.names[index] for index in units.in_order(final)]
    if not (chosen := [units.in_order(ranking) for ranking in rankings if len(ranking)]):
        return Choices(selected=selected, frequencies=[], stability=None)
    positions = study.material.features.positions if units.noun == "feature" else None
    shares = selection_frequencies(chosen, len(units))
    places = np.concatenate([np.arange(len(each)) for each in chosen])
    ranks = np.bincount(np.concatenate(chosen), places, len(units))
    frequencies = [
        FeatureFrequency(
            name=units.names[index],
            frequency=shares[index],
            position=None if positions is None else positions[index],
        )
        for index in np.lexsort((ranks, -shares))[: np.count_nonzero(shares)]
    ]
    agreement = stability(shares, len(chosen))
    return Choices(selected=selected, frequencies=frequencies, stability=agreement)


def selection(study: Study, final: Indices, rankings: list[Indices]) -> Selection:
    units, single = study.context.units, study.material.units(None)
    whole = None if units.noun == "feature" else choices(study, units, final, rankings)
    return Selection(**dict(choices(study, single, final, rankings)), unit=units.noun, whole=whole)
