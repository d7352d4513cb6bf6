from datetime import UTC, datetime

from aliquot.chemometrics.model.diagnostics.overview import diagnose
from aliquot.reports.publication import Publication
from tests.chemometrics.builders import run


def publish(table, method="lda", label_column="kind", diagnosed=False, **fields):
    result = run(table, method, label_column, **fields)
    return Publication(
        analysis_id="0123456789abcdef",
        name="Analysis",
        finished_at=datetime(2027, 1, 1, tzinfo=UTC),
        experiment_name="Simulated",
        credit=None,
        revision_number=1,
        table=table,
        result=result,
        diagnostics=diagnose(table, result) if diagnosed else None,
    )
