"""Final models are stored, and the release's requests say what they meant"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _rewrite_requests(name: str) -> None:
    table, database = sa.table(name, sa.column("id"), sa.column("request", sa.JSON)), op.get_bind()
    for row_id in database.scalars(sa.select(table.c.id)).all():
        # Slow to import, and every command loads every migration.
        from aliquot.chemometrics.schemas.upgrades import request_from_format_1

        request = database.execute(sa.select(table.c.request).filter_by(id=row_id)).scalar_one()
        if "group_replicates" not in request:  # Every later format has it.
            change = sa.update(table).filter_by(id=row_id)
            database.execute(change.values(request=request_from_format_1(request)))


def upgrade() -> None:
    op.create_table(
        "saved_models",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("analysis_id", sa.String(length=16), nullable=False),
        sa.Column("stage", sa.String(length=16), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["analysis_id"],
            ["analyses.id"],
            name=op.f("fk_saved_models_analysis_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_saved_models")),
        sa.UniqueConstraint("analysis_id", "stage", name=op.f("uq_saved_models_analysis_id_stage")),
    )
    _rewrite_requests("analyses")
    _rewrite_requests("comparisons")


def downgrade() -> None:
    op.drop_table("saved_models")
