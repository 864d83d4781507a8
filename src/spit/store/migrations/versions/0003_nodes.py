"""Nodes and their games, reports for nodes to share, and what retention looks up."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("secret", sa.String(length=64), nullable=False),
        sa.Column("room", sa.Integer(), nullable=False),
        sa.Column("seen_at_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_nodes")),
    )
    op.create_table(
        "reports",
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_reports")),
    )

    op.add_column("games", sa.Column("owner", sa.String(length=32)))
    op.add_column("games", sa.Column("epoch", sa.Integer(), nullable=False, server_default="0"))
    op.add_column(
        "games", sa.Column("inviting", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE games SET inviting = true WHERE code IS NOT NULL"
        " AND (SELECT count(*) FROM seats WHERE seats.game = games.id) < 2"
    )
    op.create_index(op.f("ix_games_inviting"), "games", ["inviting"])
    op.create_index(op.f("ix_games_started_at"), "games", ["started_at"])

    op.add_column(
        "players", sa.Column("played_at", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.execute(
        "UPDATE players SET played_at = coalesce((SELECT max(coalesce(ended_at, started_at))"
        " FROM games JOIN seats ON seats.game = games.id WHERE seats.player = players.id),"
        " created_at)"
    )
    op.create_index(op.f("ix_players_played_at"), "players", ["played_at"])
