"""Whom a player has met in rated games."""

from sqlalchemy import Connection, bindparam, distinct, func, select

from spit.store.schema import games, seats

_theirs = seats.alias()
_PAIRS = seats.join(_theirs, (_theirs.c.game == seats.c.game) & (_theirs.c.seat != seats.c.seat))
_RATED = (seats.c.player == bindparam("who"), seats.c.rating_after.is_not(None))
_BETWEEN = (
    select(func.count())
    .select_from(_PAIRS.join(games, games.c.id == seats.c.game))
    .where(*_RATED, _theirs.c.player == bindparam("other"), games.c.ended_at > bindparam("since"))
)
_PLAYED_OUT = (
    select(func.count(), func.count(distinct(_theirs.c.player)))
    .select_from(_PAIRS)
    .where(*_RATED, seats.c.cards >= bindparam("cards"), _theirs.c.cards >= bindparam("cards"))
)


def between(db: Connection, player: str, other: str, since: int) -> int:
    """How many rated games the two have finished against each other since then."""
    return db.scalar(_BETWEEN, {"who": player, "other": other, "since": since}) or 0


def played_out(db: Connection, player: str, fewest_cards: int) -> tuple[int, int]:
    """In how many rated games both played so many cards, and against how many opponents."""
    count, opponents = db.execute(_PLAYED_OUT, {"who": player, "cards": fewest_cards}).one()
    return count, opponents
