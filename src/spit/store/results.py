"""Results: storing each exactly once, with all that follows from it, and counting rated ones."""

from typing import Any

from msgspec import structs
from sqlalchemy import Connection, bindparam, distinct, func, insert, select, update

from spit.bots.levels import rung_of
from spit.coach.measures import FEWEST_CARDS_FOR_A_BEST, QUICKEST_HUMAN_MS, Measures
from spit.coach.stars import stars_for_a_win
from spit.jobs.storing import Closing
from spit.records.record import Record
from spit.store import daily, games, players, schema
from spit.store.players import Player
from spit.store.schema import seats, totals
from spit.table.messages import Result, Setup

PEOPLE, TOURNAMENTS = 0, -1
"""Each stands for a level in the totals."""
PLAYED_OUT = ("cards", "rounds")
"""The reasons for which a game ends by its cards."""
_GAMES_LATELY = 100

_CHANGE_SEAT = update(seats).where(
    seats.c.game == bindparam("id"), seats.c.seat == bindparam("side")
)

_theirs = seats.alias()
_PAIRS = seats.join(_theirs, (_theirs.c.game == seats.c.game) & (_theirs.c.seat != seats.c.seat))
_RATED = (seats.c.player == bindparam("who"), seats.c.rating_after.is_not(None))
# Rated games are numbered as they end, so none before this one need be looked at.
_LAST_TOO_OLD = (
    select(seats.c.number)
    .join(schema.games)
    .where(*_RATED, schema.games.c.ended_at <= bindparam("since"))
    .order_by(seats.c.number.desc())
    .limit(1)
)
_RATED_BETWEEN = (
    select(func.count())
    .select_from(_PAIRS)
    .where(*_RATED, _theirs.c.player == bindparam("other"), seats.c.number > bindparam("after"))
)
_RATED_PLAYED_OUT = (
    select(func.count(), func.count(distinct(_theirs.c.player)))
    .select_from(_PAIRS)
    .where(*_RATED, seats.c.cards >= bindparam("cards"), _theirs.c.cards >= bindparam("cards"))
)


def finish(
    db: Connection,
    id: str,
    setup: Setup,
    record: Record,
    result: Result,
    now: int,
    closing: Closing,
) -> dict[int, Player]:
    """Stores a result, with the whole log, each seat's figures and the totals.

    Gives the players as they were before it, or nobody if the result was stored already.
    A worker makes the `closing` beforehand, so that no log is read here.
    """
    game = schema.games.c
    row = db.execute(select(game.relaxed).where(game.id == id, game.ended_at.is_(None))).first()
    if row is None:
        return {}
    log, measured = closing
    games.replace_log(db, id, log)
    games.close(db, id, now, **structs.asdict(result))

    seated = {}
    for seat, player_id in db.execute(
        select(seats.c.seat, seats.c.player).where(seats.c.game == id)
    ).all():
        player = players.by_id(db, player_id)
        assert player is not None
        seated[seat] = player
        players.change(
            db, player.id, played_at=max(now, player.played_at), finished=player.finished + 1
        )
        won = result.winner == seat
        timed = won and not row.relaxed and result.reason in PLAYED_OUT
        _note_figures(db, id, seat, player, record.rules.family, measured[seat])
        if setup.traits.counted:
            figures = None if row.relaxed else measured[seat]
            ms = result.ms if timed and setup.held_its_level else None
            _count(db, player, setup, record.rules.family, won, ms, figures)
        elif setup.traits.daily:
            unranked = timed and not _is_a_person(db, player, measured[seat])
            daily.finish(db, id, record, result.ms if timed else None, unranked=unranked)
    return seated


def change_seat(db: Connection, game: str, seat: int, **values: object) -> None:
    db.execute(_CHANGE_SEAT, {"id": game, "side": seat, **values})


def cards_and_reaction(db: Connection, game: str, seat: int) -> tuple[int, int | None]:
    here = (seats.c.game == game, seats.c.seat == seat)
    row = db.execute(select(seats.c.cards, seats.c.reaction_ms).where(*here)).one()
    return row.cards, row.reaction_ms


def _is_a_person(db: Connection, player: Player, measured: Measures) -> bool:
    """Whether they reacted as a person can, and have not lately sat down as a bot."""
    lately = (seats.c.player == player.id, seats.c.number > player.finished - _GAMES_LATELY)
    as_a_bot = db.scalar(select(func.count(seats.c.bot)).where(*lately))
    return not as_a_bot and (measured.reaction_ms or 0) >= QUICKEST_HUMAN_MS


def _note_figures(
    db: Connection, game: str, seat: int, player: Player, family: str, measured: Measures
) -> None:
    names = ("cards", "with_move_ms", "reaction_ms", "pace_ms")
    figures = {name: getattr(measured, name) for name in names}
    change_seat(db, game, seat, number=player.finished + 1, family=family, **figures)


def _count(
    db: Connection,
    player: Player,
    setup: Setup,
    family: str,
    won: bool,
    ms: int | None,
    figures: Measures | None,
) -> None:
    """Adds a game to the totals. It has `ms` if won in earnest at one level, and no figures if
    relaxed."""
    streak = player.streak + 1 if won else 0
    players.change(db, player.id, streak=streak, best_streak=max(streak, player.best_streak))

    level = _level_of(setup)
    key = {"player": player.id, "family": family, "level": level}
    before = db.execute(select(totals).filter_by(**key)).first()
    row: dict[str, Any] = before._asdict() if before else key | {"games": 0, "wins": 0, "stars": 0}
    row["games"] += 1
    row["wins"] += won
    best = "best_short_ms" if setup.rounds else "best_whole_ms"
    if ms is not None and level != TOURNAMENTS:  # whose games differ in length
        row[best] = min(ms, row.get(best) or ms)
    speed = figures.cards_a_minute if figures and figures.cards >= FEWEST_CARDS_FOR_A_BEST else None
    if speed is not None:
        row["best_own_speed"] = max(speed, row.get("best_own_speed") or 0)
    if figures and ms is not None and setup.rounds and family == "spit" and level > PEOPLE:
        row["stars"] = max(row["stars"], stars_for_a_win(level, figures.lead, speed))
    db.execute(update(totals).filter_by(**key) if before else insert(totals), row)


def _level_of(setup: Setup) -> int:
    if setup.traits.in_tournament:
        return TOURNAMENTS
    return PEOPLE if setup.traits.between_people else rung_of(setup.last_level)


def rated_between(db: Connection, player: str, other: str, since: int) -> int:
    """How many rated games the two have finished against each other since then."""
    after = db.scalar(_LAST_TOO_OLD, {"who": player, "since": since}) or 0
    return db.scalar(_RATED_BETWEEN, {"who": player, "other": other, "after": after}) or 0


def rated_played_out(db: Connection, player: str, fewest_cards: int) -> tuple[int, int]:
    """In how many rated games both played so many cards, and against how many opponents."""
    count, opponents = db.execute(_RATED_PLAYED_OUT, {"who": player, "cards": fewest_cards}).one()
    return count, opponents
