"""What the table's page shows after a game."""

from aiohttp import web

from spit.jobs.coaching import coached
from spit.server.http.forms import ID
from spit.server.routes.replays import finished_game, seat_shown
from spit.server.site import SITE
from spit.store import games

routes = web.RouteTableDef()


@routes.get(f"/api/games/{{id:{ID}}}/summary")
async def summary(request: web.Request) -> web.Response:
    """It has the shape of `Summary` in web/scripts/game/requests.js."""
    async with request.app[SITE].workers.reserve(request.remote) as reservation:
        game, log = await finished_game(request, request.match_info["id"])
        with games.reading(game.id):
            found = await reservation.recall(coached, log, seat_shown(request, game))
    highlights, tip = found.highlights._asdict(), found.tip and found.tip._asdict()
    return web.json_response({"highlights": highlights, "tip": tip, "relaxed": game.relaxed})
