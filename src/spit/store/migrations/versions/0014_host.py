"""What the host keeps about the site, and why a tournament's game was not played out."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "host_notes",
        sa.Column("name", sa.String(32), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_host_notes"),
    )
    op.add_column("pairings", sa.Column("why", sa.String(16), nullable=True))
