"""Tournaments, who has a part in them, and their games."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("games", sa.Column("tournament", sa.String(length=32), nullable=True))
    op.add_column("seats", sa.Column("alias", sa.Text(), nullable=True))
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("code", sa.String(length=8), nullable=True),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.Column("owner", sa.String(length=32), nullable=True),
        sa.Column("epoch", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("stage", sa.String(length=8), nullable=False),
        sa.Column("runs_unattended", sa.Boolean(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
        sa.UniqueConstraint("code", name=op.f("uq_tournaments_code")),
    )
    for column in ("changed_at", "stage"):
        op.create_index(op.f(f"ix_tournaments_{column}"), "tournaments", [column])
    links = [
        sa.Column(
            column,
            sa.String(length=32),
            sa.ForeignKey(f"{column}s.id", name=op.f(f"fk_entries_{column}"), ondelete="CASCADE"),
            nullable=False,
        )
        for column in ("tournament", "player")
    ]
    op.create_table(
        "entries",
        *links,
        sa.Column("is_in", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("tournament", "player", name=op.f("pk_entries")),
    )
    op.create_index(op.f("ix_entries_player"), "entries", ["player"])
