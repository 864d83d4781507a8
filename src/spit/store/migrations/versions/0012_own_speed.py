"""Cards a minute over the time in which the player had a move, beside the earlier measure."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("seats", sa.Column("with_move_ms", sa.BigInteger(), nullable=True))
    op.add_column("totals", sa.Column("best_own_speed", sa.BigInteger(), nullable=True))
