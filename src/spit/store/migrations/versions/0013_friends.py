"""Friends with a score and a link, calls, and nicknames apart from typed names."""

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
    _count_scores(op.get_bind())
    _link_invitations(op.get_bind())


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
