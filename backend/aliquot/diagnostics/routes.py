from fastapi import APIRouter, Response

from aliquot.accounts.dependencies import CurrentUser
from aliquot.diagnostics.models import Diagnosis
from aliquot.diagnostics.schemas import ContributionsDetail, DiagnosticsDetail, OutOfFoldDetail
from aliquot.diagnostics.service import wait_for
from aliquot.jobs.dependencies import Queue, Wait, WorkState, with_result

router = APIRouter(prefix="/analyses/{analysis_id}/diagnostics", tags=["diagnostics"])

DEFAULT_WAIT = 30


def _answer(diagnosis: Diagnosis) -> Response:
    return with_result(WorkState.model_validate(diagnosis), diagnosis.result)


@router.get("", response_model=DiagnosticsDetail)
async def get_diagnostics(
    analysis_id: str, queue: Queue, user: CurrentUser, wait: Wait = DEFAULT_WAIT
) -> Response:
    """Loadings, T² and Q with their limits, ROC curves, and SIMCA's acceptance.

    The first call starts the computation, and later ones get what it stored.
    """
    return _answer(await wait_for(queue, user, analysis_id, wait, "model"))


@router.get("/out-of-fold", response_model=OutOfFoldDetail)
async def get_out_of_fold(
    analysis_id: str, queue: Queue, user: CurrentUser, wait: Wait = DEFAULT_WAIT
) -> Response:
    """Each row's scores, and its SIMCA distances, from the fold that held it out."""
    return _answer(await wait_for(queue, user, analysis_id, wait, "out_of_fold"))


@router.get("/contributions/{row}", response_model=ContributionsDetail)
async def get_contributions(
    analysis_id: str, row: int, queue: Queue, user: CurrentUser, wait: Wait = DEFAULT_WAIT
) -> Response:
    """What each feature adds to the T² and Q of one row of the table."""
    return _answer(await wait_for(queue, user, analysis_id, wait, "contributions", row))
