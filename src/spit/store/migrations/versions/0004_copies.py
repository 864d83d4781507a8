"""Copies of the unfinished games that run on players' devices."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "copies",
        sa.Column("player", sa.String(length=32), nullable=False),
        sa.Column("game", sa.String(length=32), nullable=False),
        sa.Column("actions", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("copied_at", sa.BigInteger(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_copies_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "game", name=op.f("pk_copies")),
    )
    op.create_index(op.f("ix_copies_copied_at"), "copies", ["copied_at"])
