"""Leaving a search, a game or a result. Doing it twice is the same as doing it once."""

from sqlalchemy import Connection

from spit.clock import seconds
from spit.lobby import moves, seeking
from spit.server.http.guests import Guest
from spit.server.site import Site
from spit.store import games, invitations, outcomes
from spit.store.errors import StoreError
from spit.store.games import Seating
from spit.table.game import seats_that_played
from spit.table.messages import Resign


async def resign(
    site: Site, guest: Guest, id: str, key: str | None, *, if_unplayed: bool = False
) -> None:
    """Ends the guest's part in an unfinished game, and waits until that is stored.

    With `if_unplayed`, it does nothing once they have played a card.
    """

    def leave_if_invitation(db: Connection) -> int | None:
        """Gives the seat, if it has still to be given up at the table."""
        seating, seat = _seat(db, guest, id, key)
        if seating is None or seat is None or seating.ended_at is not None:
            return None
        if (player := seating.occupants[seat].player) and invitations.is_open(db, id):
            moves.leave_invitation(db, id, player.id, seconds(site.clock))
            return None
        return seat

    seat = await site.database.write(leave_if_invitation)
    if seat is not None and (live := await site.tables.find(id)):
        has_played = seat in seats_that_played(live.table.game.actions)
        if live.table.phase != "over" and not (if_unplayed and has_played):
            live.receive(seat, Resign())
        await site.journal.catch_up_on(id)
        if live.table.phase == "over" and live.stored.ended_at is None:
            raise StoreError("The end of a game could not be stored.")
        site.tables.free_if_done(live)


async def leave(site: Site, guest: Guest, id: str, key: str | None) -> None:
    """Takes the guest from an invitation, a result, or a game that they have not joined in.

    A rematch that was agreed just as they left is called off too.
    """

    def go_on(db: Connection) -> str | None:
        seating, seat = _seat(db, guest, id, key)
        if seating is None or seat is None or seating.ended_at is None:
            return None
        # A result that they have yet to see is kept for them.
        is_off = seating.outcome is not None and seating.outcome.called_off is not None
        (outcomes.dismiss_result if is_off else outcomes.leave_result)(db, id, seat)
        later = games.seating_of(db, seating.rematch) if seating.rematch else None
        return seating.rematch if later and later.ended_at is None else None

    await resign(site, guest, id, key, if_unplayed=True)
    rematch = await site.database.write(go_on)
    if rematch:
        await leave(site, guest, rematch, key)


async def stop_search(site: Site, guest: Guest, name: str) -> None:
    """Stops a search. If it has just found a match, the guest leaves that."""
    if guest.player:
        now = seconds(site.clock)
        if match := await site.database.write(seeking.stop, guest.player.id, name, now):
            await leave(site, guest, match, key=None)


def mark_told(db: Connection, guest: Guest, id: str, key: str | None) -> None:
    _, seat = _seat(db, guest, id, key)
    if seat is not None:
        outcomes.mark_told(db, id, seat)


def _seat(
    db: Connection, guest: Guest, id: str, key: str | None
) -> tuple[Seating | None, int | None]:
    seating = games.seating_of(db, id)
    return seating, guest.seat_in(seating, key) if seating else None
