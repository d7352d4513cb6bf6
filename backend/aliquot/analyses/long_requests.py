"""Errands that parse a stored request, which can name a million rows."""

from collections.abc import Iterator

from pydantic_core import from_json

from aliquot.analyses.schemas import AnalysisState, AnalysisSummary, NamedExclusion
from aliquot.chemometrics.planning.check import excluded_samples
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import current_result
from aliquot.jobs.computation import Shelf, Stored, result_json
from aliquot.jobs.dependencies import opening
from aliquot.tables.table import Table


def detail_json(
    summary: AnalysisSummary,
    seconds_left: float | None,
    requests: dict[str, str],
    result: Stored | None,
    abridge: bool,
    shelf: Shelf,
) -> Iterator[bytes]:
    parsed = {name: from_json(text) for name, text in requests.items()}
    state = AnalysisState.like(summary, seconds_left=seconds_left, **parsed)
    stored = current_result(shelf.read(result)) if result else b"null"
    return result_json(opening(state), stored, abridge)


def named_exclusions(table: Table, request_text: str) -> list[NamedExclusion]:
    request = AnalysisRequest.model_validate_json(request_text)
    samples = excluded_samples(table, request)
    return [NamedExclusion(**dict(each), sample=samples[each.row]) for each in request.exclusions]
