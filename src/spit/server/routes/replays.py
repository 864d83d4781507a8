"""Finished games: the replay and the record."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from aiohttp import web

from spit.coach.measures import holdings
from spit.language.advice import advise
from spit.records.read import read_bytes
from spit.records.record import MAX_BYTES, Record, RecordError
from spit.records.replay import replay
from spit.records.write import record_text, record_value
from spit.server.errors import RequestError
from spit.server.figures import charts
from spit.server.figures.replay_frames import frames_of, last_round
from spit.server.http.forms import read_form_with_files, whole_number
from spit.server.http.guests import guest_of
from spit.server.http.languages import language_of
from spit.server.http.links import shareable_address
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
    seat = seat_shown(request, game)
    link = f"{shareable_address(request)}/games/{game.id}?seat={seat}"
    shown = {"game": game, "link": link, "sealed": _is_todays_deal(request, game)}
    return await _replay_page(request, game.record, seat, shown)


@routes.get(f"/games/{GAME}/record.json")
async def download(request: web.Request) -> web.Response:
    game = await finished_game(request, request.match_info["id"], with_hidden_cards=True)
    headers = {"Content-Disposition": f'attachment; filename="spit-{game.id}.json"'}
    return web.Response(
        text=record_text(game.record), content_type="application/json", headers=headers
    )


@routes.get("/replay")
async def offer_to_open(request: web.Request) -> web.Response:
    return render(request, "open-record.html", problem=None)


@routes.post("/replay")
async def open_file(request: web.Request) -> web.Response:
    name = "the file"
    try:
        form = await read_form_with_files(_large(request))
        file = form.get("file")
        if not isinstance(file, web.FileField):
            raise RequestError(400, "malformed")
        name = file.filename[:100].encode(errors="replace").decode()
        record = await _read(request, file.file.read(MAX_BYTES + 1))
    except web.HTTPRequestEntityTooLarge:
        return render(
            request, "open-record.html", 413, problem="the file is larger than the limit of 5 MB"
        )
    except RecordError as error:
        return render(request, "open-record.html", 400, problem=f"{name}: {error}")
    shown = {"game": None, "link": None, "sealed": False}
    return await _replay_page(request, record, int(form.get("seat") == "1"), shown)


def _is_todays_deal(request: web.Request, game: StoredGame) -> bool:
    return game.day == request.app[SITE].clock.date_time().date().isoformat()


def _large(request: web.Request) -> web.Request:
    """The same request, allowed to carry a record. It counts against the address's uploads."""
    site = request.app[SITE]
    if not site.uploads.allows(request.remote, site.clock.now()):
        raise RequestError(429, "too_fast")
    return request.clone(client_max_size=MAX_BYTES + 65_536)


async def _read(request: web.Request, data: bytes) -> Record:
    async with request.app[SITE].heavy_work:
        return await asyncio.to_thread(read_bytes, data)


async def _replay_page(
    request: web.Request, record: Record, seat: int, shown: Mapping[str, object]
) -> web.Response:
    def page() -> web.Response:
        frames, held = frames_of(record), holdings(record)
        lines = [
            charts.line([(row[0], row[1 + owner]) for row in held], len(record.rules.pack))
            for owner in (0, 1)
        ]
        advice = advise(record, seat, language_of(request))
        end, refused = replay(record)
        film = {"frames": frames, "held": held, "lines": lines, "refused": refused}
        film["last_round"] = last_round(record, end)
        game = shown["game"]
        is_unfinished = isinstance(game, StoredGame) and daily.is_unfinished(game)
        film["winner"] = None if is_unfinished else end.winner
        told = {"seat": seat, "advice": advice, "rules": record.rules.name}
        # The page works out the position to try again, so it needs the hidden cards too.
        told["record"] = None if shown["sealed"] else record_value(replace(record, notes=()))
        return render(request, "replay.html", 200, **told, **film, **shown)

    async with request.app[SITE].heavy_work:
        return await asyncio.to_thread(page)
