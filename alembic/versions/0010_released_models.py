"""Models are released under a name, and their work needs no experiment"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _create(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *parts,
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
    )


def _link(table: str, column: str, to: str, nullable: bool, ondelete: str | None) -> sa.Column[str]:
    key = sa.ForeignKey(f"{to}.id", name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)
    return sa.Column(column, sa.String(length=16), key, nullable=nullable)


def upgrade() -> None:
    _create(
        "model_series",
        sa.Column("key", sa.String(), nullable=False),
        _link("model_series", "owner_id", "users", True, None),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("last_version", sa.Integer(), nullable=False),
        sa.Column("shared", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("key", name=op.f("uq_model_series_key")),
    )
    _create(
        "model_guests",
        _link("model_guests", "series_id", "model_series", False, "CASCADE"),
        _link("model_guests", "user_id", "users", False, "CASCADE"),
        sa.UniqueConstraint("series_id", "user_id", name=op.f("uq_model_guests_series_id_user_id")),
    )
    _create(
        "released_models",
        _link("released_models", "series_id", "model_series", False, "CASCADE"),
        sa.Column("version", sa.Integer(), nullable=False),
        _link("released_models", "analysis_id", "analyses", True, "SET NULL"),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("training_rows", sa.String()),
        sa.Column("card", sa.JSON(), nullable=False),
        sa.Column("intake", sa.LargeBinary(), nullable=False),
        sa.Column("training_request", sa.JSON()),
        sa.Column("training_options", sa.JSON()),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("training_table", sa.LargeBinary()),
        sa.UniqueConstraint(
            "series_id", "version", name=op.f("uq_released_models_series_id_version")
        ),
    )
    op.create_index(op.f("ix_model_series_owner_id"), "model_series", ["owner_id"])
    op.create_index(op.f("ix_model_guests_user_id"), "model_guests", ["user_id"])
    op.create_index(op.f("ix_released_models_analysis_id"), "released_models", ["analysis_id"])
    op.add_column(
        "predictions", sa.Column("filenames", sa.JSON(), nullable=False, server_default="[]")
    )
    for table, optional in _OPTIONAL.items():
        with op.batch_alter_table(table) as batch:
            batch.add_column(sa.Column("model_id", sa.String(length=16)))
            batch.create_index(op.f(f"ix_{table}_model_id"), ["model_id"])
            key = op.f(f"fk_{table}_model_id")
            batch.create_foreign_key(
                key, "released_models", ["model_id"], ["id"], ondelete="CASCADE"
            )
            for column in optional:
                batch.alter_column(column, nullable=True)


_OPTIONAL = {"jobs": ["experiment_id"], "predictions": ["analysis_id", "revision_id"]}


def downgrade() -> None:
    for table, optional in _OPTIONAL.items():
        op.execute(f"DELETE FROM {table} WHERE model_id IS NOT NULL")
        with op.batch_alter_table(table) as batch:
            batch.drop_index(op.f(f"ix_{table}_model_id"))
            batch.drop_column("model_id")
            for column in optional:
                batch.alter_column(column, nullable=False)
    op.drop_column("predictions", "filenames")
    for table in ("released_models", "model_guests", "model_series"):
        op.drop_table(table)
