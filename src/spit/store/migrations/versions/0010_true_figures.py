"""Tournaments in the totals, what each try at a challenge answered, and players' time zones."""

from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_ADD_TOURNAMENTS = """
INSERT INTO totals (player, family, level, games, wins, best_speed)
SELECT player, family, -1, count(*), sum(CASE WHEN winner = seat THEN 1 ELSE 0 END),
    max(CASE WHEN cards >= 10 AND race_ms > 0
        THEN (CAST(cards AS BIGINT) * 120000 + race_ms) / (2 * race_ms) END)
FROM seats JOIN games ON games.id = seats.game
WHERE number IS NOT NULL AND kind IN ('tournament', 'tournament-round')
GROUP BY player, family"""

_RESULTS_OF_ENTRANTS = """
SELECT player, streak, best_streak, winner = seat AS won,
    kind IN ('tournament', 'tournament-round') AS in_tournament
FROM seats JOIN games ON games.id = seats.game JOIN players ON players.id = seats.player
WHERE number IS NOT NULL AND player IN (SELECT player FROM totals WHERE level = -1)
    AND kind IN ('computer', 'friend', 'match', 'tournament', 'tournament-round')
ORDER BY player, number"""

# Only first tries were noted, so the others are known by their cards. The first that fits stands.
_CHALLENGES = (
    "SELECT answers.challenge FROM answers WHERE answers.game = games.id",
    # A later try.
    """SELECT min(asked.id) FROM seats JOIN answers ON answers.player = seats.player
    JOIN games AS asked ON asked.id = answers.challenge
    WHERE seats.game = games.id AND asked.opening = games.opening""",
    # A try at the player's own challenge.
    """SELECT min(asked.id) FROM seats JOIN seats AS own ON own.player = seats.player
    JOIN games AS asked ON asked.id = own.game
    WHERE seats.game = games.id AND asked.opening = games.opening AND asked.kind = 'computer'""",
    # One whose challenge has been deleted, as its level is not the daily deal's.
    """SELECT 'deleted' WHERE games.setup NOT LIKE '%"level"_4.0,%'""",
)


def upgrade() -> None:
    op.add_column(
        "daily_tries", sa.Column("utc_offset", sa.Integer(), nullable=False, server_default="0")
    )
    op.create_index(op.f("ix_drills_player_kind_number"), "drills", ["player", "kind", "number"])
    op.add_column(
        "answers", sa.Column("removed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("challenge", sa.String(length=32), nullable=True))
    unknown = "kind = 'challenge' AND challenge IS NULL"
    for found in _CHALLENGES:
        op.execute(f"UPDATE games SET challenge = ({found}) WHERE {unknown}")
    op.execute(_ADD_TOURNAMENTS)
    _recount_streaks(op.get_bind())


def _recount_streaks(db: sa.Connection) -> None:
    """Takes tournament games into each entrant's wins in a row. No best gets shorter."""
    results = db.execute(sa.text(_RESULTS_OF_ENTRANTS)).all()
    change = sa.text("UPDATE players SET streak = :streak, best_streak = :best WHERE id = :id")
    for (id, stored, best), group in groupby(results, key=lambda row: row[:3]):
        played = list(group)
        others = [game.won for game in played if not game.in_tournament]
        # What is left of the stored streak came from games that have been deleted since.
        streak = max(stored - len(others), 0) if all(others) else 0
        for game in played:
            streak = streak + 1 if game.won else 0
            best = max(best, streak)
        db.execute(change, {"id": id, "streak": streak, "best": best})
