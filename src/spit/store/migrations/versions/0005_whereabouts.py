"""Where each player is, games that were called off, and who has earned the leaderboard."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table, column in (
        ("players", sa.Column("proven", sa.Boolean(), nullable=False, server_default=sa.false())),
        ("players", sa.Column("no_shows", sa.Integer(), nullable=False, server_default="0")),
        ("players", sa.Column("no_show_at", sa.BigInteger(), nullable=False, server_default="0")),
        ("games", sa.Column("called_off", sa.String(length=16))),
        ("games", sa.Column("unrated", sa.Boolean(), nullable=False, server_default=sa.false())),
        ("games", sa.Column("rematch", sa.String(length=32))),
        ("seats", sa.Column("stage", sa.String(length=8))),
    ):
        op.add_column(table, column)
    op.create_index(op.f("ix_games_called_off"), "games", ["called_off"])
    op.create_index(op.f("ix_seats_player_stage"), "seats", ["player", "stage"])
    op.create_table(
        "searches",
        sa.Column("player", sa.String(length=32), nullable=False),
        sa.Column("id", sa.String(length=64), nullable=False),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.Column("game", sa.String(length=32)),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_searches_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", name=op.f("pk_searches")),
    )
    op.execute("""
        UPDATE players SET proven = TRUE WHERE id IN (
            SELECT mine.player FROM seats AS mine
            JOIN seats AS theirs ON theirs.game = mine.game AND theirs.seat != mine.seat
            WHERE mine.rating_after IS NOT NULL AND mine.cards >= 10 AND theirs.cards >= 10
            GROUP BY mine.player
            HAVING COUNT(*) >= 10 AND COUNT(DISTINCT theirs.player) >= 5)""")
