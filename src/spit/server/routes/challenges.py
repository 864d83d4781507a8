"""A friend's challenge, and the daily deals of earlier days. The practice page plays both."""

import re
from contextlib import suppress
from datetime import date
from random import Random

from aiohttp import web
from sqlalchemy import Connection

from spit.clock import seconds
from spit.errors import RequestError
from spit.pages.previews import preview_of
from spit.records.record import Record
from spit.records.write import record_value
from spit.rules.deal import Deal, shuffled
from spit.server.http.days import is_secret, today_of
from spit.server.http.forms import ID, read_form, whole_number
from spit.server.http.guests import guest_of, player_of
from spit.server.http.languages import redirect, senders_language
from spit.server.http.render import render
from spit.server.play.challenges import (
    Attempt,
    attempts_in,
    challenger_of,
    meet,
    names_for,
    tries_at,
)
from spit.server.play.levels import DAILY_LEVEL
from spit.server.site import SITE
from spit.store import challenges, daily, games, players
from spit.store.errors import StoreError
from spit.store.games import StoredGame
from spit.store.players import Player

_TRY = "[A-Za-z0-9_-]{1,32}"
_LAST_PAGE = 1_000_000

routes = web.RouteTableDef()


@routes.get("/daily/{day:[0-9]{4}-[0-9]{2}-[0-9]{2}}")
async def past_deal(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    try:
        day = date.fromisoformat(request.match_info["day"])
    except ValueError:
        raise web.HTTPNotFound from None
    if day == date.max or is_secret(request, day.isoformat()):
        raise redirect(request, "/daily")
    # Nobody has played a day with no stored cards, so there is nothing to keep secret.
    pack = await site.database.read(daily.stored_pack, day) or shuffled(Random(str(day))).pack
    earlier = await site.database.read(daily.first_try, day, player.id if player else None)
    own = next(iter(await attempts_in(site, [earlier], request.remote)), None) if earlier else None
    terms = _terms(None, Record(Deal(pack)), DAILY_LEVEL, own, player)
    return _page(request, terms, day=day, rival=own)


@routes.get(f"/challenge/{{id:{ID}}}")
@routes.get(f"/daily/{{id:{ID}}}")
async def challenge(request: web.Request) -> web.Response:
    site, player = request.app[SITE], guest_of(request).player
    game, owner = await _challenge(request)
    today, viewer = await today_of(request), player.id if player else ""
    is_own = viewer == owner.id
    secret = is_secret(request, game.day)
    day = date.fromisoformat(game.day) if secret and game.day else today.day
    tried = secret and await site.database.read(daily.first_try, today.day, viewer) is not None
    are_friends = await site.database.read(challenges.are_friends, viewer, owner.id)
    if tried and day == today.day and (is_own or are_friends):
        raise redirect(request, "/daily")
    if is_own:
        with suppress(StoreError):  # on a full disk the page still opens
            await site.database.write(challenges.mark_seen, game.id)
    removed = request.query.get("removed", "")
    page = whole_number(request.query.get("page"), _LAST_PAGE) or 1
    tries = await tries_at(site, game, viewer, page - 1, request.remote)
    if tries is None:  # it has just been deleted
        raise RequestError("no_such_challenge")
    rival = tries.rival
    # Secret cards stay on the server. It deals the viewer their own day's, so the rival runs beside
    # them only if that is the same day.
    beside = rival if day == today.day else None
    terms = _terms(game.id, None if secret else game.record, game.setup.level, beside, player)
    try_that_day = None if beside else await site.database.read(daily.first_try, day, viewer)
    is_new_friend = secret and not (is_own or are_friends)
    has_room = is_new_friend and await site.database.read(challenges.have_room, viewer, owner.id)
    preview = preview_of("challenge", senders_language(request), name=rival.name)
    return _page(
        request,
        terms,
        preview=preview._replace(picture="daily" if game.day else "invitation"),
        rival=rival,
        tries=tries,
        page=page,
        just_removed=removed if is_own and re.fullmatch(_TRY, removed) else None,
        is_new_friend=is_new_friend,
        can_compare=has_room,
        has_tried_that_day=try_that_day is not None,
        has_tried_today=tried,
        today=today if secret else None,
        other_day=None if beside else day,
        rules=game.setup.rules,
    )


@routes.post(f"/challenge/{{id:{ID}}}/compare")
async def compare_dailies(request: web.Request) -> web.Response:
    """Makes friends of the guest and the player who sent them a daily deal."""
    site, (game, owner) = request.app[SITE], await _challenge(request)
    ids, names = (player_of(request).id, owner.id), names_for(guest_of(request), game.id)

    def store(db: Connection) -> None:
        first, second = (players.by_id(db, id) for id in ids)
        if game.day and first and second and first.id != second.id:
            meet(db, first, second, names)
            challenges.befriend(db, first.id, second.id, seconds(site.clock))

    await site.database.write(store)
    raise web.HTTPSeeOther("/daily")


@routes.post(f"/challenge/{{id:{ID}}}/tries/{{game:{_TRY}}}/{{order:remove|restore}}")
async def remove_or_restore(request: web.Request) -> web.Response:
    """The challenger takes a try off the list, or puts it back."""
    asked, owner = await _challenge(request)
    if player_of(request).id != owner.id:
        raise web.HTTPForbidden
    game, removed = request.match_info["game"], request.match_info["order"] == "remove"
    await request.app[SITE].database.write(challenges.set_removed, asked.id, game, removed)
    raise redirect(request, f"/challenge/{asked.id}" + f"?removed={game}" * removed)


@routes.post("/daily/friends/remove")
async def stop_comparing(request: web.Request) -> web.Response:
    friend = (await read_form(request)).get("friend", "")
    if friend.isascii() and friend.isalnum():
        await request.app[SITE].database.write(challenges.part, player_of(request).id, friend)
    raise web.HTTPSeeOther("/daily")


async def _challenge(request: web.Request) -> tuple[StoredGame, Player]:
    game = await request.app[SITE].database.read(games.load_opening, request.match_info["id"])
    owner = challenger_of(game)
    if game is None or owner is None:
        raise RequestError("no_such_challenge")
    return game, owner


def _terms(
    id: str | None,
    record: Record | None,
    level: float,
    rival: Attempt | None,
    viewer: Player | None,
) -> dict[str, object]:
    """It has the shape of `Terms` in web/scripts/practice/challenge.js."""
    ghost = rival and {
        "name": rival.name,
        "isMe": viewer is not None and viewer.id == rival.player,
        "relaxed": rival.relaxed,
        "cards": rival.round.cards,
        "times": rival.round.times,
    }
    opening = record and record_value(Record(record.opening))
    return {"id": id, "record": opening, "level": level, "rival": ghost}


def _page(request: web.Request, terms: dict[str, object], **values: object) -> web.Response:
    usual = {"day": None, "has_tried_today": False, "other_day": None, "rules": "spit"}
    return render(
        request, "practice.html", 200, mode="challenge", challenge=terms, **usual | values
    )
