"""What the host keeps about the site, and why a tournament's game was not played out."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_EXPLAIN_GAMES = """
UPDATE games SET why = CASE reason WHEN 'left' THEN 'timed_out' ELSE 'resigned' END
WHERE tournament IS NOT NULL AND called_off IS NULL AND reason IN ('left', 'resigned')"""
_EXPLAIN_RESULTS = """
UPDATE pairings SET why = (SELECT why FROM games WHERE games.id = pairings.game)
WHERE game IS NOT NULL"""
_UNNAME = """
UPDATE seats SET alias = NULL WHERE player = :player
AND EXISTS (SELECT 1 FROM games WHERE games.id = seats.game AND games.tournament = :tournament)"""


def upgrade() -> None:
    op.create_table(
        "host_notes",
        sa.Column("name", sa.String(32), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_host_notes"),
    )
    op.add_column("pairings", sa.Column("why", sa.String(16), nullable=True))
    op.add_column("games", sa.Column("why", sa.String(16), nullable=True))
    op.add_column("reports", sa.Column("done_at", sa.BigInteger(), nullable=True))
    op.add_column("players", sa.Column("struck_names", sa.Text(), nullable=True))
    op.execute(_EXPLAIN_GAMES)
    op.execute(_EXPLAIN_RESULTS)
    op.execute("CREATE INDEX ix_games_not_played_out ON games (tournament) WHERE why IS NOT NULL")
    _unname_the_removed(op.get_bind())


def _unname_the_removed(db: sa.Connection) -> None:
    """Takes the names of removed entrants off the games that they played."""
    some = sa.text("SELECT tournament, content FROM entrants WHERE content LIKE :word")
    for tournament, content in db.execute(some, {"word": '%"removed"%'}).all():
        if (entrant := json.loads(content)).get("state") == "removed":
            db.execute(sa.text(_UNNAME), {"player": entrant["player"], "tournament": tournament})
