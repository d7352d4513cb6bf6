"""Parts are timed, and an analysis keeps its answer while its permutations run"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_OF_JOBS = [
    ("expected", sa.Double, {}),
    ("elapsed", sa.Double, {"nullable": False, "server_default": "0"}),
    ("is_early", sa.Boolean, {"nullable": False, "server_default": sa.false()}),
]


def upgrade() -> None:
    # SQLite would read through a part's output to reach any column after it.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table("jobs", recreate="always" if is_sqlite else "never") as jobs:
        for name, kind, options in _OF_JOBS:
            column = sa.Column(name, kind(), **options)
            jobs.add_column(column, insert_before="attempt" if is_sqlite else None)
    op.add_column("workers", sa.Column("pace", sa.Double(), nullable=False, server_default="1"))
    op.add_column("analyses", sa.Column("preliminary", sa.JSON(), nullable=True))


def downgrade() -> None:
    op.drop_column("analyses", "preliminary")
    op.drop_column("workers", "pace")
    with op.batch_alter_table("jobs") as jobs:
        for name, _, _ in _OF_JOBS:
            jobs.drop_column(name)
