"""A model and standards in; a model for the other instrument, and a report, out."""

from dataclasses import replace

import numpy as np

from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.stored import Reach, StoredModel, Transfer
from aliquot.chemometrics.model.transfer import wording
from aliquot.chemometrics.model.transfer.choosing import Choice, choose, settings_for
from aliquot.chemometrics.model.transfer.limits import widened
from aliquot.chemometrics.model.transfer.measured import Sample, samples_of
from aliquot.chemometrics.model.transfer.outcome import Outcome
from aliquot.chemometrics.model.transfer.standards import Standards, match_standards
from aliquot.chemometrics.model.transfer.suspects import find_suspects
from aliquot.chemometrics.schemas.transfer import TransferReport, TransferRequest, TransferSummary
from aliquot.tables.table import Table


def transfer_model(
    model: StoredModel,
    source: str,
    table: Table,
    originals: list[Sample],
    training: list[Sample],
    request: TransferRequest,
) -> tuple[StoredModel, TransferReport]:
    """`originals` are from the instrument that `model`, called `source`, was trained on."""
    model = model.untransferred
    new = Arrivals(model, table)
    standards, notices = match_standards(
        model, samples_of(new), originals, new.data.has_sample_column
    )
    taken = {each.name for each in standards.originals or ()}
    others = [each for each in training if each.is_training and each.name not in taken]
    standards = replace(standards, others=others)
    is_suspect = find_suspects(standards)
    if suspects := [standards.samples[i].name for i in np.flatnonzero(is_suspect)]:
        notices.append(wording.about_suspects(suspects, request.keep_suspects))
        standards = standards.take(np.flatnonzero(~is_suspect | request.keep_suspects))
    may_mix = model.positions is not None and not new.lacks_dropped_features
    choice = choose(standards, settings_for(standards, request, may_mix))
    outcome = Outcome(standards, choice.held_out)
    moved = replace(_corrected(standards, choice), card=outcome.card())
    errors = moved.card.mean_errors if len(new.data) > new.data.n_samples else moved.card.row_errors
    summary = TransferSummary(
        **dict(choice.setting),
        source=source,
        n_standards=len(standards),
        is_paired=standards.originals is not None,
        measure=outcome.measure,
        against="reference" if outcome.has_references else "original",
        before=outcome.before,
        after=outcome.after,
        expected_error=errors and errors[0],
        sentence="",
    )
    summary.sentence = wording.describe(summary)
    return moved, TransferReport(
        summary=summary,
        label_column=model.card.label_column,
        standards=outcome.standards,
        tried=choice.tried,
        suspects=suspects,
        notices=[*new.notices, *notices, *wording.doubts(summary, model.card)],
    )


def _corrected(standards: Standards, choice: Choice) -> StoredModel:
    model, predictor, samples = standards.model, standards.model.predictor, standards.samples
    rows = np.vstack(
        [fix.for_domain(each.rows) for fix, each in zip(choice.held_out, samples, strict=True)]
    )
    codes = np.repeat(np.arange(len(samples)), [len(each.rows) for each in samples])

    def reach(old: Reach) -> Reach:
        scale = predictor.scale if old is model.whole else predictor.inputs
        originals = scale(standards.anchors[codes]) if standards.originals else None
        return replace(old, domain=widened(old.domain, scale(rows), originals, codes))

    # A window draws on features that selection dropped, so new samples must have them all.
    selected = model.selected if (choice.setting.window or 1) == 1 else None
    return replace(
        model,
        whole=reach(model.whole),
        selected=selected and reach(selected),
        transfer=Transfer(choice.correction, model.card, model.whole, model.selected),
    )
