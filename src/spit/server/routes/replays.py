"""Finished games: the replay and the record."""

from aiohttp import web
from msgspec import Struct

from spit.bots.levels import rung_of
from spit.coach.advice import Advice, advice_from
from spit.coach.findings import Kind, Line, LineStep
from spit.errors import RequestError
from spit.jobs.coaching import coached
from spit.jobs.showing import file_of, playback_of
from spit.language.catalogue import say
from spit.lobby.appearance import Reader
from spit.pages.previews import Preview, preview_of
from spit.records.logged import Logged
from spit.rules.house import rules_named
from spit.server.figures import charts
from spit.server.http.days import is_secret
from spit.server.http.forms import ID, whole_number
from spit.server.http.guests import guest_of, reader_of
from spit.server.http.languages import language_of, senders_language
from spit.server.http.links import link_to
from spit.server.http.render import render
from spit.server.site import SITE
from spit.server.workers.pool import Reservation
from spit.store import daily, games
from spit.store.games import StoredGame, Unread

_WITH_NOTES = "coach"
"""In a replay's query, it asks for the coach's notes however long they take."""

routes = web.RouteTableDef()


class CoachMoment(Struct):
    """What the page needs of a `Moment` to mark it, show the better line, and try it again."""

    kind: Kind
    index: int
    line: Line
    played: LineStep | None
    text: str


async def finished_game(
    request: web.Request, id: str, *, with_hidden_cards: bool = False
) -> Unread:
    """Loads a game that the visitor may see. Nobody may see one in progress.

    A daily deal that is still secret is shown only to its own player, without its hidden cards.
    """
    found = await request.app[SITE].database.read(games.load_unread, id)
    if found is None or found.game.ended_at is None:
        raise web.HTTPNotFound
    game = found.game
    is_own = game.seat_of(guest_of(request).player) is not None
    if is_secret(request, game.day) and (with_hidden_cards or not is_own):
        raise RequestError("daily_private")
    return found


def seat_shown(request: web.Request, game: StoredGame | None) -> int:
    """The seat at the bottom of the page: the one asked for, or else the visitor's own."""
    asked = whole_number(request.query.get("seat"), 1)
    own = game.seat_of(guest_of(request).player) if game else None
    return (own or 0) if asked is None else asked


@routes.get(f"/games/{{id:{ID}}}")
async def stored_replay(request: web.Request) -> web.Response:
    workers, is_for_notes = request.app[SITE].workers, _WITH_NOTES in request.query
    async with workers.reserve(request.remote, in_background=is_for_notes) as reservation:
        game, log = await finished_game(request, request.match_info["id"])
        with games.reading(game.id):
            return await replay_page(request, reservation, log, game)


@routes.get(f"/games/{{id:{ID}}}/record.json")
async def download(request: web.Request) -> web.Response:
    async with request.app[SITE].workers.reserve(request.remote) as reservation:
        game, log = await finished_game(request, request.match_info["id"], with_hidden_cards=True)
        with games.reading(game.id):
            file = await reservation.recall(file_of, log)
    headers = {"Content-Disposition": f'attachment; filename="spit-{game.id}.json"'}
    return web.Response(
        body=file, content_type="application/json", charset="utf-8", headers=headers
    )


def _preview(game: StoredGame | None, seat: int, language: str) -> Preview:
    """It gives both players' nicknames, starting from the side that is shown."""

    def name_of(owner: int) -> str | None:
        if game is None or game.setup.traits.shared_screen:
            return None
        if owner == 1 and game.setup.traits.has_computer:
            return say(language, "preview.computer", level=rung_of(game.setup.last_level))
        who = game.occupants.get(owner)
        if who is None or who.player is None:
            return None
        nickname = Reader(language).nickname_of(who.player)
        return f"{nickname} ({say(language, 'online.bot')})" if who.bot else nickname

    return preview_of("replay", language, first=name_of(seat), second=name_of(1 - seat))


def _winner_of(game: StoredGame) -> int | None:
    """A record must end with a winner, even that of a game which nobody won."""
    return game.outcome.victor if game.outcome and not daily.is_unfinished(game) else None


async def replay_page(
    request: web.Request, reservation: Reservation, log: Logged, game: StoredGame | None = None
) -> web.Response:
    """The replay of a stored game or, with no `game`, of a record from a file."""
    seat = seat_shown(request, game)
    sealed = game is not None and is_secret(request, game.day)
    playback = await reservation.recall(playback_of, log, sealed)
    rules, asked = rules_named(playback.rules), request.query.get("moment")
    # The coach takes four fifths of the work, so a class gets its replays first.
    later, coach, advice = None, None, Advice([], [])
    if _WITH_NOTES not in request.query and reservation.would_hold_others_up(coached, log, seat):
        later = "?" + request.rel_url.update_query({_WITH_NOTES: 1}).raw_query_string
    else:
        coach = await reservation.recall(coached, log, seat)
    if coach and coach.review:
        first = next((m for m in coach.examples if f"{m.kind}-{m.index}" == asked), None)
        advice = advice_from(coach.review, rules, language_of(request), first)
    examples = (finding.example for finding in advice.findings)
    told = [(each.moment, each.text) for each in (*advice.moments, *examples)]
    reader = await reader_of(request, game.tournament if game else None)
    return render(
        request,
        "replay.html",
        game=game,
        names=[game and reader.name_at(game, owner) for owner in (0, 1)],
        seat=seat,
        sealed=sealed,
        link=game and link_to(request, f"/games/{game.id}") + f"?seat={seat}",
        preview=_preview(game, seat, senders_language(request)),
        **playback._replace(winner=_winner_of(game) if game else playback.winner)._asdict(),
        lines=[
            charts.line([(row.at, row.cards[owner]) for row in playback.held], len(rules.pack))
            for owner in (0, 1)
        ],
        later=later,
        is_reviewed=bool(coach and coach.review),
        advice=advice,
        moments=[CoachMoment(m.kind, m.index, m.line, m.played, text) for m, text in told],
    )
