"""The daily deal's page: the player's time, their friends' and everyone's, and the calendar."""

from datetime import UTC, timedelta

from aiohttp import web

from spit.server.figures.calendar import month_of
from spit.server.figures.daily import daily_figures
from spit.server.http.days import is_secret, today_of
from spit.server.http.guests import reader_of
from spit.server.http.links import link_to
from spit.server.http.render import render
from spit.server.site import SITE

routes = web.RouteTableDef()


@routes.get("/daily")
async def daily_deal(request: web.Request) -> web.Response:
    reader, today = await reader_of(request), await today_of(request)
    month = month_of(request.query.get("month"), today.day, reader.language)
    found = await request.app[SITE].database.read(daily_figures, reader, today, month)
    mine = found.board.mine
    return render(
        request,
        "daily.html",
        **found._asdict(),
        reader=reader,
        today=today,
        month=month,
        tomorrow=today.day + timedelta(days=1),
        ends_at_midnight=today.now.tzinfo is not UTC and today.now.date() == today.day,
        is_secret=lambda day: is_secret(request, day.isoformat()),
        link=link_to(request, f"/daily/{mine.game}" if mine else "/daily"),
    )
