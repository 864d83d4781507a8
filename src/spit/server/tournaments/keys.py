"""The organiser's key, with which any browser can take over a tournament. Only its hash is kept."""

import secrets

from aiohttp import web
from msgspec import Struct
from sqlalchemy import Connection

from spit.clock import seconds
from spit.lobby.secret import hashed
from spit.records.text import plain
from spit.server.http.links import link_to
from spit.server.site import SITE
from spit.server.tournaments import changes
from spit.server.tournaments.directors import DIRECTORS
from spit.store.tournaments import Stored
from spit.tournament import orders

_SIGNS = "0123456789ACDEFHJKMNPQRTVWXY"
"""It leaves out the letters that handwriting confuses with other signs."""
_LOOKALIKES = str.maketrans("OILZSGBU", "0112568V", "-–—_.,")
_GROUPS, _IN_A_GROUP = 3, 4


class OrganiserKey(Struct):
    key: str
    link: str
    squares: list[str]
    """The rows of the link's QR code, in which 1 is dark. As a picture it would need an address."""


async def make_key(request: web.Request, id: str, *, organiser: str | None) -> OrganiserKey:
    """Makes a key in place of the last. One that an `organiser` makes shuts out all the others.

    With none it is the host's doing, and the organisers stay.
    """
    import segno

    groups = ("".join(secrets.choice(_SIGNS) for _ in range(_IN_A_GROUP)) for _ in range(_GROUPS))
    key, site = "-".join(groups), request.app[SITE]

    def edit(_: Connection, stored: Stored) -> None:
        orders.set_key(stored.tournament, hash_of(key), organiser)

    stored = await site.database.write(changes.change, id, edit, seconds(site.clock))
    request.app[DIRECTORS].prompt(id)
    # The code leads on to any next tournament. Browsers never send what follows the #.
    page = link_to(request, f"/join/{stored.code}" if stored.code else f"/tournaments/{id}")
    link = f"{page}#organiser={key}"
    return OrganiserKey(key, link, ["".join(map(str, row)) for row in segno.make_qr(link).matrix])


def hash_of(typed: str) -> str:
    """Case, spaces and dashes make no difference, and the whole link will do."""
    key = typed[:300].rpartition("=")[2]
    signs = plain(key).upper().translate(_LOOKALIKES)
    # A link from before format 0014 has a longer key, in which case counts.
    return hashed(signs if len(signs) == _GROUPS * _IN_A_GROUP else key)
