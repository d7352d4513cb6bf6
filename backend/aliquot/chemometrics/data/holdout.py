"""Setting a test set aside before anything is learned."""

import numpy as np

from aliquot.chemometrics.arrays import Mask, members_of
from aliquot.chemometrics.data.columns import find_column
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.splitting import start_times
from aliquot.chemometrics.schemas.request import AnalysisRequest, Holdout
from aliquot.errors import InputError, listing
from aliquot.tables.table import Table


def set_aside(
    table: Table, data: Dataset, request: AnalysisRequest
) -> tuple[Dataset, Dataset | None]:
    """The rows to develop the model on, and the hold-out set if one is asked for."""
    holdout = request.holdout
    if holdout is None:
        return data, None
    if holdout.fraction is not None and holdout.column is None:
        is_held = _by_fraction(data, request, holdout.fraction)
    elif holdout.fraction is None and holdout.column is not None and holdout.values:
        is_held = _by_values(table, data, holdout.column, holdout)
    else:
        raise InputError(
            "A hold-out set needs either a fraction, or a column and some of its values.", "holdout"
        )
    if is_held.all() or not is_held.any():
        amount = "every row" if is_held.any() else "no row"
        raise InputError(
            f"The hold-out set would take {amount}. A fraction takes whole samples or groups, of "
            f"which there are {data.n_groups}, and never the last of a class."
            if holdout.fraction
            else f"The hold-out set would take {amount} of the selected, labelled ones.",
            "holdout",
        )
    return data.take(np.flatnonzero(~is_held)), data.take(np.flatnonzero(is_held))


def _by_fraction(data: Dataset, request: AnalysisRequest, fraction: float) -> Mask:
    """Whole groups, spread evenly over the classes; under walk-forward, the latest ones."""
    groups, first = np.unique(data.groups, return_index=True)
    n_held = round(fraction * len(groups))
    if request.cv_method == "time_series" or request.order_column is not None:
        start = start_times(data)
        return start >= float(np.append(np.sort(start[first]), np.inf)[len(groups) - n_held])
    generator = np.random.default_rng(request.random_state)
    priority = np.empty(len(groups))
    for members in members_of(data.y[first] if data.classes else np.zeros_like(first)):
        share = (generator.permutation(len(members)) + 0.5) / len(members)
        # The last group of a class always stays, so that the model knows the class.
        priority[members] = np.where(share == share.max(), np.inf, share)
    held = np.lexsort((generator.random(len(groups)), priority))[:n_held]
    return np.isin(data.groups, groups[held[np.isfinite(priority[held])]])


def _by_values(table: Table, data: Dataset, name: str, holdout: Holdout) -> Mask:
    text = find_column(table, name, "holdout.column").text
    wanted = set(holdout.values)
    if unknown := wanted - set(text):
        raise InputError(f"“{name}” never holds {listing(sorted(unknown))}.", "holdout.values")
    verdicts = [{text[row] in wanted for row in rows} for rows in data.table_rows]
    if torn := [index for index, verdict in enumerate(verdicts) if len(verdict) > 1]:
        raise InputError(
            "The hold-out set would take only some of the averaged replicates of "
            f"{listing(data.sample_names[code] for code in data.samples[torn])}.",
            "holdout.values",
        )
    return np.array([True in verdict for verdict in verdicts])
