"""What the coach tells the page: of one finished game, and of a player's habit across games."""

from aiohttp import web
from msgspec import Struct

from spit.coach.findings import Kind
from spit.coach.habits import drill_for
from spit.coach.highlights import Highlights, Tip
from spit.jobs.coaching import coached
from spit.rules.cards import Card, Cards
from spit.server.http.answers import answer
from spit.server.http.forms import ID
from spit.server.http.guests import guest_of
from spit.server.play.coaching import coaching_for
from spit.server.routes.replays import finished_game, seat_shown
from spit.server.site import SITE
from spit.store import games

routes = web.RouteTableDef()


class Summary(Struct):
    """One player's part in a finished game."""

    highlights: Highlights
    tip: Tip | None
    relaxed: bool


class RunToRetry(Struct):
    """The cards that were showing when the player cut a run short."""

    about: str
    """The game and the action, as "GAME/AT"."""
    stacks: tuple[Cards, ...]
    tops: tuple[Card | None, Card | None]


class HabitToDrill(Struct):
    kind: Kind
    ranks: str
    drill: str | None


class ToPractise(Struct):
    """What a player's latest games give them to practise."""

    missed: list[RunToRetry]
    """The newest first."""
    habit: HabitToDrill | None


@routes.get(f"/api/games/{{id:{ID}}}/summary")
async def summary(request: web.Request) -> web.Response:
    async with request.app[SITE].workers.reserve(request.remote) as reservation:
        game, log = await finished_game(request, request.match_info["id"])
        with games.reading(game.id):
            found = await reservation.recall(coached, log, seat_shown(request, game))
    return answer(request, Summary(found.highlights, found.tip, game.relaxed))


@routes.get("/api/device/coach")
async def practice(request: web.Request) -> web.Response:
    if (player := guest_of(request).player) is None:
        return answer(request, ToPractise([], None))
    found = await coaching_for(request.app[SITE], player, request.remote)
    missed = [
        RunToRetry(f"{game}/{run.at}", run.stacks, run.tops)
        for game, evidence in found.by_game.items()
        for run in evidence.missed
    ]
    habit = found.habit
    drill = (
        HabitToDrill(habit.kind, habit.ranks, drill_for(habit.kind, habit.ranks)) if habit else None
    )
    return answer(request, ToPractise(missed, drill))
