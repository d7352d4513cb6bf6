from fastapi import APIRouter, Response

from aliquot.accounts.dependencies import CurrentUser
from aliquot.diagnostics.models import Diagnosis
from aliquot.diagnostics.schemas import ContributionsDetail, DiagnosticsDetail, OutOfFoldDetail
from aliquot.diagnostics.service import wait_for
from aliquot.jobs.dependencies import Queue, Wait, WorkState
from aliquot.jobs.results import Abridge, result_response

router = APIRouter(prefix="/analyses/{analysis_id}/diagnostics", tags=["diagnostics"])

DEFAULT_WAIT = 30


async def _answer(queue: Queue, diagnosis: Diagnosis, abridge: bool = False) -> Response:
    return await result_response(queue, diagnosis, WorkState.model_validate(diagnosis), abridge)


@router.get("", response_model=DiagnosticsDetail)
async def get_diagnostics(
    analysis_id: str,
    queue: Queue,
    user: CurrentUser,
    wait: Wait = DEFAULT_WAIT,
    abridge: Abridge = False,
) -> Response:
    """Loadings, T² and Q with their limits, ROC curves, and SIMCA's acceptance.

    The first call starts the computation, and later ones get what it stored.
    """
    return await _answer(queue, await wait_for(queue, user, analysis_id, wait, "model"), abridge)


@router.get("/out-of-fold", response_model=OutOfFoldDetail)
async def get_out_of_fold(
    analysis_id: str,
    queue: Queue,
    user: CurrentUser,
    wait: Wait = DEFAULT_WAIT,
    abridge: Abridge = False,
) -> Response:
    """Each row's scores, and its SIMCA distances, from the fold that held it out."""
    return await _answer(
        queue, await wait_for(queue, user, analysis_id, wait, "out_of_fold"), abridge
    )


@router.get("/contributions/{row}", response_model=ContributionsDetail)
async def get_contributions(
    analysis_id: str, row: int, queue: Queue, user: CurrentUser, wait: Wait = DEFAULT_WAIT
) -> Response:
    """What each feature adds to the T² and Q of one row of the table."""
    return await _answer(
        queue, await wait_for(queue, user, analysis_id, wait, "contributions", row)
    )
