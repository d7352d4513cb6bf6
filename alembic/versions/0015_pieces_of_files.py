"""Large files, tables and released models are stored in pieces"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_OWNERS = {
    "source_file_id": "source_files",
    "revision_id": "revisions",
    "prediction_id": "predictions",
    "model_id": "released_models",
}


def upgrade() -> None:
    # SQLite would read through the content to reach any column after it.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    before = "place" if is_sqlite else None
    with op.batch_alter_table("pieces", recreate="always" if is_sqlite else "never") as pieces:
        pieces.alter_column("job_id", existing_type=sa.String(16), nullable=True)
        field = sa.Column("field", sa.String(16), nullable=False, server_default="")
        pieces.add_column(field, insert_before=before)
        for name, table in _OWNERS.items():
            pieces.add_column(sa.Column(name, sa.String(16)), insert_before=before)
            pieces.create_foreign_key(
                f"fk_pieces_{name}", table, [name], ["id"], ondelete="CASCADE"
            )
            pieces.create_index(f"ix_pieces_{name}", [name])
        pieces.drop_constraint("uq_pieces_holder_id_place")
        pieces.create_unique_constraint(
            "uq_pieces_holder_id_field_place", ["holder_id", "field", "place"]
        )


def downgrade() -> None:
    op.execute("DELETE FROM pieces WHERE job_id IS NULL")
    with op.batch_alter_table("pieces") as pieces:
        pieces.drop_constraint("uq_pieces_holder_id_field_place")
        pieces.create_unique_constraint("uq_pieces_holder_id_place", ["holder_id", "place"])
        for name in _OWNERS:
            pieces.drop_index(f"ix_pieces_{name}")
            pieces.drop_column(name)
        pieces.drop_column("field")
        pieces.alter_column("job_id", existing_type=sa.String(16), nullable=False)
