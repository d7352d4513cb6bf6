"""Forget the stored diagnoses, whose T² and Q limits were wrong. They come again on demand."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("DELETE FROM jobs WHERE kind = 'diagnosis'")
    op.execute("DELETE FROM diagnoses")
