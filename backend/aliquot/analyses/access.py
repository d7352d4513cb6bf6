"""The analysis that an address names, if the user may have it."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy.orm import Session, undefer

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.chemometrics.descriptive.registry import DESCRIPTIVE, no_model
from aliquot.experiments.access import permitted
from aliquot.web.dependencies import DbSession

_REQUESTS = [undefer(Analysis.submitted), undefer(Analysis.request)]


def find_analysis(
    session: Session, user: User | None, analysis_id: str, write: bool = False, whole: bool = False
) -> Analysis:
    """`whole` also loads the requests."""
    analysis = session.get(Analysis, analysis_id, options=_REQUESTS if whole else [])
    return permitted(session, user, analysis, "analysis", write)


def require_completed(analysis: Analysis) -> None:
    if analysis.status != "completed":
        raise HTTPException(409, f"This analysis has no model: its status is {analysis.status}.")


def require_model(analysis: Analysis) -> None:
    require_completed(analysis)
    if analysis.method in DESCRIPTIVE:
        raise no_model(analysis.method)


def _readable(analysis_id: str, session: DbSession, user: CurrentUser) -> Analysis:
    return find_analysis(session, user, analysis_id)


def _writable(analysis_id: str, session: DbSession, user: CurrentUser) -> Analysis:
    return find_analysis(session, user, analysis_id, write=True)


ReadableAnalysis = Annotated[Analysis, Depends(_readable)]
WritableAnalysis = Annotated[Analysis, Depends(_writable)]
