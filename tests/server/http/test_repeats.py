"""A request whose answer was lost is sent again, with no cookie but the page's seed."""

import secrets

import pytest
from aiohttp import ClientSession, DummyCookieJar

from tests.support.client import Client, new_game
from tests.support.uploads import new_id, upload_of
from tests.support.visits import rows

ID = new_id()
DRILL = {"id": ID, "kind": "sprint", "score": 3}
STORING = {
    "solo game": ("POST", "/api/games", {"json": {}}),
    "daily deal": ("POST", "/api/games", {"json": {"kind": "daily"}}),
    "invitation": ("POST", "/api/games", {"json": {"kind": "friend"}}),
    "seat": ("POST", "/api/join", {"json": {"code": "{invitation}"}}),
    "name": ("POST", "/api/me", {"json": {"name": "Asha"}}),
    "name by form": ("POST", "/me", {"data": {"name": "Asha"}}),
    "tournament": ("POST", "/tournaments", {"data": {"name": "Cup"}}),
    "entry": ("POST", "/api/tournaments/join", {"json": {"code": "{code}"}}),
    "organiser's link": ("POST", "/api/tournaments/{id}/claim", {"json": {"key": "{key}"}}),
    "private link": ("POST", "/carry", {"data": {"secret": "{link}"}}),
    "upload": ("PUT", f"/api/device/games/{ID}", {"json": upload_of()}),
    "copy": ("PUT", f"/api/device/copies/{ID}", {"json": upload_of(actions=30)}),
    "drills": ("PUT", "/api/device/drills", {"json": {"drills": [DRILL]}}),
}


def seeded(*numbers):
    return {"Cookie": "; ".join(f"spit_seed_{n}={str(n) * 40}" for n in numbers)}


@pytest.fixture
async def deaf(http):
    """A browser that no cookie reaches."""
    async with ClientSession(http.make_url("/"), cookie_jar=DummyCookieJar()) as session:
        yield session


@pytest.fixture
async def known(http):
    """What someone else has made, for the newcomer to take up."""
    host = await Client.sit(http, await new_game(http, kind="friend"))
    await host.catch_up()
    made = await (await http.post("/api/tournaments")).json()
    link = (await (await http.post(f"/api/tournaments/{made['id']}/link")).json())["link"]
    private = (await (await http.post("/me/link")).text()).split("/carry#")[1].split('"')[0]
    return made | {"invitation": host.company["code"], "key": link.split("=")[1], "link": private}


@pytest.mark.parametrize("what", STORING)
async def test_a_newcomers_request_that_is_repeated_stores_nothing_more(deaf, site, known, what):
    method, path, sent = STORING[what]
    ((form, fields),) = sent.items()
    fields = {k: v.format(**known) if isinstance(v, str) else v for k, v in fields.items()}
    stored, secrets_given = [rows(site)], set()
    for _ in range(2):
        options = {form: fields, "headers": seeded(1), "allow_redirects": False}
        response = await deaf.request(method, path.format(**known), **options)
        assert response.status in (200, 201, 303)
        stored.append(rows(site))
        secrets_given |= {c.value for c in response.cookies.values() if c.key == "spit_guest"}
    assert stored[0] != stored[1] == stored[2]
    assert len(secrets_given) == 1


async def test_two_tabs_that_each_plant_a_seed_seek_as_one_guest(deaf, site):
    for headers in (seeded(7), seeded(7, 3)):
        await Client(await deaf.ws_connect("/ws/match", headers=headers)).next("seeking")
    assert rows(site)["players"] == 1


async def test_a_seed_gives_way_to_a_cookie_that_scripts_cannot_read(deaf):
    assert not (await deaf.get("/stats", headers=seeded(1))).cookies
    await deaf.post("/api/me", json={"name": "Asha"}, headers=seeded(1))
    given = (await deaf.get("/stats", headers=seeded(1, 2))).cookies
    assert given["spit_guest"]["httponly"]
    assert [given[f"spit_seed_{n}"]["max-age"] for n in (1, 2)] == ["0", "0"]
    # The cookie outweighs any later seed.
    later = f"spit_seed_5={secrets.token_hex(20)}; spit_guest={given['spit_guest'].value}"
    overview = await (await deaf.get("/api/device", headers={"Cookie": later})).json()
    assert overview["me"]["name"] == "Asha"
