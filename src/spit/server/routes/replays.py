"""Finished games: the replay and the record."""

import asyncio
from dataclasses import asdict, replace

from aiohttp import web

from spit.coach.measures import holdings
from spit.language.advice import advise
from spit.language.catalogue import say
from spit.lobby.names import shown_name
from spit.pages.previews import Preview, preview_of
from spit.records.record import Record
from spit.records.replay import replay
from spit.records.write import record_text, record_value
from spit.server.errors import RequestError
from spit.server.figures import charts
from spit.server.figures.replay_frames import frames_of, last_round
from spit.server.http.forms import whole_number
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of, senders_language
from spit.server.http.links import link_to
from spit.server.http.render import render
from spit.server.site import SITE
from spit.store import daily, games
from spit.store.games import StoredGame

GAME = "{id:[A-Za-z0-9_-]{1,32}}"

routes = web.RouteTableDef()


async def finished_game(
    request: web.Request, id: str, *, with_hidden_cards: bool = False
) -> StoredGame:
    """Loads a game that the visitor may see. Nobody may see one in progress.

    Today's daily deal is shown only to its own player, and even then without its hidden cards.
    """
    game = await request.app[SITE].database.read(games.load, id)
    if game is None or game.ended_at is None:
        raise web.HTTPNotFound
    is_own = game.seat_of(guest_of(request).player) is not None
    if _is_todays_deal(request, game) and (with_hidden_cards or not is_own):
        raise RequestError(403, "daily_private")
    return game


def seat_shown(request: web.Request, game: StoredGame) -> int:
    """The seat at the bottom of the page: the one asked for, or else the visitor's own."""
    asked = whole_number(request.query.get("seat"), 1)
    return (game.seat_of(guest_of(request).player) or 0) if asked is None else asked


@routes.get(f"/games/{GAME}")
async def stored_replay(request: web.Request) -> web.Response:
    game = await finished_game(request, request.match_info["id"])
    return await replay_page(request, game.record, seat_shown(request, game), game)


@routes.get(f"/games/{GAME}/record.json")
async def download(request: web.Request) -> web.Response:
    game = await finished_game(request, request.match_info["id"], with_hidden_cards=True)
    headers = {"Content-Disposition": f'attachment; filename="spit-{game.id}.json"'}
    return web.Response(
        text=record_text(game.record), content_type="application/json", headers=headers
    )


def _is_todays_deal(request: web.Request, game: StoredGame) -> bool:
    return game.day == request.app[SITE].clock.date_time().date().isoformat()


def _preview(game: StoredGame | None, seat: int, language: str) -> Preview:
    """It names both players, starting from the side that is shown."""

    def name_of(owner: int) -> str | None:
        if game is None or game.setup.traits.shared_screen:
            return None
        if owner == 1 and game.setup.traits.has_computer:
            return say(language, "preview.computer", level=game.setup.level)
        who = game.occupants.get(owner)
        if who and who.bot:
            return f"{who.bot} ({say(language, 'online.bot')})"
        return shown_name(who.player.name, who.player.id) if who and who.player else None

    return preview_of("replay", language, first=name_of(seat), second=name_of(1 - seat))


async def replay_page(
    request: web.Request, record: Record, seat: int, game: StoredGame | None = None
) -> web.Response:
    """The replay of a stored game or, with no `game`, of a record from a file."""
    sealed = game is not None and _is_todays_deal(request, game)

    def page() -> web.Response:
        held, (end, refused) = holdings(record), replay(record)
        lines = [
            charts.line([(row[0], row[1 + owner]) for row in held], len(record.rules.pack))
            for owner in (0, 1)
        ]
        advice = advise(record, seat, language_of(request), request.query.get("moment"))
        told = [*advice.moments, *(finding.example for finding in advice.findings)]
        return render(
            request,
            "replay.html",
            game=game,
            seat=seat,
            sealed=sealed,
            link=game and link_to(request, f"/games/{game.id}") + f"?seat={seat}",
            preview=_preview(game, seat, senders_language(request)),
            rules=record.rules.name,
            frames=frames_of(record),
            last_round=last_round(record, end),
            winner=None if game and daily.is_unfinished(game) else end.winner,
            refused=refused,
            held=held,
            lines=lines,
            advice=advice,
            moments=[asdict(each.moment) | {"text": each.text} for each in told],
            # The page works out the position to try again, so it needs the hidden cards too.
            record=None if sealed else record_value(replace(record, notes=())),
        )

    async with request.app[SITE].heavy_work:
        return await asyncio.to_thread(page)
