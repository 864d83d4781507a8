"""What a listener hears of their friends: who is here, and who is calling."""

from zlib import crc32

from spit.language.languages import LANGUAGES
from spit.lobby.appearance import Reader
from spit.lobby.codes import CALL_LASTS_S
from spit.lobby.waiting import Waits
from spit.server.calls.listener import Listener
from spit.server.calls.presence import PlayersHere
from spit.server.site import Site
from spit.table.calls import Call


def follow(listener: Listener, waits: Waits, here: PlayersHere) -> None:
    listener.friends = frozenset(each.friend for each in waits.friends if each.is_shown)
    shown = [each._replace(is_shown=True) for each in waits.friends]  # hiding leaves no trace
    listener.friends_mark = crc32(repr(shown).encode()) if shown else 0
    if waits.friends:
        here.arrive(listener.player)


def call_in(site: Site, waits: Waits) -> Call | None:
    """A call waits while the player is in a game with someone, and rings if it outlasts that."""
    ring, total_ms = waits.ring, 1000 * CALL_LASTS_S
    if ring is None or (waits.seat and not waits.seat.is_invitation):
        return None
    left_ms = round(1000 * (ring.started_at - site.clock.date_time().timestamp())) + total_ms
    if left_ms <= 0:
        return None
    return Call(
        cause="friend",
        game=ring.game,
        tournament=None,
        title=None,
        name=None,
        face=ring.caller.face,
        length=ring.setup.length,
        left_ms=left_ms,
        total_ms=total_ms,
        link=ring.link,
        score=(ring.wins, ring.losses),
        names={each: Reader(each).name_of(ring.caller, is_chosen=True) for each in LANGUAGES},
    )
