"""How long work takes here: the cost models, scaled to the workers and corrected as it runs.

None of this bears on a result, or on how work is cut into parts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from timeit import repeat

import numpy as np
from sqlalchemy import bindparam, case, func, select
from sqlalchemy.orm import Session

from aliquot.jobs.models import UNDER_WAY, UNFINISHED, Job, live_workers

TRIAL_SECONDS = 1e-3
"""What the trial takes on a machine for which the cost models are right."""
HANDLING_SECONDS = 0.02
"""Of each part: claiming it, and storing what it gave."""
LEAST_EVIDENCE = 0.3
"""In expected seconds. Less says more about a cold process than about the work."""

_WEIGHT = func.coalesce(Job.expected, 1.0)
_SUMS = select(
    func.count(),
    func.count(case((Job.status.in_(UNFINISHED), 1))),
    *(func.sum(each) for each in (_WEIGHT, _WEIGHT * Job.progress, Job.elapsed)),
).where(Job.owner_id.in_(bindparam("owners")), Job.status.not_in(("cancelled", "failed")))


def measure_pace() -> float:
    """Seconds here for each of the cost models'. By the best trial, so that load counts little."""
    matrices = np.random.default_rng(0).normal(size=(40, 48, 48))  # Too small for BLAS's threads.

    def trial() -> None:
        products = matrices @ matrices.mT
        np.linalg.eigh(products[:2])
        for row in products.reshape(-1, 384)[:200]:
            np.exp(-row * row).sum()

    return min(repeat(trial, number=1, repeat=20)) / TRIAL_SECONDS


@dataclass(frozen=True)
class Machine:
    """The live workers together. With none, one core that the cost models are right for."""

    n_cores: int
    pace: float

    @classmethod
    def of(cls, session: Session) -> "Machine":
        workers = live_workers(session)
        n_cores = sum(each.concurrency for each in workers)
        speed = sum(each.concurrency / each.pace for each in workers)
        return cls(n_cores, n_cores / speed) if workers else cls(1, 1)

    def expects(self, costs: Sequence[float]) -> list[float]:
        return [self.pace * (cost + HANDLING_SECONDS) for cost in costs]

    def wait_for(self, expected: Sequence[float]) -> float:
        """Seconds until these parts have all ended, if nothing else runs."""
        return max(sum(expected) / self.n_cores, *expected)


@dataclass(frozen=True)
class Tally:
    """Over the parts of some work. A part with no estimate counts as one second."""

    n_parts: int
    n_unfinished: int
    expected: float
    done: float
    """Of the expected seconds."""
    elapsed: float

    @classmethod
    def of(cls, session: Session, owner_ids: Sequence[str]) -> "Tally":
        return cls(*(each or 0 for each in session.execute(_SUMS, {"owners": owner_ids}).one()))

    @property
    def correction(self) -> float:
        """Seconds taken for each one expected. Errors are factors, so evidence is an exponent."""
        if not (self.done and self.elapsed):
            return 1
        doubt = max(LEAST_EVIDENCE, self.expected / self.n_parts / 2)
        return float((self.elapsed / self.done) ** (self.done / (self.done + doubt)))


def share_by_clock(elapsed: float, expected: float) -> float:
    """For a part that cannot tell: in step with the clock at first, then ever slower towards 1."""
    due = elapsed / expected
    return due if due <= 0.5 else 1 - 0.25 / due


def seconds_left(session: Session, owner_ids: Sequence[str]) -> float | None:
    """Until all this work has ended, on its share of the cores. None if it has."""
    tally = Tally.of(session, owner_ids)
    if not tally.n_unfinished:
        return None
    others = Job.status.in_(UNDER_WAY), Job.owner_id.not_in(owner_ids)
    n_others = session.scalar(select(func.count(Job.owner_id.distinct())).where(*others)) or 0
    n_cores = min(max(1, Machine.of(session).n_cores / (1 + n_others)), tally.n_unfinished)
    return round((tally.expected - tally.done) * tally.correction / n_cores, 1)
