"""Offering a rematch, and starting it once both have."""

from spit.server.errors import RequestError
from spit.server.live.table import LiveTable
from spit.server.play.new_tables import open_rematch
from spit.server.site import Site
from spit.server.sockets.connection import Connection
from spit.store.errors import StoreError
from spit.table.messages import Code, Error, Next


def offer_rematch(site: Site, live: LiveTable, seat: int, connection: Connection) -> None:
    """Notes a seat's offer. The second offer opens the new table and sends everyone there."""
    audience = live.audience
    if live.stored.ended_at is None:
        connection.send(Error(Code.WRONG_PHASE, "the game is not over"))
    elif audience.rematch:
        connection.send(audience.rematch)
    elif seat not in audience.wanting_rematch:
        audience.wanting_rematch.add(seat)
        live.introduce()
        if len(audience.wanting_rematch) == 2 and not audience.agreed_on_rematch:
            audience.agreed_on_rematch = True
            site.tasks.start(_start_rematch(site, live))


async def _start_rematch(site: Site, live: LiveTable) -> None:
    audience = live.audience
    try:
        audience.rematch = Next((await open_rematch(site, live)).id, key=None)
        audience.tell(audience.rematch)
    except (RequestError, StoreError):
        audience.agreed_on_rematch = False
        audience.wanting_rematch.clear()
        audience.tell(Error(Code.SERVER_FULL))
