"""Whether a table wants a player who is not at it, and for how long."""

from math import ceil

from spit.language.languages import LANGUAGES
from spit.server.live.table import LiveTable
from spit.table.calls import Call, Cause

INVITATION_RINGS_MS = 300_000
"""An invitation has no deadline. Its call lasts so long from when the other player came."""


def call_from(live: LiveTable, player: str, now: float) -> Call | None:
    """A table does not know its tournament's name, so the call has no title yet."""
    game, audience = live.stored, live.audience
    seats = (seat for seat, o in game.occupants.items() if o.player and o.player.id == player)
    seat = next(seats, None)
    if seat is None or audience.is_there(seat) or live.table.phase == "over":
        return None
    if not live.is_open_invitation:
        until, total_ms = live.table.wait_for(seat, now)
    elif audience.is_there(1 - seat):
        until, total_ms = audience.came_at[1 - seat] + INVITATION_RINGS_MS, INVITATION_RINGS_MS
    else:
        return None
    if until <= now:
        return None
    other, left_ms = game.occupants.get(1 - seat), ceil(until - now)
    names = {
        each: audience.reader_in(game, seat, each).name_at(game, 1 - seat) for each in LANGUAGES
    }
    return Call(
        cause=_cause(live, seat),
        game=game.id,
        tournament=game.tournament,
        title=None,
        name=None,
        face=other.player.face if other and other.player else None,
        length=game.setup.length,
        left_ms=left_ms,
        total_ms=max(total_ms, left_ms),
        names={language: name for language, name in names.items() if name},
    )


def _cause(live: LiveTable, seat: int) -> Cause:
    table = live.table
    if live.is_open_invitation:
        return "invitation"
    is_rematch = table.setup.traits.invited or any(table.setup.score)
    if is_rematch or table.game.actions or table.attendance.has_arrived[seat]:
        return "game"
    return "tournament" if live.stored.tournament else "match"
