"""What the table's page says after a game."""

import asyncio
from functools import partial

from aiohttp import web

from spit.language.advice import advise
from spit.language.catalogue import say
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of
from spit.server.play.levels import auto_level
from spit.server.routes.replays import GAME, finished_game, seat_shown
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get(f"/api/games/{GAME}/summary")
async def summary(request: web.Request) -> web.Response:
    site, player, language = request.app[SITE], guest_of(request).player, language_of(request)
    game, tell = await finished_game(request, request.match_info["id"]), partial(say, language)
    seat = seat_shown(request, game)
    async with site.heavy_work:
        advice = await asyncio.to_thread(advise, game.record, seat, language)

    news, level = "", await site.database.read(auto_level, player)
    if game.setup.auto_level:
        change = (
            "up" if level > game.setup.level else "down" if level < game.setup.level else "same"
        )
        news = tell(f"summary.auto_{change}", level=level)

    replay = f"/games/{game.id}?seat={seat}"
    links = [
        {"label": m.when, "text": m.text, "url": f"{replay}&at={m.at}"} for m in advice.moments
    ]
    links.append({"label": "", "text": tell("summary.replay"), "url": replay})
    return web.json_response({"news": news, "links": links, "auto_level": level})
