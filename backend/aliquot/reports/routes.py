from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import ReadableAnalysis
from aliquot.experiments.uploads import attachment
from aliquot.jobs.dependencies import Queue
from aliquot.jobs.errands import Computed, from_table
from aliquot.reports.computation import TableListing, list_tables, report, table_csv, workbook
from aliquot.reports.described import FigureDetail, FigureRequest, figure_response
from aliquot.reports.script import write_script
from aliquot.reports.service import Gathered, gather
from aliquot.reports.tables.registry import USING_DIAGNOSTICS
from aliquot.revisions import Revision
from aliquot.tables.output.csv_file import csv_chunks
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(prefix="/analyses/{analysis_id}", tags=["exports"])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_STEM = 60


async def _whole(analysis_id: str, queue: Queue, user: CurrentUser) -> Gathered:
    return await gather(queue, user, analysis_id)


async def _result_only(analysis_id: str, queue: Queue, user: CurrentUser) -> Gathered:
    return await gather(queue, user, analysis_id, with_diagnostics=False)


async def _for_table(analysis_id: str, name: str, queue: Queue, user: CurrentUser) -> Gathered:
    return await gather(queue, user, analysis_id, with_diagnostics=name in USING_DIAGNOSTICS)


Whole = Annotated[Gathered, Depends(_whole)]


def saved_as(found: Gathered, ending: str) -> dict[str, str]:
    stem = " ".join(found.export.name.replace(":", " ").split())[:LONGEST_STEM]
    return attachment(f"{stem} - {ending}")


@router.get("/report.html", **gives("text/html"))
def download_report(
    found: Whole,
    download: Annotated[bool, Query(description="Make a browser save it, not show it.")] = False,
) -> Response:
    """One self-contained, printable page: answer, methods, figures, tables and provenance."""
    headers = saved_as(found, "report.html") if download else None
    return Computed(found.content(report), "long", "text/html", headers)


@router.get("/results.xlsx", **gives(XLSX))
def download_workbook(found: Whole) -> Response:
    """Every table, a sheet each."""
    return Computed(found.content(workbook), "long", XLSX, saved_as(found, "results.xlsx"))


@router.get("/tables", response_model=list[TableListing])
def list_result_tables(found: Whole) -> Response:
    """The tables that this analysis has."""
    return Computed(found.content(list_tables), found.lane)


@router.get("/tables/{name}.csv", **gives("text/csv"))
def download_result_table(name: str, found: Annotated[Gathered, Depends(_for_table)]) -> Response:
    """One table. Its rows count from 1, as on the pages."""

    def headers(title: str) -> dict[str, str]:
        return saved_as(found, f"{title.strip()}.csv")

    return Computed(found.content(table_csv, name), found.lane, "text/csv", headers)


@router.get("/figures/{name}", response_model=FigureDetail)
async def get_figure(
    analysis_id: str,
    name: str,
    request: Annotated[FigureRequest, Query()],
    queue: Queue,
    user: CurrentUser,
) -> Response:
    """What one figure shows, as data. Starts the diagnostics that it needs."""
    return await figure_response(queue, user, analysis_id, name, request)


@router.get("/script.py", **gives("text/x-python"))
def download_script(found: Annotated[Gathered, Depends(_result_only)]) -> Response:
    """A scikit-learn script that recomputes the predictions from this analysis's `table.csv`."""
    return Computed(
        found.content(write_script), found.lane, "text/x-python", attachment("script.py")
    )


@router.get("/table.csv", **gives("text/csv"))
def download_analysed_table(analysis: ReadableAnalysis, session: DbSession) -> Response:
    """The table as it was when the analysis ran."""
    revision = session.get_one(Revision, analysis.revision_id)
    return Computed(*from_table(revision, "long", csv_chunks), "text/csv", attachment("table.csv"))
