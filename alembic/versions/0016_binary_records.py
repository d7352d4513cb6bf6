"""A revision's record is binary, so that it can be stored and read in pieces"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    with op.batch_alter_table("revisions") as revisions:
        as_bytes = "convert_to(record::text, 'UTF8')"
        revisions.alter_column("record", type_=sa.LargeBinary(), postgresql_using=as_bytes)


def downgrade() -> None:
    with op.batch_alter_table("revisions") as revisions:
        as_json = "convert_from(record, 'UTF8')::json"
        revisions.alter_column("record", type_=sa.JSON(), postgresql_using=as_json)
