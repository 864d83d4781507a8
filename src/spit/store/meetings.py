"""Whom a player has met in rated games."""

from sqlalchemy import Connection, bindparam, distinct, func, select

from spit.store.schema import games, seats

_theirs = seats.alias()
_PAIRS = seats.join(_theirs, (_theirs.c.game == seats.c.game) & (_theirs.c.seat != seats.c.seat))
_RATED = (seats.c.player == bindparam("who"), seats.c.rating_after.is_not(None))
# Rated games are numbered as they end, so none before this one need be looked at.
_LAST_TOO_OLD = (
    select(seats.c.number)
    .join(games)
    .where(*_RATED, games.c.ended_at <= bindparam("since"))
    .order_by(seats.c.number.desc())
    .limit(1)
)
_BETWEEN = (
    select(func.count())
    .select_from(_PAIRS)
    .where(*_RATED, _theirs.c.player == bindparam("other"), seats.c.number > bindparam("after"))
)
_PLAYED_OUT = (
    select(func.count(), func.count(distinct(_theirs.c.player)))
    .select_from(_PAIRS)
    .where(*_RATED, seats.c.cards >= bindparam("cards"), _theirs.c.cards >= bindparam("cards"))
)


def between(db: Connection, player: str, other: str, since: int) -> int:
    """How many rated games the two have finished against each other since then."""
    after = db.scalar(_LAST_TOO_OLD, {"who": player, "since": since}) or 0
    return db.scalar(_BETWEEN, {"who": player, "other": other, "after": after}) or 0


def played_out(db: Connection, player: str, fewest_cards: int) -> tuple[int, int]:
    """In how many rated games both played so many cards, and against how many opponents."""
    count, opponents = db.execute(_PLAYED_OUT, {"who": player, "cards": fewest_cards}).one()
    return count, opponents
