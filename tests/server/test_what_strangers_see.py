"""Every route and socket, as a stranger and as someone who is blocked.

A new route fails here until `READS`, `SOCKETS` or `WRITES` has a request for it.
"""

import json
from collections import defaultdict

import pytest
from aiohttp import WSMsgType
from aiohttp.test_utils import make_mocked_request

from spit.pages.addresses import split_address
from spit.pages.assets import assets
from spit.table.messages import VERSION
from tests.support.admin import ADMIN_ORDERS, new_link
from tests.support.calls import Page, seek
from tests.support.challenges import named
from tests.support.entrants import a_card_each
from tests.support.host import PerfectNetwork
from tests.support.town import MARK, Town
from tests.support.visits import matched

GAMES = ("invited", "with_blocked", "with_bot", "match", "scored", "in_play", "paired", "open")
READS = [
    *(f"/games/{{{game}}}" for game in (*GAMES, "challenge", "daily")),
    *"""
    /games/{invited}/record.json /games/{with_bot}/record.json /games/{scored}/record.json
    /api/games/{match}/summary /api/games/{invited}/summary /watch/{in_play}
    / /api/device /api/device/coach /api/device/drills /api/device/copies/{challenge}
    /join /join/{open_code} /join/{open_link} /join/{invited_link} /join/{with_blocked_link}
    /join/{with_bot_link} /join/{tournament_code} /join/{open_code}/qr.svg /api/waiting
    /daily /daily/{daily} /daily/2020-02-02 /challenge/{challenge} /challenge/{answer}
    /leaderboard /leaderboard?friends /friends /friends/{asha} /stats /stats/habit /games
    /tournaments /tournaments/{tournament} /tournaments/{tournament}/games
    /tournaments/{tournament}/standings.json /tournaments/{tournament}/standings.csv
    /me /me/link /me/link/replace /carry /privacy /privacy/export /report /report/no-script
    /replay /replay/{challenge} /rules /rules/speed /ladder /refused/403/barred /hi?lang=en
    /api/check /healthz /readyz /robots.txt /sitemap.xml /previews/daily.jpg /service-worker.js
    /static/{version}/bundles/calls.js /app/en/manifest.webmanifest /app/en/calls.js
    /app/en/table.html /admin /admin/reports
    """.split(),  # noqa: SIM905
]
SOCKETS = ("/ws", "/ws/calls", "/ws/match", "/ws/tournament")
_ORDERS = ("rest", "leave", "start", "pause", "terms", "rename", "remove", "again", "link", "claim")
_ORDERS += ("put-back", "ask", "hand-over")
WRITES = {
    "POST /api/friends": {"order": "add", "friend": "{asha}"},
    "POST /friends": "order=add&friend={asha}",
    "POST /friends/hide": "hidden=yes",
    "POST /api/friends/call": {"friend": "{asha}"},
    "POST /challenge/{daily}/compare": "",
    "POST /challenge/{challenge}/tries/{answer}/remove": "",
    **{
        f"POST /api/tournaments/{{tournament}}/{order}": {"number": 0, "tag": 1}
        for order in _ORDERS
    },
    "POST /api/tournaments": {},
    "POST /tournaments": "",
    "POST /api/games": {},
    "POST /api/wishes": {"what": "told", "id": "{match}"},
    "PUT /api/device/games/{challenge}": {},
    "PUT /api/device/copies/{challenge}": {},
    "DELETE /api/device/copies/{challenge}": {},
    "PUT /api/device/drills": {"drills": []},
    "POST /api/check": "",
    "POST /replay": "",
    "POST /report": "words=Rude&game={match}",
    "POST /api/reports": {"game": "{match}", "reason": "name"},
    "POST /report/failure": "TypeError",
    "POST /me": "name=Visitor",
    "POST /api/me": {},
    "POST /me/link": "",
    "POST /carry": "secret=wrong",
    "POST /carry/back": "",
    **{f"POST /admin/{path}": body for path, body in ADMIN_ORDERS.items()},
    # These two would let a visitor in, after which they are no stranger.
    "POST /api/join": {"code": "{invited_link}"},
    "POST /api/tournaments/join": {"code": "{tournament_code}"},
    "POST /api/clear": {},
    "POST /privacy/clear": "",
}
"""Each with its JSON or its form."""


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
def visit(serve, stranger, clock):
    """Builds the town, and gives it with the stranger and the blocked player."""

    async def build(**settings):
        http = await serve(deal=a_card_each, **settings)
        visitors = [await named(stranger(http), "Visitor") for _ in range(2)]
        town = await Town(http, stranger, clock).build(*visitors)
        new_link(town.site)
        town.known["version"] = assets().version
        return town, *visitors

    return build


async def text_in(response):
    assert response.status < 500, response.url
    places = [str(each.url) for each in (*response.history, response)]
    return " ".join([*places, (await response.read()).decode(errors="replace")])


