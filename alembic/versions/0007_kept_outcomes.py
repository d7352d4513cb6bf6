"""Comparisons outlive their analyses, and headlines carry their caveats"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

analyses = sa.table(
    "analyses",
    sa.column("id"),
    sa.column("status"),
    sa.column("headline"),
    sa.column("request", sa.JSON),
    sa.column("result", sa.LargeBinary),
)


def upgrade() -> None:
    op.add_column("comparison_entries", sa.Column("kept", sa.JSON(), nullable=True))
    op.add_column("analyses", sa.Column("place", sa.String(), nullable=True))

    connection = op.get_bind()
    for key in connection.scalars(sa.select(analyses.c.id).filter_by(status="completed")).all():
        # Slow to import, and every command loads every migration.
        from aliquot.chemometrics.schemas.upgrades import load_result

        row = analyses.c.id == key
        stored = connection.execute(sa.select(analyses.c.request, analyses.c.result).where(row))
        request, content = stored.one()
        result = load_result(content)
        # Only the result knows which samples a fraction drew.
        if holdout := result.request.holdout:
            request["holdout"] = holdout.model_dump(mode="json")
        connection.execute(
            analyses.update().where(row).values(headline=result.headline, request=request)
        )
