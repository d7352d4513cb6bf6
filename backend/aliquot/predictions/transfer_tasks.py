"""Transfers, as a limited process runs them."""

from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.transfer import before_and_after
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.transfer import SuggestedStandard, TransferReport, TransferRequest
from aliquot.portable.file import Packed, load_file, pack
from aliquot.portable.transfer import Training, suggest, transfer
from aliquot.tables.output.codec import load_table
from aliquot.tables.table import Table

StoredTraining = tuple[bytes, AnalysisRequest] | None


def _opened(training: StoredTraining) -> Training | None:
    return training and (load_table(training[0]), training[1])


def run_suggestion(content: bytes, training: StoredTraining, count: int) -> list[SuggestedStandard]:
    return suggest(load_file(content), _opened(training), count)


def run_transfer(
    content: bytes,
    training: StoredTraining,
    standards: Table,
    original: Table | None,
    request: TransferRequest,
) -> tuple[Packed, TransferReport, Figure]:
    file, report = transfer(load_file(content), standards, request, _opened(training), original)
    return pack(file), report, before_and_after(report)
