"""Carrying what a form sent over a redirect, so that no page is the answer to a POST."""

import asyncio
import json
import re
from typing import Any

from aiohttp import web

from spit.clock import seconds
from spit.server.http.guests import guest_of
from spit.server.site import SITE
from spit.store import held


async def hold(request: web.Request, kind: str, value: object) -> str:
    """Holds a JSON value a while, and gives its id. Count it against `site.uploads` first."""
    site, player = request.app[SITE], guest_of(request).player
    content = await asyncio.to_thread(lambda: held.packed(json.dumps(value).encode()))
    owner = player.id if player else None
    return await site.database.write(held.hold, kind, content, owner, seconds(site.clock))


async def fetch(request: web.Request, kind: str, id: str) -> Any:
    """The value with this id, or `None` if it is no longer held."""
    if not re.fullmatch(r"[\w-]{1,32}", id, re.ASCII):
        return None
    site = request.app[SITE]
    content = await site.database.read(held.fetch, kind, id, seconds(site.clock))
    return await asyncio.to_thread(json.loads, content) if content else None
