"""A tournament's pages, and its standings as files."""

import csv
import io
import unicodedata
from collections import defaultdict
from functools import partial

import msgspec
from aiohttp import web

from spit.errors import RequestError
from spit.language.catalogue import say
from spit.lobby.entrants import with_names
from spit.pages.previews import preview_of
from spit.server.http.forms import ID, whole_number
from spit.server.http.guests import guest_of, reader_of
from spit.server.http.languages import language_of, senders_language
from spit.server.http.render import render, text_response
from spit.server.site import SITE
from spit.store import tournaments
from spit.store.tournaments import Stored
from spit.tournament.messages import Row, standings_of
from spit.tournament.standings import winner_of

GAMES_A_PAGE = 300
_OWN_LISTED = 10
_COLUMNS = ("place", "name", "points", "wins", "games")

routes = web.RouteTableDef()


@routes.get("/tournaments")
async def introduction(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    own = await site.database.read(tournaments.of_player, player.id, _OWN_LISTED) if player else []
    return render(request, "tournaments.html", own=own)


@routes.get(f"/tournaments/{{id:{ID}}}")
async def tournament(request: web.Request) -> web.Response:
    return hall(request, await _stored(request), code=None)


def hall(request: web.Request, stored: Stored, code: str | None) -> web.Response:
    """The tournament's page. Someone who has come with its `code` is offered a place."""
    player, name = guest_of(request).player, stored.tournament.terms.name
    preview = preview_of("tournament", senders_language(request), name=name)
    shown = {"id": stored.id, "code": code, "name": (player and player.name) or ""}
    return render(
        request,
        "tournament.html",
        tournament=shown,
        name=name,
        nickname=guest_of(request).nickname,
        preview=preview._replace(picture="invitation"),
    )


@routes.get(f"/tournaments/{{id:{ID}}}/games")
async def games(request: web.Request) -> web.Response:
    stored = await _stored(request)
    skipped = whole_number(request.query.get("from"), 10**6) or 0
    database, later = request.app[SITE].database, skipped + GAMES_A_PAGE
    rows = await _rows(request, stored)
    tournament, ranked = stored.tournament, [row.number for row in rows]
    is_last_page = later >= tournament.result_count
    return render(
        request,
        "tournament-games.html",
        id=stored.id,
        terms=tournament.terms,
        rows=rows,
        has_no_winner=tournament.stage == "over" and winner_of(tournament, ranked) is None,
        names=defaultdict(str, {row.number: row.name for row in rows if row.name}),
        games=await database.read(tournaments.results, stored.id, skipped, GAMES_A_PAGE),
        void_games=await _void_games(request, stored.id) if is_last_page else [],
        later=None if is_last_page else later,
    )


@routes.get(f"/tournaments/{{id:{ID}}}/standings.json")
async def standings_as_json(request: web.Request) -> web.Response:
    stored = await _stored(request)
    rows = await _rows(request, stored)
    players = [{name: getattr(row, name) for name in (*_COLUMNS, "number")} for row in rows]
    whole = {"terms": stored.tournament.terms, "stage": stored.tournament.stage, "players": players}
    return text_response(request, msgspec.json.encode(whole).decode(), 200, "application/json")


@routes.get(f"/tournaments/{{id:{ID}}}/standings.csv")
async def standings_as_csv(request: web.Request) -> web.Response:
    rows = await _rows(request, await _stored(request))
    language, text = language_of(request), io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(say(language, f"tournament.column.{name}") for name in _COLUMNS)
    table.writerows((r.place, _as_text(r.name or ""), r.points, r.wins, r.games) for r in rows)
    # Without the mark at its start, Excel reads the file in the machine's own old encoding.
    response = web.Response(
        body=text.getvalue().encode("utf-8-sig"), content_type="text/csv", charset="utf-8"
    )
    response.headers["Content-Disposition"] = 'attachment; filename="standings.csv"'
    return response


def _as_text(name: str) -> str:
    """Marks a name that a spreadsheet would take for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name)[:1]
    return f"'{name}" if first and first.isascii() and not first.isalpha() else name


async def _rows(request: web.Request, stored: Stored) -> tuple[Row, ...]:
    reader, tournament = await reader_of(request, stored.id), stored.tournament
    players = await request.app[SITE].database.read(tournaments.players_in, stored.id)
    standings, is_inside = standings_of(stored.id, tournament, ()), reader.tournament is not None
    return with_names(standings, tournament, players, reader, is_inside=is_inside).players


async def _void_games(request: web.Request, id: str) -> list[tuple[str, list[str]]]:
    """Why each counted for neither player, and their names."""
    reader = await reader_of(request, id)
    name_of = partial(reader.name_of_entrant, is_inside=reader.tournament is not None)
    found = await request.app[SITE].database.read(tournaments.void_games, id, GAMES_A_PAGE)
    return [(why, [name_of(*each) for each in seated]) for why, seated in found]


async def _stored(request: web.Request) -> Stored:
    stored = await request.app[SITE].database.read(tournaments.load, request.match_info["id"])
    if stored is None:
        raise RequestError("no_such_tournament")
    return stored
