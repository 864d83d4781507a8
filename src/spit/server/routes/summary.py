"""What the table's page shows after a game."""

import asyncio

from aiohttp import web

from spit.coach.highlights import highlights, tip
from spit.records.record import Record
from spit.server.routes.replays import GAME, finished_game, seat_shown
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get(f"/api/games/{GAME}/summary")
async def summary(request: web.Request) -> web.Response:
    game = await finished_game(request, request.match_info["id"])
    async with request.app[SITE].heavy_work:
        found = await asyncio.to_thread(_summary, game.record, seat_shown(request, game))
    return web.json_response(found | {"relaxed": game.relaxed})


def _summary(record: Record, seat: int) -> dict[str, object]:
    """It has the shape of `Summary` in web/scripts/game/requests.js."""
    advice = tip(record, seat)
    return {"highlights": highlights(record, seat)._asdict(), "tip": advice and advice._asdict()}
