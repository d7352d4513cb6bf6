"""Signals read off a calibration curve. That takes a moment, so nothing is queued or stored."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field, FiniteFloat

from aliquot.analyses.access import ReadableAnalysis, require_completed
from aliquot.chemometrics.schemas.curves import ReadBack
from aliquot.experiments.uploads import Files, FolderRoute, SentOptions
from aliquot.jobs.errands import Computed
from aliquot.jobs.results import stored_result
from aliquot.predictions.reading import read_back_typed
from aliquot.predictions.service import sent_to
from aliquot.schema import Schema

router = APIRouter(
    prefix="/analyses/{analysis_id}/read-back", tags=["predictions"], route_class=FolderRoute
)


class TypedSignals(Schema):
    signals: Annotated[list[FiniteFloat], Field(max_length=1_000)]
    """Each is one measurement of a sample, as the curve's y axis has it."""
    analyte: str | None = None
    """By default they are read on every curve."""


@router.post("", response_model=list[ReadBack])
def read_back_signals(analysis: ReadableAnalysis, typed: TypedSignals) -> Response:
    """Concentrations with intervals, from a calibration curve."""
    require_completed(analysis)
    task = partial(read_back_typed, stored_result(analysis), typed.signals, typed.analyte)
    return Computed(task, "unsized")


@router.post("/files", response_model=list[ReadBack])
def read_back_files(analysis: ReadableAnalysis, files: Files, options: SentOptions) -> Response:
    """Likewise for files of new samples, which are read and processed as the standards were."""
    require_completed(analysis)
    new = sent_to(analysis, files.sent(), options)
    return Computed(partial(new.read_back, analysis.revision_id, stored_result(analysis)), "files")
