"""Errands that parse a stored request, which can name a million rows."""

from collections.abc import Iterator

from pydantic_core import from_json

from aliquot.analyses.schemas import AnalysisState, AnalysisSummary, NamedExclusion
from aliquot.chemometrics.planning.check import excluded_samples
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import current_result
from aliquot.jobs.computation import Shelf, Stored, StoredJson, result_json
from aliquot.jobs.dependencies import opening


def detail_json(
    summary: AnalysisSummary,
    seconds_left: float | None,
    requests: list[StoredJson],
    result: Stored | None,
    abridge: bool,
    shelf: Shelf,
) -> Iterator[bytes]:
    parsed = {each.column: from_json(shelf.read(each)) for each in requests}
    state = AnalysisState.like(summary, seconds_left=seconds_left, **parsed)
    stored = current_result(shelf.read(result)) if result else b"null"
    return result_json(opening(state), stored, abridge)


def named_exclusions(revision_id: str, stored: StoredJson, shelf: Shelf) -> list[NamedExclusion]:
    request = AnalysisRequest.model_validate_json(shelf.read(stored))
    samples = excluded_samples(shelf.table(revision_id), request)
    return [NamedExclusion(**dict(each), sample=samples[each.row]) for each in request.exclusions]
