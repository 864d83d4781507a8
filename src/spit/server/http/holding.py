"""Carrying what a form sent over a redirect, so that no page is the answer to a POST."""

import asyncio
import json
from typing import Any

from aiohttp import web

from spit.clock import seconds
from spit.server.http.forms import an_id
from spit.server.http.guests import guest_of
from spit.server.site import SITE
from spit.store import held


async def hold(request: web.Request, kind: str, value: object) -> str:
    """Holds a small value a while, and gives its id. Count it against `limits.UPLOADS` first."""
    return await hold_json(request, kind, json.dumps(value).encode())


async def hold_json(request: web.Request, kind: str, text: bytes) -> str:
    site, player = request.app[SITE], guest_of(request).player
    content, owner = await asyncio.to_thread(held.packed, text), player.id if player else None
    return await site.database.write(held.hold, kind, content, owner, seconds(site.clock))


async def fetch(request: web.Request, kind: str, id: str) -> Any:
    """The value with this id, or `None` if it is no longer held."""
    return json.loads(await fetch_json(request, kind, id) or "null")


async def fetch_json(request: web.Request, kind: str, id: str) -> bytes | None:
    if not an_id(id):
        return None
    site = request.app[SITE]
    return await site.database.read(held.fetch, kind, id, seconds(site.clock))
