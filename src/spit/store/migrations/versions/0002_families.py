"""Statistics by family of rules, and bots in seats. Every earlier game was classic Spit."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "seats", sa.Column("family", sa.String(16), nullable=False, server_default="spit")
    )
    op.add_column("seats", sa.Column("bot", sa.Text))
    op.create_index("ix_seats_player_family_number", "seats", ["player", "family", "number"])

    # SQLite cannot change a primary key, so the table is made anew.
    kept = "player, level, games, wins, best_whole_ms, best_short_ms"
    op.execute(f"CREATE TABLE old_totals AS SELECT {kept} FROM totals")
    op.drop_table("totals")
    op.create_table(
        "totals",
        sa.Column("player", sa.String(32), nullable=False),
        sa.Column("family", sa.String(16), nullable=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("best_whole_ms", sa.BigInteger),
        sa.Column("best_short_ms", sa.BigInteger),
        sa.PrimaryKeyConstraint("player", "family", "level", name="pk_totals"),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="fk_totals_player", ondelete="CASCADE"
        ),
    )
    op.execute(f"INSERT INTO totals (family, {kept}) SELECT 'spit', {kept} FROM old_totals")
    op.drop_table("old_totals")
