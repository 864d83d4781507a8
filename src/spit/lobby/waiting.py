"""What a player is waiting for, and so from where a call can come."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from spit.lobby import codes, seeking
from spit.store import awaited, calls, players
from spit.store.awaited import Entry, Seat, Since
from spit.store.calls import Ring, Watched
from spit.store.players import Player
from spit.store.searches import Search

AWAITS_AGAIN_S = 3600
"""For so long after a tournament, its players can be called to one that follows it."""


@dataclass(slots=True)
class Waits:
    search: tuple[Player, Search] | None = None
    seat: Seat | None = None
    entries: tuple[Entry, ...] = ()
    friends: list[Watched] = field(default_factory=list)
    ring: Ring | None = None
    """Of several friends' calls, the earliest."""


def awaits_call(db: Connection, player: str, now: int) -> bool:
    return awaited.is_any(db, player, _since(now))


def waits_of(db: Connection, ids: Sequence[str], now: int) -> dict[str, Waits]:
    """By player. Many are read with as few queries as one, but for those who seek."""
    waits, since = {id: Waits() for id in ids}, _since(now)
    for search in awaited.searches_of(db, ids, since):
        if (player := players.by_id(db, search.player)) and not player.barred:
            waits[player.id].search = player, search
    for seat in awaited.seats_of(db, ids):
        waits[seat.player].seat = seat
    for entry in awaited.entries_of(db, ids, since):
        waits[entry.player].entries += (entry,)
    for watched in calls.watched_by(db, ids):
        waits[watched.player].friends.append(watched)
    if with_friends := [id for id in ids if waits[id].friends]:
        for ring in calls.rings_for(db, with_friends, now - codes.CALL_LASTS_S):
            waits[ring.player].ring = ring
    return waits


def _since(now: int) -> Since:
    return Since(now - seeking.LASTS_S, now - seeking.OUTLASTS_ITS_SOCKET_S, now - AWAITS_AGAIN_S)
