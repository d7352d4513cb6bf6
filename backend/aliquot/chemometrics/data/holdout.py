"""Setting a test set aside before anything is learned."""

from contextlib import suppress

import numpy as np

from aliquot.chemometrics.arrays import Mask, members_of
from aliquot.chemometrics.data.columns import find_column
from aliquot.chemometrics.data.dataset import Dataset, prepare
from aliquot.chemometrics.data.splitting import start_times
from aliquot.chemometrics.schemas.request import AnalysisRequest, Holdout, Task
from aliquot.errors import InputError, listing
from aliquot.tables.table import Table


def draw(table: Table, data: Dataset, request: AnalysisRequest, task: Task) -> Holdout | None:
    """The request's hold-out, naming what its fraction draws, so that a rerun can keep to it."""
    holdout = request.holdout
    if holdout is None or holdout.fraction is None or holdout.samples or holdout.rows:
        return holdout
    if request.exclusions:
        # Excluding a row must not change the draw, unless nothing could run with that row.
        with suppress(InputError):
            data = prepare(table, request.model_copy(update={"exclusions": []}), task)
    is_held, names = _by_fraction(data, request, holdout.fraction), table.sample_names
    if is_held.all() or not is_held.any():
        raise InputError(
            f"The hold-out set would take {'every' if is_held.any() else 'no'} row. A fraction "
            f"takes whole samples or groups, of which there are {data.n_groups}, and never the "
            "last of a class.",
            "holdout",
        )
    held = data.table_rows.take(is_held).values.tolist()
    trained = {names[row] for row in data.first_rows[~is_held]}
    drawn = {
        "samples": sorted({names[row] for row in held} - trained),
        "rows": [row for row in held if names[row] in trained],
    }
    return holdout.model_copy(update=drawn)


def set_aside(
    table: Table, data: Dataset, holdout: Holdout | None
) -> tuple[Dataset, Dataset | None]:
    """The rows to develop the model on, and the hold-out set if one is asked for."""
    if holdout is None:
        return data, None
    if holdout.column is None and (holdout.samples or holdout.rows):
        field, samples, rows = "holdout", set(holdout.samples), set(holdout.rows)
        is_wanted = [name in samples or row in rows for row, name in enumerate(table.sample_names)]
    elif holdout.fraction is None and holdout.column is not None and holdout.values:
        field, is_wanted = "holdout.values", _by_values(table, holdout.column, set(holdout.values))
    else:
        raise InputError(
            "A hold-out set needs either a fraction, or a column and some of its values.", "holdout"
        )
    rows_of = data.table_rows
    n_wanted = np.bincount(rows_of.owners, np.array(is_wanted)[rows_of.values])
    if len(torn := np.flatnonzero(n_wanted % rows_of.sizes)):
        raise InputError(
            "The hold-out set would take only some of the averaged replicates of "
            f"{listing(data.sample_names[code] for code in data.samples[torn])}.",
            field,
        )
    is_held = n_wanted > 0
    if is_held.all() or not is_held.any():
        amount = "every row" if is_held.any() else "no row"
        raise InputError(
            f"The hold-out set would take {amount} of the selected, labelled ones.", "holdout"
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


def _by_values(table: Table, name: str, wanted: set[str]) -> list[bool]:
    text = find_column(table, name, "holdout.column").text
    if unknown := wanted - set(text):
        raise InputError(f"“{name}” never holds {listing(sorted(unknown))}.", "holdout.values")
    return [value in wanted for value in text]
