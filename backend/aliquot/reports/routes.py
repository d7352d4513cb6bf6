from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from aliquot.accounts.dependencies import CurrentUser
from aliquot.analyses.access import ReadableAnalysis
from aliquot.experiments.revisions import revision_table
from aliquot.experiments.uploads import attachment
from aliquot.jobs.dependencies import Queue
from aliquot.portable.export import to_csv
from aliquot.reports.described import FigureDetail, FigureRequest, figure_response
from aliquot.reports.publication import Publication
from aliquot.reports.script import write_script
from aliquot.reports.service import gather
from aliquot.reports.tables.registry import USING_DIAGNOSTICS, build_tables, find_table
from aliquot.schema import Schema
from aliquot.tables.output.csv_file import csv_chunks
from aliquot.web.dependencies import DbSession

router = APIRouter(prefix="/analyses/{analysis_id}", tags=["exports"])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_STEM = 60


class TableListing(Schema):
    name: str
    """The table is at `tables/{name}.csv`."""
    title: str
    note: str
    n_rows: int


async def _whole(analysis_id: str, queue: Queue, user: CurrentUser) -> Publication:
    return await gather(queue, user, analysis_id)


async def _result_only(analysis_id: str, queue: Queue, user: CurrentUser) -> Publication:
    return await gather(queue, user, analysis_id, with_diagnostics=False)


async def _for_table(analysis_id: str, name: str, queue: Queue, user: CurrentUser) -> Publication:
    return await gather(queue, user, analysis_id, with_diagnostics=name in USING_DIAGNOSTICS)


Whole = Annotated[Publication, Depends(_whole)]


def gives(*media_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {each: {} for each in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def saved_as(publication: Publication, ending: str) -> dict[str, str]:
    stem = " ".join(publication.name.replace(":", " ").split())[:LONGEST_STEM]
    return attachment(f"{stem} - {ending}")


@router.get("/report.html", **gives("text/html"))
def download_report(
    publication: Whole,
    download: Annotated[bool, Query(description="Make a browser save it, not show it.")] = False,
) -> Response:
    """One self-contained, printable page: answer, methods, figures, tables and provenance."""
    from aliquot.reports.report import write_report  # Matplotlib would slow down start-up.

    headers = saved_as(publication, "report.html") if download else None
    return HTMLResponse(write_report(publication), headers=headers)


@router.get("/results.xlsx", **gives(XLSX))
def download_workbook(publication: Whole) -> Response:
    """Every table, a sheet each."""
    from aliquot.reports.workbook import write_workbook

    headers = saved_as(publication, "results.xlsx")
    return Response(write_workbook(publication), media_type=XLSX, headers=headers)


@router.get("/tables")
def list_result_tables(publication: Whole) -> list[TableListing]:
    """The tables that this analysis has."""
    return [
        TableListing(name=name, title=table.title, note=table.note, n_rows=len(table.rows))
        for name, table in build_tables(publication).items()
    ]


@router.get("/tables/{name}.csv", **gives("text/csv"))
def download_result_table(
    name: str, publication: Annotated[Publication, Depends(_for_table)]
) -> Response:
    """One table. Its rows count from 1, as on the pages."""
    table = find_table(publication, name)
    headers = saved_as(publication, f"{table.title}.csv")
    return Response(to_csv([table.header, *table.rows]), media_type="text/csv", headers=headers)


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
def download_script(publication: Annotated[Publication, Depends(_result_only)]) -> Response:
    """A scikit-learn script that recomputes the predictions from this analysis's `table.csv`."""
    script = write_script(publication)
    return Response(script, media_type="text/x-python", headers=attachment("script.py"))


@router.get("/table.csv", **gives("text/csv"))
def download_analysed_table(analysis: ReadableAnalysis, session: DbSession) -> Response:
    """The table as it was when the analysis ran."""
    chunks = csv_chunks(revision_table(session, analysis.revision_id))
    return StreamingResponse(chunks, media_type="text/csv", headers=attachment("table.csv"))
