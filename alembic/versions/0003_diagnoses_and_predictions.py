"""Diagnoses and predictions"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _create_work_table(name: str, own: list[Any], last: list[Any], indexed: list[str]) -> None:
    def reference(column: str, table: str, ondelete: str | None) -> sa.ForeignKeyConstraint:
        key = op.f(f"fk_{name}_{column}")
        return sa.ForeignKeyConstraint([column], [f"{table}.id"], name=key, ondelete=ondelete)

    op.create_table(
        name,
        sa.Column("id", sa.String(length=16), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("analysis_id", sa.String(length=16), nullable=False),
        sa.Column("revision_id", sa.String(length=16), nullable=False),
        sa.Column("user_id", sa.String(length=16), nullable=True),
        sa.Column("status", sa.String(length=16), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("n_parts", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        *own,
        sa.Column("result", sa.LargeBinary(), nullable=True),
        *last,
        reference("analysis_id", "analyses", "CASCADE"),
        reference("revision_id", "revisions", "CASCADE"),
        reference("user_id", "users", None),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{name}")),
    )
    for column in ("revision_id", "status", *indexed):
        op.create_index(op.f(f"ix_{name}_{column}"), name, [column])


def upgrade() -> None:
    one_per_view = op.f("uq_diagnoses_analysis_id_view_row")
    _create_work_table(
        "diagnoses",
        own=[
            sa.Column("view", sa.String(length=16), nullable=False),
            sa.Column("row", sa.Integer(), nullable=False),
        ],
        last=[sa.UniqueConstraint("analysis_id", "view", "row", name=one_per_view)],
        indexed=[],
    )
    _create_work_table(
        "predictions",
        own=[
            sa.Column("name", sa.String(), nullable=False),
            sa.Column("n_rows", sa.Integer(), nullable=False),
            sa.Column("n_samples", sa.Integer(), nullable=False),
            sa.Column("summary", sa.String(), nullable=True),
            sa.Column("notes", sa.JSON(), nullable=False),
        ],
        last=[sa.Column("content", sa.LargeBinary(), nullable=False)],
        indexed=["analysis_id"],
    )


def downgrade() -> None:
    op.drop_table("predictions")
    op.drop_table("diagnoses")
