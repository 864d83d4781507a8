"""Each player's most cards a minute, worked out from the games that they have."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

# Only the best of a family's rows is ever read, so each of them may hold it.
_FILL = """
UPDATE totals SET best_speed = (
    SELECT max((CAST(cards AS BIGINT) * 120000 + race_ms) / (2 * race_ms))
    FROM seats JOIN games ON games.id = seats.game
    WHERE seats.player = totals.player AND seats.family = totals.family
        AND cards >= 10 AND race_ms > 0 AND NOT relaxed
        AND kind IN ('computer', 'friend', 'match')
)"""


def upgrade() -> None:
    op.add_column("totals", sa.Column("best_speed", sa.BigInteger(), nullable=True))
    op.execute(_FILL)
