"""Whoever may read or change an experiment may do the same to its analyses."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy.orm import Session, undefer

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.analyses.models import Analysis
from aliquot.experiments.access import find_experiment
from aliquot.web.dependencies import DbSession

_NOT_FOUND = "There is no analysis with this id."


def find_analysis(
    session: Session, user: User | None, analysis_id: str, write: bool = False, whole: bool = False
) -> Analysis:
    """`whole` also loads the requests and the result."""
    analysis = session.get(Analysis, analysis_id, options=[undefer("*")] if whole else [])
    if analysis is None:
        raise HTTPException(404, _NOT_FOUND)
    try:
        find_experiment(session, user, analysis.experiment_id, write=write)
    except HTTPException as refusal:
        if refusal.status_code == 404:  # A private analysis looks like one that does not exist.
            raise HTTPException(404, _NOT_FOUND) from None
        raise
    return analysis


def _readable(analysis_id: str, session: DbSession, user: CurrentUser) -> Analysis:
    return find_analysis(session, user, analysis_id)


def _writable(analysis_id: str, session: DbSession, user: CurrentUser) -> Analysis:
    return find_analysis(session, user, analysis_id, write=True)


ReadableAnalysis = Annotated[Analysis, Depends(_readable)]
WritableAnalysis = Annotated[Analysis, Depends(_writable)]
