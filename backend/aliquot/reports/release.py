"""A finished analysis as a model that stands alone, with its card."""

from dataclasses import replace
from datetime import datetime

from aliquot.chemometrics.assembly.chance import NO_BETTER, beats_chance
from aliquot.chemometrics.assembly.summary import judged_figures
from aliquot.chemometrics.descriptive.registry import no_model
from aliquot.chemometrics.model.completion import model_of
from aliquot.chemometrics.model.stored import StoredModel, load_model
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import listing
from aliquot.phrases import count
from aliquot.portable.card import ModelCard, Validation
from aliquot.portable.curves import curves_of, without_standards
from aliquot.portable.file import ModelFile, Packed, dump_file, repack
from aliquot.portable.intake import Intake, intake_of
from aliquot.reports.methods_text import describe_methods
from aliquot.reports.publication import Publication
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.codec import load_table


def model_file(
    publication: Publication,
    options: ImportOptions,
    predictor: bytes | None,
    model: StoredModel | None = None,
) -> ModelFile:
    """`model` spares the work on its domain, if a prediction has done that."""
    table, result = publication.table, publication.result
    if not result.has_model and result.kind != "curve":
        raise no_model(result.request.method)
    intake = intake_of(table, result, options).without_names()
    file = ModelFile(publication.name, 1, _card(publication, intake), intake)
    if result.kind == "curve":
        return replace(file, curves=curves_of(table, result))
    return replace(file, model=model or model_of(table, result, predictor))


def pack_stored(
    name: str,
    finished_at: datetime,
    table: bytes,
    result: bytes,
    options: ImportOptions,
    predictor: bytes | None = None,
    model: bytes | None = None,
) -> Packed:
    """From what a database holds, in a limited process."""
    publication = Publication(name, finished_at, "", load_table(table), load_result(result))
    file = model_file(publication, options, predictor, load_model(model) if model else None)
    return repack(dump_file(file))  # What could not be loaded again is not released.


def _card(publication: Publication, intake: Intake) -> ModelCard:
    result = publication.result
    curves = result.curves if result.kind == "curve" else []
    records = {"Cross-validation": result.cv, "Hold-out": result.holdout}
    validations = []
    for title, record in records.items():
        if record is not None:
            metrics, unit = judged_figures(record)
            validations.append(
                Validation(title=title, unit=unit, metrics=metrics, interval=record.interval)
            )
    is_better = beats_chance(result)
    warnings = list(dict.fromkeys(each.caveat.sentence for each in result.notices if each.caveat))
    if result.kind == "validated" and not validations:
        warnings.insert(0, "It was not validated, so how it does on new samples is unknown.")
    if is_better is False:
        warnings.insert(0, NO_BETTER)
    return ModelCard.like(
        result,
        method=(publication.method if result.search else publication.offer).label,
        task="regression" if curves else result.task,
        label_column=result.request.label_column,
        classes=None if curves else result.classes,
        methods=describe_methods(replace(publication, names_samples=False)),
        reads=_describe_intake(intake),
        validations=validations,
        baseline=result.cv.baseline if result.cv else None,
        p_value=result.permutation.p_value if result.permutation else None,
        beats_chance=is_better,
        warnings=warnings,
        curves=without_standards(curves),
        analysed_at=publication.finished_at,
        data_hash=result.provenance.data_hash,
        versions=result.provenance.versions,
    )


def _describe_intake(intake: Intake) -> str:
    if plates := intake.plates:
        kind = "Photographs of plates" if plates.photo_options else "Plates"
        has_map = plates.options.map or plates.options.maps
        return f"{kind}{', laid out by its plate map' * bool(has_map)}. {plates.formula}"
    if (spectra := intake.spectra) and spectra.name != "Channel":
        first, last = spectra.positions[[0, -1]]
        span = f"{first:g} to {last:g} {spectra.unit or ''}".rstrip()
        kind = f", in {spectra.quantity}" if spectra.quantity else ""
        return f"Spectra from {span}{kind}. Those on other points are moved onto its axis."
    needed = (intake.colours or intake).needed
    return f"A table with {count(len(needed), 'column')}, in any order: {listing(needed, 20)}."
