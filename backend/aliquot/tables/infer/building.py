"""The last changes of role, and the table that the columns then make."""

from dataclasses import replace

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.infer.columns import Columns
from aliquot.tables.infer.roles import Proposal, constant_within_samples
from aliquot.tables.infer.samples import Samples
from aliquot.tables.layouts.axis import Band
from aliquot.tables.layouts.frame import Frame, as_index
from aliquot.tables.notes import quoted
from aliquot.tables.table import Quantity, Role, Table

SAME_IN_REPLICATES = "the same in all replicates of a sample"


def demote_sample_properties(columns: Columns, samples: list[str], proposal: Proposal) -> None:
    frame, features = columns.frame, columns.features_outside(proposal.bands)
    names = [frame.names[column] for column in constant_within_samples(frame, features, samples)]
    proposal.reasons |= dict.fromkeys(names, SAME_IN_REPLICATES)
    columns.demote(names)


def apply_roles(columns: Columns, roles: dict[str, Role], samples: Samples) -> None:
    wanted = {columns.resolve(name, "roles"): role for name, role in roles.items()}
    columns.demote(name for name, role in wanted.items() if role != "feature")
    promoted = [n for n, role in wanted.items() if role == "feature" and n in columns.annotations]
    if samples.column in promoted:
        message = f"{quoted(str(samples.column))} cannot be both the sample and a feature."
        raise InputError(message, "options.roles")
    frame, numbers = columns.frame, {n: columns.annotations.pop(n).numbers for n in promoted}
    added = {n: x for n, x in numbers.items() if n not in frame.index and x is not None}
    if text := [name for name in promoted if name not in frame.index and name not in added]:
        raise InputError(
            f"A feature must hold numbers, but {listing(text)} holds text.", "options.roles"
        )
    if added:
        matrix = np.column_stack([frame.numbers, *added.values()])
        columns.frame = Frame([*frame.names, *added], matrix, frame.kinds, frame.fetch)


def build_table(
    columns: Columns, samples: Samples, bands: list[Band], quantity: Quantity | None = None
) -> Table:
    frame, order = columns.frame, columns.order
    names = [name for name in order if name not in columns.annotations]
    chosen = {frame.index[name] for name in names}
    axis = None
    if band := next((b for b in bands if len(chosen) > 2 and chosen <= set(b.columns)), None):
        kept = [column in chosen for column in band.columns]
        axis = replace(
            band.axis, positions=band.axis.positions[kept], quantity=band.axis.quantity or quantity
        )
        # Smoothing needs the features in the order of the axis, whatever their order in the file.
        names = [frame.names[column] for column in band.columns if column in chosen]
        in_order = iter(names)
        order = [name if name in columns.annotations else next(in_order) for name in order]
    positions = np.array([frame.index[name] for name in names], dtype=np.intp)
    return Table(
        column_names=order,
        feature_names=names,
        features=np.ascontiguousarray(frame.numbers[:, as_index(positions)]),
        annotations={n: columns.annotations[n] for n in order if n in columns.annotations},
        sample_column=samples.column,
        axis=axis,
        has_settled_samples=samples.is_settled,
    )
