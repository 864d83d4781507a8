"""The ladder's stars, drills, the coach's evidence, answers to challenges, and friends."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("totals", sa.Column("stars", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE totals SET stars = 1 "
        "WHERE family = 'spit' AND level > 0 AND best_short_ms IS NOT NULL"
    )
    op.create_table(
        "drills",
        _link("drills", "player", "players"),
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=True),
        sa.Column("about", sa.String(length=48), nullable=True),
        sa.Column("played_at", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("player", "id", name=op.f("pk_drills")),
    )
    op.create_table(
        "drill_totals",
        _link("drill_totals", "player", "players"),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("player", "kind", name=op.f("pk_drill_totals")),
    )
    op.create_table(
        "evidence",
        _link("evidence", "player", "players"),
        _link("evidence", "game", "games"),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("player", "game", name=op.f("pk_evidence")),
    )
    op.create_index(op.f("ix_evidence_game"), "evidence", ["game"])
    op.create_table(
        "answers",
        _link("answers", "challenge", "games"),
        _link("answers", "player", "players"),
        _link("answers", "game", "games"),
        _link("answers", "owner", "players"),
        sa.Column("seen", sa.Boolean(), nullable=False),
        sa.Column("answered_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("challenge", "player", name=op.f("pk_answers")),
        sa.UniqueConstraint("game", name=op.f("uq_answers_game")),
    )
    op.create_index(op.f("ix_answers_player"), "answers", ["player"])
    op.create_index(op.f("ix_answers_owner_seen"), "answers", ["owner", "seen"])
    op.create_table(
        "friends",
        _link("friends", "player", "players"),
        _link("friends", "friend", "players"),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player", "friend", name=op.f("pk_friends")),
    )
    op.create_index(op.f("ix_friends_friend"), "friends", ["friend"])


def _link(table: str, column: str, target: str) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{target}.id", name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")
    return sa.Column(column, sa.String(length=32), key, nullable=False)
