"""New samples for a model that was trained on drift-corrected values."""

from dataclasses import replace

import numpy as np

from aliquot.chemometrics.data.quality.injections import Run, control_rows
from aliquot.chemometrics.data.quality.plain import correct_drift
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.caveats import Notice, note, warn
from aliquot.errors import InputError
from aliquot.phrases import count
from aliquot.tables.table import Table


def without_drift(model: StoredModel, table: Table) -> tuple[Table, list[Notice]]:
    """By the new run's own QCs: the training run's drift says nothing of another day."""
    if model.drift is None:
        return table, []
    asked, is_qc = model.drift.asked, control_rows(table, model.card.label_column)
    if asked.batch_column not in table.column_names:
        asked = asked.model_copy(update={"batch_column": False})
    try:
        run = Run.of(table, asked, is_qc, np.arange(table.n_rows))
    except InputError as cause:
        message = (
            "The model was trained on drift-corrected values, but these samples are used as they "
            f"are, so its validated figures may not hold. {cause}"
        )
        return table, [warn("drift_uncorrected", "quality_control", message)]
    values = correct_drift(table.features, run.order, run.batches, is_qc, model.drift.levels)
    message = (
        f"Drift was corrected from the file's own {count(int(is_qc.sum()), 'QC injection')}, to "
        "the level of the training QCs. That holds only if they come from the same pool."
    )
    return replace(table, features=values), [note("drift_corrected", "quality_control", message)]
