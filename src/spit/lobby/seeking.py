"""A search for a stranger, from its start to its match or its end."""

import secrets
from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from spit.lobby import moves
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.store import friends, players, searches
from spit.store.games import Occupant, StoredGame
from spit.store.players import Player
from spit.store.searches import Search
from spit.table.messages import Setup

LASTS_S = 600
OUTLASTS_ITS_SOCKET_S = 60
"""A page that is opened this soon after the search was last seen goes on with it."""


class AreApart(Exception):
    """One of a pair has blocked the other."""


def is_on(search: Search, now: int) -> bool:
    """A search with no name goes on for as long as its socket is seen."""
    if search.is_named:
        return not search.stopped and now < search.started_at + LASTS_S
    return not search.stopped and now < search.seen_at + OUTLASTS_ITS_SOCKET_S


def begin(db: Connection, player: Player, name: str | None, whole: bool, now: int) -> Search:
    """Starts a search, or goes on with the one of this name. One that has ended stays so.

    Raises `Busy` for a player who is in a game.
    """
    search = searches.of(db, player.id)
    if search and search.id == name:
        search = search._replace(whole=whole, seen_at=now)
    else:
        moves.leave_current_place(db, player, now)
        search = Search(player.id, name or f"-{secrets.token_hex(8)}", whole, now, now)
    searches.keep(db, search)
    return search


def apart_among(db: Connection, seekers: Collection[str], now: int) -> dict[str, frozenset[str]]:
    return searches.apart_among(db, seekers, now - OUTLASTS_ITS_SOCKET_S)


def setup_for(pair: Sequence[Search]) -> Setup:
    """A match is short unless both want a whole game."""
    return Setup("match", rounds=None if all(each.whole for each in pair) else SHORT_MATCH_ROUNDS)


def seat_pair(
    db: Connection, dealt: StoredGame, pair: Sequence[Search], key_hashes: Sequence[str]
) -> None:
    """Ends two searches with this game.

    Raises `CannotSit` if one has stopped or sat elsewhere, and `AreApart` for a block.
    """
    if (between := friends.pair_of(db, pair[0].player, pair[1].player)) and between.are_apart:
        raise AreApart
    seated = []
    for wanted, key_hash in zip(pair, key_hashes, strict=True):
        search = searches.of(db, wanted.player)
        if not (search and search.id == wanted.id and is_on(search, dealt.started_at)):
            raise moves.CannotSit(wanted.player, "no_player")
        searches.keep(db, search._replace(stopped=True, game=dealt.id))
        players.change(db, search.player, played_at=dealt.started_at)
        seated.append(Occupant(players.by_id(db, search.player), key_hash))
    moves.seat_players(db, dealt, seated)


def stop(db: Connection, player: str, id: str, now: int) -> str | None:
    """Ends a search, even one that has yet to arrive. Gives the match, if it has found one."""
    known = searches.of(db, player)
    if known and known.id == id:
        searches.stop(db, player)
        return known.game
    if not (known and is_on(known, now)):
        searches.keep(db, Search(player, id, False, now, now, stopped=True))
    return None
