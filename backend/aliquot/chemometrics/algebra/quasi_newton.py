"""What L-BFGS remembers of many problems' latest steps, and its two loops over them."""

from collections.abc import Callable

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.compiled import kernel

MEMORY = 12


@kernel(
    "void(f8[:, ::1], i8[::1], i8[::1], f8[:, :, ::1], f8[:, :, ::1], f8[:, ::1], f8[:, ::1], b1)",
    reorder=True,
)
def _loop(
    directions: Floats,
    places: Indices,
    slots: Indices,
    measured: Floats,
    added: Floats,
    weights: Floats,
    parts: Floats,
    is_first: bool,
) -> None:
    for index, place in enumerate(places):
        direction = directions[index]
        for slot in slots:
            along, other, part = measured[slot, place], added[slot, place], 0.0
            for i in range(len(direction)):
                part += along[i] * direction[i]
            part *= weights[slot, place]
            factor = -part if is_first else parts[slot, place] - part
            parts[slot, place] = part
            for i in range(len(direction)):
                direction[i] += factor * other[i]


class History:
    """Problems may drop out, but none may miss a step and come back. `places` names the rest."""

    def __init__(self, n_problems: int, n_unknowns: int) -> None:
        self._steps, self._turns = np.empty((2, MEMORY, n_problems, n_unknowns))
        self._weights, self._parts = np.empty((2, MEMORY, n_problems))
        self._count = 0

    def add(self, places: Indices, step: Floats, turn: Floats) -> None:
        """`turn` is the change of the gradient over the step."""
        slot, step, turn = self._count % MEMORY, *(a.reshape(len(a), -1) for a in (step, turn))
        bend = np.vecdot(step, turn)
        self._steps[slot, places], self._turns[slot, places] = step, turn
        self._weights[slot, places] = 1 / np.where(bend > 1e-200, bend, np.inf)
        self._count += 1

    def direction(
        self, places: Indices, gradient: Floats, precondition: Callable[[Floats], Floats]
    ) -> Floats:
        slots = np.arange(max(0, self._count - MEMORY), self._count) % MEMORY
        known, flat = (self._weights, self._parts), -gradient.reshape(len(places), -1)
        _loop(flat, places, slots[::-1].copy(), self._steps, self._turns, *known, True)
        flat = precondition(flat.reshape(gradient.shape)).reshape(flat.shape)
        _loop(flat, places, slots, self._turns, self._steps, *known, False)
        return flat.reshape(gradient.shape)
