"""Friends with a score and a link, calls, boards, and nicknames apart from typed names."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_RESULTS_OF_DAILY_FRIENDS = """
SELECT friends.player, friends.friend, games.winner = mine.seat AS won, games.ended_at
FROM friends
    JOIN seats mine ON mine.player = friends.player AND mine.number IS NOT NULL
    JOIN seats theirs ON theirs.game = mine.game AND theirs.player = friends.friend
    JOIN games ON games.id = mine.game
ORDER BY mine.number"""

_KEEP_SCORE = """
UPDATE friends SET wins = :wins, results = :results, played_at = :at
WHERE player = :player AND friend = :friend"""

_UNRANK_TRIES = """
UPDATE daily_tries SET unranked = true
WHERE ms IS NOT NULL AND (
    player IN (SELECT player FROM seats WHERE bot IS NOT NULL)
    OR EXISTS (SELECT 1 FROM seats WHERE seats.game = daily_tries.game AND reaction_ms < 200)
)"""

_WINS_BETWEEN_PEOPLE = """
FROM games
    JOIN seats winner ON winner.game = games.id AND winner.seat = games.winner
    JOIN seats loser ON loser.game = games.id AND loser.player != winner.player
WHERE winner.number IS NOT NULL AND winner.bot IS NULL AND loser.bot IS NULL
    AND NOT (coalesce(winner.cards, 0) >= 20 AND coalesce(winner.reaction_ms, 0) < 200)"""

_COUNT_THE_WEEK = f"""
INSERT INTO weekly_wins (player, week, people, since)
SELECT winner.player, :week, count(DISTINCT loser.player), min(winner.number)
{_WINS_BETWEEN_PEOPLE} AND games.ended_at >= :week
GROUP BY winner.player"""


def upgrade() -> None:
    op.add_column("players", sa.Column("nickname", sa.String(length=24), nullable=True))
    op.add_column(
        "players", sa.Column("hidden", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    for name, length in (("link", 24), ("called", 32)):
        op.add_column("games", sa.Column(name, sa.String(length=length), nullable=True))
        _index_where_set("games", name)
    for column in (
        sa.Column("stance", sa.String(length=8), nullable=False, server_default="times"),
        sa.Column("wins", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("results", sa.String(length=8), nullable=False, server_default=""),
        sa.Column("played_at", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("link", sa.String(length=24), nullable=True),
        sa.Column("round", sa.String(length=32), nullable=True),
        sa.Column("called_at", sa.BigInteger(), nullable=True),
        sa.Column("quiet_until", sa.BigInteger(), nullable=False, server_default="0"),
    ):
        op.add_column("friends", column)
    _index_where_set("friends", "link")
    for name in ("sender", "about"):
        op.add_column("reports", sa.Column(name, sa.String(length=32), nullable=True))
        _index_where_set("reports", name)
    _count_scores(op.get_bind())
    _link_invitations(op.get_bind())
    _rank_daily_tries()
    _count_latest_week(op.get_bind())


def _index_where_set(table: str, column: str) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    name = f"ix_{table}_{column}"
    op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)


def _count_scores(db: sa.Connection) -> None:
    results: dict[tuple[str, str], list[tuple[bool, int]]] = {}
    for player, friend, won, at in db.execute(sa.text(_RESULTS_OF_DAILY_FRIENDS)).all():
        results.setdefault((player, friend), []).append((won, at))
    for (player, friend), played in results.items():
        letters = "".join("w" if won else "l" for won, _ in played)
        score = {"wins": letters.count("w"), "results": letters[-5:], "at": played[-1][1]}
        db.execute(sa.text(_KEEP_SCORE), {"player": player, "friend": friend, **score})


def _link_invitations(db: sa.Connection) -> None:
    """Only those that nobody has answered: a guest who is seated was not told of a friendship."""
    for id in db.scalars(sa.text("SELECT id FROM games WHERE inviting")).all():
        link = {"id": id, "link": secrets.token_hex(10)}
        db.execute(sa.text("UPDATE games SET link = :link WHERE id = :id"), link)


def _rank_daily_tries() -> None:
    op.add_column(
        "daily_tries",
        sa.Column("unranked", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute(_UNRANK_TRIES)
    op.drop_index("ix_daily_tries_day_ms", "daily_tries")
    op.create_index("ix_daily_tries_day_unranked_ms", "daily_tries", ["day", "unranked", "ms"])
    where = sa.text("(flag IS NOT NULL OR barred)")
    name = "ix_players_off_the_boards"
    op.create_index(name, "players", ["id"], sqlite_where=where, postgresql_where=where)


def _count_latest_week(db: sa.Connection) -> None:
    op.create_table(
        "weekly_wins",
        sa.Column("player", sa.String(length=32), nullable=False),
        sa.Column("week", sa.BigInteger(), nullable=False),
        sa.Column("people", sa.Integer(), nullable=False),
        sa.Column("since", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name="fk_weekly_wins_player", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", name="pk_weekly_wins"),
    )
    columns = ["week", "people", "player"]
    op.create_index("ix_weekly_wins_week_people_player", "weekly_wins", columns)
    if latest := db.scalar(sa.text(f"SELECT max(games.ended_at) {_WINS_BETWEEN_PEOPLE}")):
        monday = latest - (latest - 4 * 86_400) % (7 * 86_400)
        db.execute(sa.text(_COUNT_THE_WEEK), {"week": monday})
