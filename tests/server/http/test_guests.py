import json

import pytest
from bs4 import BeautifulSoup

from spit.language.catalogue import catalogue, say
from spit.lobby.names import FACES
from spit.lobby.secret import hashed
from spit.server import limits
from spit.server.site import SITE
from spit.store import players
from spit.store.database import database_file
from tests.support.client import Client, new_game, until
from tests.support.visits import rows


async def test_a_visit_that_plays_no_game_stores_nothing(http, site):
    for path in ("/", "/stats", "/daily", "/friends", "/leaderboard", "/join/123456"):
        assert not (await http.get(path)).cookies
    await http.get("/me")  # it plants a seed, so that the nickname which it offers stays
    await Client.sit(http, await new_game(http, kind="tutorial"))
    assert rows(site) == {}


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_the_cookie_is_guarded_and_secrets_are_stored_hashed(http, site, tmp_path, scheme):
    response = await http.post("/api/games", json={}, headers={"X-Forwarded-Proto": scheme})
    cookie, key = response.cookies["spit_guest"], (await response.json())["key"]
    assert (cookie["httponly"], cookie["samesite"], bool(cookie["secure"])) == (
        True,
        "Lax",
        scheme == "https",
    )
    stored = b"".join(
        path.read_bytes() for path in tmp_path.glob(database_file(tmp_path).name + "*")
    )
    assert hashed(cookie.value).encode() in stored
    assert cookie.value.encode() not in stored
    assert key.encode() not in stored


async def test_new_guests_and_sockets_are_capped(http, stranger, monkeypatch):
    monkeypatch.setattr(limits.NEW_GUESTS, "burst", 1)
    await new_game(http)
    assert (await stranger(http).post("/api/games", json={})).status == 429
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 1)
    await Client.sit(http, await new_game(http))
    assert (await http.get("/ws")).status == 429


async def test_a_barred_player_cannot_play_people(http, site):
    await new_game(http)
    with site.database.transaction() as db:
        players.change(db, players.matching(db, "", 1)[0].id, barred=True)
    assert (await http.post("/api/games", json={"kind": "friend"})).status == 403
    assert (await Client(await http.ws_connect("/ws/match")).next("error"))["code"] == "barred"
    await new_game(http)


async def test_when_tables_run_short_the_last_are_kept_from_an_address_with_many(serve):
    cap = 100
    http = await serve(max_tables=cap, trusted_proxies="127.0.0.1")
    school, other = ({"X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2"))

    async def status_of_a_new_game(address):
        http.session.cookie_jar.clear()
        return (await http.post("/api/games", json={"kind": "warm-up"}, headers=address)).status

    statuses = [await status_of_a_new_game(school) for _ in range(92)]
    assert statuses == [201] * 91 + [503], "it is refused once less than a tenth is left"
    assert await status_of_a_new_game(other) == 201

    sockets = [await http.ws_connect("/ws", headers=other) for _ in range(limits.CLASSROOM)]
    assert await status_of_a_new_game(other) == 503
    await sockets.pop().close()
    await until(lambda: len(http.app[SITE].sockets) < limits.CLASSROOM)
    assert await status_of_a_new_game(other) == 201, "less than a classroom is never many"


async def an_invitation(http):
    host = await Client.sit(http, await new_game(http, kind="friend"))
    return (await host.next("company"))["code"], "/api/join"


async def a_tournament(http):
    made = await (await http.post("/api/tournaments", json={})).json()
    return made["code"], "/api/tournaments/join"


async def nickname_at(visitor, path):
    page = BeautifulSoup(await (await visitor.get(path)).text(), "html.parser")
    if field := page.select_one("#entry-name"):
        return field["placeholder"]
    return json.loads(page.select_one("#invitation").text)["nickname"]["name"]


def parts_of(name, language):
    """Which adjective, animal and number a nickname has."""
    adjective, animal, number = name.split()
    (face,) = (face for face in FACES[1:8] if animal in catalogue(language)[f"nickname.{face}"])
    return say(language, "nickname.adjectives").split(", ").index(adjective), face, number


@pytest.mark.parametrize("make", [an_invitation, a_tournament])
async def test_a_newcomer_keeps_the_nickname_that_they_are_shown(http, site, stranger, make):
    (code, way_in), newcomer = await make(http), stranger(http)
    before = rows(site)
    name = await nickname_at(newcomer, f"/join/{code}")
    in_hindi = await nickname_at(newcomer, f"/hi/join/{code}?lang=hi")
    assert parts_of(in_hindi, "hi") == parts_of(name, "en")
    assert await nickname_at(newcomer, f"/join/{code}?lang=en") == name
    assert sum(cookie.key.startswith("spit_seed_") for cookie in newcomer.cookie_jar) == 1
    assert rows(site) == before

    assert (await newcomer.post(way_in, json={"code": code})).ok
    assert (await (await newcomer.get("/api/device")).json())["me"]["name"] == name
    assert not (await newcomer.get(f"/join/{code}")).cookies
    assert {cookie.key for cookie in newcomer.cookie_jar} == {"spit_guest", "spit_language"}


async def test_watching_a_game_or_a_tournament_sets_no_cookie(http, stranger):
    tournament = await (await http.post("/api/tournaments", json={})).json()
    game = await new_game(http, kind="friend")
    for path in (f"/tournaments/{tournament['id']}", f"/watch/{game['game']}", "/join"):
        assert not (await stranger(http).get(path)).cookies
