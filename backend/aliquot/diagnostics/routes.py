from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from aliquot.accounts.dependencies import CurrentUser
from aliquot.chemometrics.schemas.diagnostics import Contributions, Diagnostics, OutOfFold
from aliquot.diagnostics.computation import View
from aliquot.diagnostics.service import wait_for
from aliquot.jobs.dependencies import Abridgeable, Queue, Wait, WorkState
from aliquot.jobs.results import Abridge, result_response

router = APIRouter(prefix="/analyses/{analysis_id}/diagnostics", tags=["diagnostics"])

DEFAULT_WAIT = 30


class DiagnosticsDetail(WorkState, Abridgeable):
    result: Diagnostics | None


class OutOfFoldDetail(WorkState, Abridgeable):
    result: OutOfFold | None


class ContributionsDetail(WorkState, Abridgeable):
    result: Contributions | None


@dataclass
class _Asking:
    analysis_id: str
    queue: Queue
    user: CurrentUser
    wait: Wait = DEFAULT_WAIT

    async def answer(self, view: View, row: int = 0, abridge: bool = False) -> Response:
        found = await wait_for(self.queue, self.user, self.analysis_id, self.wait, view, row)
        return await result_response(self.queue, found, WorkState.model_validate(found), abridge)


Asking = Annotated[_Asking, Depends()]


@router.get("", response_model=DiagnosticsDetail)
async def get_diagnostics(asking: Asking, abridge: Abridge = False) -> Response:
    """Loadings, T² and Q with their limits, ROC curves, and SIMCA's acceptance.

    The first call starts the computation, and later ones get what it stored.
    """
    return await asking.answer("model", abridge=abridge)


@router.get("/out-of-fold", response_model=OutOfFoldDetail)
async def get_out_of_fold(asking: Asking, abridge: Abridge = False) -> Response:
    """Each row's scores, and its SIMCA distances, from the fold that held it out."""
    return await asking.answer("out_of_fold", abridge=abridge)


@router.get("/contributions/{row}", response_model=ContributionsDetail)
async def get_contributions(asking: Asking, row: int) -> Response:
    """What each feature adds to the T² and Q of one row of the table."""
    return await asking.answer("contributions", row)
