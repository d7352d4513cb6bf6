"""Comparisons"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _reference(table: str, column: str, target: str, ondelete: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=name, ondelete=ondelete)


def upgrade() -> None:
    op.create_table(
        "comparisons",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("experiment_id", sa.String(length=16), nullable=False, index=True),
        sa.Column("revision_id", sa.String(length=16), nullable=False, index=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("request", sa.JSON(), nullable=False),
        _reference("comparisons", "experiment_id", "experiments", "CASCADE"),
        _reference("comparisons", "revision_id", "revisions", "CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_comparisons")),
    )
    op.create_table(
        "comparison_entries",
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("comparison_id", sa.String(length=16), nullable=False, index=True),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("method", sa.String(), nullable=False),
        sa.Column("analysis_id", sa.String(length=16), nullable=True, index=True),
        sa.Column("refusal", sa.String(), nullable=True),
        _reference("comparison_entries", "comparison_id", "comparisons", "CASCADE"),
        _reference("comparison_entries", "analysis_id", "analyses", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_comparison_entries")),
    )
