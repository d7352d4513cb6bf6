"""The first account inherits the experiments without an owner, which nobody could open"""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.execute(
        "UPDATE experiments SET owner_id = (SELECT id FROM users ORDER BY created_at, id LIMIT 1) "
        "WHERE owner_id IS NULL"
    )


def downgrade() -> None:
    """An owner does no harm."""
