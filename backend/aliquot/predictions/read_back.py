"""Signals read off a calibration curve. That takes a moment, so nothing is queued or stored."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, FiniteFloat
from sqlalchemy.orm import Session

from aliquot.analyses.access import ReadableAnalysis, require_completed
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.descriptive.calibration.unknowns import (
    read_rows,
    read_signals,
    require_curves,
)
from aliquot.chemometrics.planning.resolution import find_study
from aliquot.chemometrics.schemas.curves import ReadBack
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.experiments.uploads import IMPORT_SLOT, Files, FolderRoute, SentOptions
from aliquot.jobs.errands import Errands
from aliquot.jobs.results import stored_result
from aliquot.predictions.reading import NewSamples, analysis_intake
from aliquot.revisions import revision_table
from aliquot.schema import Schema
from aliquot.web.dependencies import DbSession

router = APIRouter(
    prefix="/analyses/{analysis_id}/read-back", tags=["predictions"], route_class=FolderRoute
)


class TypedSignals(Schema):
    signals: Annotated[list[FiniteFloat], Field(max_length=1_000)]
    """Each is one measurement of a sample, as the curve's y axis has it."""
    analyte: str | None = None
    """By default they are read on every curve."""


def _result(session: Session, analysis: Analysis) -> AnalysisResult:
    require_completed(analysis)
    return load_result(Errands.of(session).read(stored_result(analysis)))


@router.post("")
def read_back_signals(
    analysis: ReadableAnalysis, session: DbSession, typed: TypedSignals
) -> list[ReadBack]:
    """Concentrations with intervals, from a calibration curve."""
    return read_signals(require_curves(_result(session, analysis)), typed.signals, typed.analyte)


@router.post("/files", dependencies=[IMPORT_SLOT])
def read_back_files(
    analysis: ReadableAnalysis, session: DbSession, files: Files, options: SentOptions
) -> list[ReadBack]:
    """Likewise for files of new samples, which are read and processed as the standards were."""
    result = _result(session, analysis)
    curves = require_curves(result)
    with files.reading() as folder:
        new = NewSamples.of(analysis_intake(session, analysis), folder, options).accepted()
    table = revision_table(session, analysis.revision_id)
    study = find_study(table, result.request)
    return read_rows(curves, table, study, new.table)