async def first_words(visitor, path, greeting):
    """All that a socket says before it answers a message that makes no sense, or closes."""
    async with visitor.ws_connect(path) as socket:
        await socket.send_json(greeting)
        texts = [await socket.receive_str(timeout=10)]
        await socket.send_str("nonsense")
        while (frame := await socket.receive(timeout=10)).type is WSMsgType.TEXT:
            texts.append(frame.data)
            if frame.json().get("code") == "malformed":
                break
    return [*dict.fromkeys(texts)]


async def read(town, visitor, paths=READS):
    return {path: await text_in(await visitor.get(path.format(**town.known))) for path in paths}


async def listen(town, visitor):
    heard, sync = {}, {"type": "sync"}
    for game in GAMES:
        for watch in (True, False):
            join = {"type": "join", "version": VERSION, "game": town.known[game], "watch": watch}
            heard[f"/ws {game} {watch=}"] = await first_words(visitor, "/ws", join)
    hall = f"/ws/tournament?id={town.known['tournament']}"
    for query in ("", "&brief&watch"):
        heard[f"/ws/tournament {query}"] = await first_words(visitor, hall + query, sync)
    heard["/ws/calls"] = await first_words(visitor, "/ws/calls", sync)
    return {place: " ".join(texts) for place, texts in heard.items()}


async def meet_a_seeker(town, visitor):
    """The visitor is matched, drops and is called back, and then reads of the game they missed."""
    seeker = await seek(visitor)
    await seeker.socket.close()
    mine, theirs = await matched([visitor, await town.person("Seeker")], town.clock)
    await mine.catch_up()
    await mine.socket.close()
    page = await Page.open(visitor)
    assert page.first["call"] or await page.called()
    await visitor.post("/api/wishes", json={"what": "resign", "id": mine.game})
    await theirs.socket.close()
    said = {"/ws/match": seeker.texts, "/ws a match": mine.texts, "/ws/calls a call": page.texts}
    return {place: " ".join(texts) for place, texts in said.items()}


async def write(town, visitor):
    answers = {}
    for request, body in WRITES.items():
        method, path = request.format(**town.known).split()
        kind = "json" if isinstance(body, dict) else "x-www-form-urlencoded"
        text = json.dumps(body) if isinstance(body, dict) else body
        for name, value in town.known.items():
            text = text.replace(f"{{{name}}}", value)
        sent = {"data": text, "headers": {"Content-Type": f"application/{kind}"}}
        answers[request] = await text_in(await visitor.request(method, path, **sent))
    return answers


def with_names(answers):
    return {place for place, text in answers.items() if MARK in text}


async def test_the_walk_takes_in_every_route(http):
    router, some = http.app.router, defaultdict(lambda: "a" * 16, asha="a" * 12, open_code="123456")

    def name_of(route):
        return f"{route.method} {split_address(route.resource.canonical)[1]}"

    walked = set()
    for request in (*(f"GET {path}" for path in (*READS, *SOCKETS)), *WRITES):
        route = (await router.resolve(make_mocked_request(*request.format_map(some).split()))).route
        assert route.resource, f"{request} leads nowhere"
        walked.add(name_of(route))
    assert {name_of(route) for route in router.routes() if route.method != "HEAD"} - walked == set()


async def test_neither_finds_a_typed_name_or_who_is_here(visit):
    town, *visitors = await visit()

    async def seen_while_here(*names):
        pages = [await Page.open(town.people[name]) for name in names]
        await town.site.tasks.finish()
        seen = [await read(town, each) | await listen(town, each) for each in visitors]
        for page in pages:
            await page.socket.close()
        return seen, pages[-1].first["here"]

    seen, told_to_a_friend = await seen_while_here("Winner", "Asha", "Ravi")
    assert told_to_a_friend == [town.known["asha"]]
    seen_later, _ = await seen_while_here("Host", "Inv", "Owner")
    for visitor, answers, later in zip(visitors, seen, seen_later, strict=True):
        assert [place for place in answers if answers[place] != later[place]] == []
        answers |= await meet_a_seeker(town, visitor) | await write(town, visitor)
        assert with_names(answers) == set()


@pytest.mark.soak
async def test_with_open_names_the_stranger_finds_them_and_the_blocked_player_does_not(visit):
    town, stranger, blocked = await visit(open_names=True)
    assert with_names(await read(town, blocked) | await listen(town, blocked)) == set()
    answers = await read(town, stranger) | await listen(town, stranger)
    found = with_names(answers | await meet_a_seeker(town, stranger))
    expected = {
        *(f"/games/{{{game}}}" for game in ("invited", "with_bot", "match", "scored", "challenge")),
        *(f"/ws {game} watch=True" for game in GAMES),
        *("/ws match watch=False", "/ws a match", "/ws/calls a call", "/ws/tournament "),
        *("/join/{open_code}", "/challenge/{challenge}", "/daily/{daily}", "/leaderboard"),
        *("/friends", "/stats", "/games", "/privacy/export", "/tournaments/{tournament}/games"),
        *("/tournaments/{tournament}/standings.json", "/tournaments/{tournament}/standings.csv"),
    }
    assert expected - found == set()
