"""Packed logs, counts of daily times, tournaments in rows, and four indexes."""

import json
import zlib
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_GAMES_AT_A_TIME = 500

_FINISHED_AFTER = """
SELECT id FROM games WHERE id > :last AND ended_at IS NOT NULL AND called_off IS NULL
ORDER BY id LIMIT :limit"""

_COUNT_DAILY_TIMES = """
INSERT INTO daily_times (day, second, tries)
SELECT daily_tries.day, coalesce(daily_tries.ms / 1000, -1), count(*)
FROM daily_tries JOIN games ON games.id = daily_tries.game
WHERE winner IS NOT NULL
    AND daily_tries.day IN (SELECT day FROM daily_deals ORDER BY day DESC LIMIT 3)
GROUP BY 1, 2"""

# An unfinished try used to hold the streak that a card would give it.
_UNCOUNT_TRIES_WITH_NO_CARD = """
UPDATE daily_tries SET streak = 0
WHERE game IN (SELECT id FROM games WHERE ended_at IS NULL) AND NOT EXISTS (
    SELECT 1 FROM batches
    WHERE batches.game = daily_tries.game AND replace(actions, ' ', '') LIKE '%"play",0,%')"""


def upgrade() -> None:
    op.create_index(
        op.f("ix_players_proven_rating_rated_at"), "players", ["proven", "rating", "rated_at"]
    )
    _index_where("finished = 0 AND name IS NULL", "ix_players_nameless", "players", "played_at")
    _index_where("ended_at IS NULL", "ix_games_unfinished", "games", "started_at")
    _index_where("code IS NOT NULL", "ix_games_with_a_code", "games", "started_at")
    op.create_table(
        "daily_times",
        sa.Column("day", sa.String(length=10), nullable=False),
        sa.Column("second", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", "second", name=op.f("pk_daily_times")),
    )
    op.execute(_COUNT_DAILY_TIMES)
    op.execute(_UNCOUNT_TRIES_WITH_NO_CARD)
    _pack_logs(op.get_bind())
    _split_tournaments(op.get_bind())


def _index_where(condition: str, name: str, table: str, column: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)


def _link(table: str, column: str) -> sa.Column[str]:
    key = sa.ForeignKey(f"{column}s.id", name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")
    return sa.Column(column, sa.String(length=32), key, nullable=False)


def _pack_logs(db: sa.Connection) -> None:
    """One game's text is in memory at a time. A damaged log stays in its batches."""
    logs = op.create_table(
        "logs",
        _link("logs", "game"),
        sa.Column("unpacked_size", sa.Integer(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("game", name=op.f("pk_logs")),
    )
    batches_of = sa.text("SELECT actions, notes FROM batches WHERE game = :game ORDER BY number")
    page = {"last": "", "limit": _GAMES_AT_A_TIME}
    while ids := db.scalars(sa.text(_FINISHED_AFTER), page).all():
        rows = []
        for id in ids:
            if text := _log_text(db.execute(batches_of, {"game": id}).all()):
                rows.append({"game": id, "unpacked_size": len(text), "packed": zlib.compress(text)})
        if rows:
            db.execute(sa.text("DELETE FROM batches WHERE game = :game"), rows)
            db.execute(logs.insert(), rows)
        page["last"] = ids[-1]


def _log_text(batches: Any) -> bytes | None:
    actions, notes, before = [], [], 0
    try:
        for batch in batches:
            notes += msgspec.json.decode(batch.notes)
            for action in msgspec.json.decode(batch.actions):
                action[0], before = action[0] - before, action[0]
                actions.append(action)
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
    return msgspec.json.encode([actions, notes])


def _split_tournaments(db: sa.Connection) -> None:
    entrants = op.create_table(
        "entrants",
        _link("entrants", "tournament"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("tournament", "number", name=op.f("pk_entrants")),
    )
    pairings = op.create_table(
        "pairings",
        _link("pairings", "tournament"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=False),
        sa.Column("second", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(length=32), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("tournament", "number", name=op.f("pk_pairings")),
    )
    read = sa.text("SELECT content FROM tournaments WHERE id = :id")
    write = sa.text("UPDATE tournaments SET content = :content WHERE id = :id")
    for id in db.scalars(sa.text("SELECT id FROM tournaments")).all():
        content = json.loads(db.scalar(read, {"id": id}))
        people, played = content.pop("entrants"), content.pop("played")
        scores = _scores(len(people), played, content["terms"]["format"] == "timed")
        db.execute(write, {"id": id, "content": _text(content | {"result_count": len(played)})})
        rows = [(id, n, _text(each | {"score": scores[n]})) for n, each in enumerate(people)]
        _fill(db, entrants, rows)
        _fill(db, pairings, [(id, n, *pair, *rest) for n, (pair, *rest) in enumerate(played)])


def _scores(count: int, played: list[Any], is_timed: bool) -> list[dict[str, Any]]:
    """Each entrant's score, by the rules under which the results were played."""
    scores: list[dict[str, Any]] = [
        {"sheet": [], "beaten": [], "not_beaten": []} for _ in range(count)
    ]
    for at, result in enumerate(played):
        pair, _, winner = result
        for number, opponent in (pair, pair[::-1]):
            score, sheet = scores[number], scores[number]["sheet"]
            score["last"] = result
            score["beaten" if number == winner else "not_beaten"].append(opponent)
            if number == winner:
                sheet.append(4 if is_timed and len(sheet) > 1 and all(sheet[-2:]) else 2)
                score["scored_at"] = at
            elif winner is not None:
                sheet.append(0)
    for score in scores:
        sheet = score["sheet"]
        score.update(points=sum(sheet), games=len(sheet), sheet=sheet[-8:])
    return scores


def _fill(db: sa.Connection, table: sa.Table, rows: list[Any]) -> None:
    if rows:
        db.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in rows])


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
