"""A released model, carried over to another instrument."""

from dataclasses import replace

from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.model.transfer.measured import samples_of, training_samples
from aliquot.chemometrics.model.transfer.suggestion import suggest_standards
from aliquot.chemometrics.model.transfer.transferring import transfer_model
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.transfer import SuggestedStandard, TransferReport, TransferRequest
from aliquot.errors import InputError
from aliquot.phrases import figure, percent
from aliquot.portable.card import ModelCard
from aliquot.portable.file import ModelFile
from aliquot.tables.table import Table

Training = tuple[Table, AnalysisRequest]
_ORIGINALLY = "On the original instrument. "


def _model(file: ModelFile) -> StoredModel:
    if file.model is None:
        raise InputError(
            "A calibration curve is not transferred. Measure its standards on the other "
            "instrument, and fit the curve to those."
        )
    return file.model.untransferred


def suggest(file: ModelFile, training: Training | None, count: int) -> list[SuggestedStandard]:
    model = _model(file)
    if training is None:
        raise InputError(
            "This model came without its training samples, so none can be suggested. Take "
            "samples that span the range of the usual ones."
        )
    return suggest_standards(model, training_samples(model, *training), count)


def transfer(
    file: ModelFile,
    standards: Table,
    request: TransferRequest,
    training: Training | None = None,
    original: Table | None = None,
    name: str | None = None,
) -> tuple[ModelFile, TransferReport]:
    """`original` has the standards from the first instrument, if `training` has not."""
    model, earlier = _model(file), file.card.transfer
    known = training_samples(model, *training) if training else []
    originals = known if original is None else samples_of(Arrivals(model, original))
    source = earlier.source if earlier else f"“{file.name}” (version {file.version})"
    moved, report = transfer_model(model, source, standards, originals, known, request)
    name = name or f"{file.name[:150]}, transferred"
    return replace(file, name=name, version=1, card=_card(file.card, report), model=moved), report


def _card(card: ModelCard, report: TransferReport) -> ModelCard:
    summary, earlier = report.summary, card.transfer
    headline = "Transferred"
    if summary.measure == "rmse":
        headline += f", RMSE {figure(summary.expected_error or summary.after)}"
    elif summary.measure == "misassigned":
        headline += f", {percent(1 - summary.after)} of the standards right"
    changes = {
        "transfer": summary,
        "headline": headline,
        "summary": " ".join([summary.sentence, *report.doubts]),
        "methods": card.methods.removesuffix(f" {earlier.sentence}" if earlier else "")
        + f" {summary.sentence}",
        "validations": [
            each.model_copy(update={"title": _ORIGINALLY + each.title.removeprefix(_ORIGINALLY)})
            for each in card.validations
        ],
    }
    return card.model_copy(update=changes)
