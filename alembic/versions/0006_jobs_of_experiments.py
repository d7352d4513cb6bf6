"""A job belongs to an experiment, and needs no analysis"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("experiment_id", sa.String(length=16)))
    op.execute(
        "UPDATE jobs SET experiment_id = "
        "(SELECT experiment_id FROM analyses WHERE analyses.id = jobs.analysis_id)"
    )
    with op.batch_alter_table("jobs") as jobs:
        jobs.alter_column("experiment_id", nullable=False)
        jobs.alter_column("analysis_id", nullable=True)
        jobs.create_index(op.f("ix_jobs_experiment_id"), ["experiment_id"])
        key = op.f("fk_jobs_experiment_id")
        jobs.create_foreign_key(key, "experiments", ["experiment_id"], ["id"], ondelete="CASCADE")
    # Only work under way has outputs. Its parts run again, so that no result mixes two releases.
    op.execute(
        "UPDATE jobs SET status = 'held', progress = 0, output = NULL WHERE output IS NOT NULL"
    )


def downgrade() -> None:
    op.execute("DELETE FROM jobs WHERE analysis_id IS NULL")
    with op.batch_alter_table("jobs") as jobs:
        jobs.drop_index(op.f("ix_jobs_experiment_id"))
        jobs.drop_column("experiment_id")
        jobs.alter_column("analysis_id", nullable=False)
