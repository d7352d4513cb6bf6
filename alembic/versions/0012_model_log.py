"""Models keep a log, limits and drift"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "training_tables",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("experiment_id", sa.String(length=16), nullable=False),
        sa.Column("model_id", sa.String(length=16), nullable=True),
        sa.Column("intake", sa.LargeBinary(), nullable=False),
        sa.Column("reads", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["experiment_id"],
            ["experiments.id"],
            name=op.f("fk_training_tables_experiment_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["model_id"],
            ["released_models.id"],
            name=op.f("fk_training_tables_model_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_training_tables")),
        sa.UniqueConstraint("experiment_id", name=op.f("uq_training_tables_experiment_id")),
        sa.UniqueConstraint("model_id", name=op.f("uq_training_tables_model_id")),
    )
    op.create_table(
        "log_entries",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("prediction_id", sa.String(length=16), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("series_id", sa.String(length=16), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.String(length=16), nullable=True),
        sa.Column("user_name", sa.String(), nullable=True),
        sa.Column("sample", sa.String(), nullable=False),
        sa.Column("analyte", sa.String(), nullable=True),
        sa.Column("file", sa.String(), nullable=False),
        sa.Column("searched", sa.String(), nullable=False),
        sa.Column("rows", sa.String(), nullable=False),
        sa.Column("digest", sa.String(length=16), nullable=False),
        sa.Column("is_measured", sa.Boolean(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("value", sa.Double(), nullable=True),
        sa.Column("label", sa.String(), nullable=True),
        sa.Column("low", sa.Double(), nullable=True),
        sa.Column("high", sa.Double(), nullable=True),
        sa.Column("expected_error", sa.Double(), nullable=True),
        sa.Column("distance", sa.Double(), nullable=True),
        sa.Column("action", sa.String(length=16), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("answer", sa.String(), nullable=True),
        sa.Column("uncertainty", sa.String(), nullable=True),
        sa.Column("unit", sa.String(), nullable=True),
        sa.Column("limits", sa.String(), nullable=True),
        sa.Column("conformity", sa.String(length=16), nullable=True),
        sa.Column("straddles", sa.Boolean(), nullable=False),
        sa.Column("reference_value", sa.Double(), nullable=True),
        sa.Column("reference_label", sa.String(), nullable=True),
        sa.Column("referenced_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["prediction_id"],
            ["predictions.id"],
            name=op.f("fk_log_entries_prediction_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_log_entries")),
    )
    with op.batch_alter_table("log_entries", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_log_entries_prediction_id"), ["prediction_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_log_entries_series_id_created_at"),
            ["series_id", "created_at"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_log_entries_series_id_referenced_at"),
            ["series_id", "referenced_at"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_log_entries_series_id_time"), ["series_id", "time"], unique=False
        )

    with op.batch_alter_table("model_series", schema=None) as batch_op:
        batch_op.add_column(sa.Column("limits", sa.JSON(), server_default="{}", nullable=False))

    with op.batch_alter_table("released_models", schema=None) as batch_op:
        batch_op.add_column(sa.Column("drift", sa.JSON(), server_default="{}", nullable=False))
