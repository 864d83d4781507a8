"""Asking a player's table for its call, wherever that table is."""

from spit.server.live.calling import call_from
from spit.server.live.ownership import OwnedElsewhere
from spit.server.site import Site
from spit.store.awaited import Seat
from spit.table.calls import Call


def is_at_hand(site: Site, seat: Seat) -> bool:
    """Whether `call_here` has the answer, with no table to load and no node to ask.

    An invitation calls only while someone sits at it, so it is never loaded for a call.
    """
    if seat.is_invitation and not (seat.has_opponent and site.other_nodes):
        return True
    return seat.game in site.tables


def call_here(site: Site, seat: Seat) -> Call | None:
    live = site.tables.get(seat.game)
    return call_from(live, seat.player, site.clock.now()) if live else None


async def fetch_call(site: Site, seat: Seat) -> Call | None:
    """Raises `RequestError` or `StoreError` if the table cannot be reached just now."""
    owner = seat.owner
    try:
        if not seat.is_invitation:
            await site.tables.find(seat.game)
            owner = None
    except OwnedElsewhere as error:
        owner = error.owner.id
    if site.other_nodes and owner not in (None, site.ownership.node):
        return await site.other_nodes.call_at(owner, seat)
    return call_here(site, seat)
