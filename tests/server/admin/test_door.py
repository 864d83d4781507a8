"""Who gets into the host's page."""

import re

import pytest
from click.testing import CliRunner

from spit.cli import main
from spit.lobby import admin_link
from spit.pages import app, export
from spit.server.limits import WRONG_ADMIN_LINKS
from spit.store import players
from tests.support.admin import new_link, sign_in
from tests.support.challenges import named
from tests.support.visits import files_holding, id_of, rows, text_of

BODY = {"name": "Taken over", "secret": "wrong"}


def requests_of(http, player):
    """A request for every route under /admin that the app has."""
    paths = {
        (route.method, route.resource.canonical)
        for route in http.app.router.routes()
        if "admin" in route.handler.__module__ or "/admin" in route.resource.canonical
    }
    assert len(paths) > 10
    return sorted((m, p.format(id=player, mark="1-0", part="players")) for m, p in paths)


async def try_each(visitor, requests, **options):
    """Gives each request's status, and its refusal's code or else whether it led to the door."""
    answers = {}
    for method, path in requests:
        response = await visitor.request(method, path, json=BODY, allow_redirects=False, **options)
        assert response.headers["Cache-Control"] == "no-store"
        if method != "HEAD":
            is_json = response.content_type == "application/json"
            said = (await response.json()).get("code") if is_json else await response.text()
            answers[path] = response.status, "door" if 'id="door"' in str(said) else said
    return answers


@pytest.fixture
async def asha(http, site, stranger):
    """A player whom none of the refused requests may change."""
    player = await named(stranger(http), "Asha")
    player.id = id_of(site, player)
    with site.database.transaction() as db:
        before = players.by_id(db, player.id)
    counts = rows(site)
    yield player
    with site.database.transaction() as db:
        assert players.by_id(db, player.id) == before
    assert rows(site) == counts


@pytest.mark.parametrize("who", ["a stranger", "a player", "an old link", "signed out", "lapsed"])
async def test_every_route_is_shut_to(who, http, site, stranger, clock, asha):
    visitor, headers = asha if who == "a player" else stranger(http), {}
    if who in ("an old link", "signed out", "lapsed"):
        await sign_in(visitor, site)
        assert "Open reports" in await text_of(visitor, "/admin")
        headers["Cookie"] = "; ".join(f"{each.key}={each.value}" for each in visitor.cookie_jar)
    if who == "signed out":
        await visitor.post("/admin/sign-out")
    elif who == "lapsed":
        clock.leap(1000 * admin_link.STAYS_S)
    else:
        new_link(site)
    answers = await try_each(visitor, requests_of(http, asha.id), headers=headers)
    assert answers.pop("/admin") == (200, "door")
    assert answers.pop("/admin/sign-in") == (403, "wrong_link")
    assert set(answers.values()) == {(403, "not_host")}


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://evil.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
async def test_every_route_refuses_another_origin_in_the_hosts_browser(headers, http, site, asha):
    answers = await try_each(await sign_in(http, site), requests_of(http, asha.id), headers=headers)
    if "Origin" not in headers:
        assert answers.pop("/admin")[0] == 200, "a link from elsewhere opens the page"
    assert set(answers.values()) == {(403, "wrong_origin")}


@pytest.mark.parametrize("was_made", [False, True])
async def test_with_no_link_it_answers_as_an_unknown_address_does(was_made, http, site, asha):
    async def answer_to(method, path):
        response = await http.request(method, path, allow_redirects=False)
        headers = {k: v for k, v in response.headers.items() if k != "Date"}
        return response.status, headers, await response.text()

    if was_made:
        await sign_in(http, site)
        with site.database.transaction() as db:
            admin_link.withdraw(db)
    for path in {path for _, path in requests_of(http, asha.id)}:
        for method in ("GET", "HEAD", "POST", "PUT"):
            unknown = path.replace("admin", "other")
            assert await answer_to(method, path) == await answer_to(method, unknown), (method, path)


async def test_a_link_lets_in_several_browsers_until_it_is_replaced(http, site, stranger, tmp_path):
    secret, laptop, phone = new_link(site), stranger(http), stranger(http)
    cookie = (await laptop.post("/admin/sign-in", json={"secret": secret})).cookies["spit_admin"]
    await phone.post("/admin/sign-in", json={"secret": f" https://spit.test/admin#{secret}\n"})
    assert (cookie["httponly"], cookie["path"]) == (True, "/admin")
    assert files_holding(tmp_path, secret) == files_holding(tmp_path, cookie.value) == []
    await laptop.post("/admin/sign-out")
    assert [(await each.get("/admin/reports")).status for each in (laptop, phone)] == [403, 200]
    new_link(site)
    assert (await phone.post("/admin/sign-in", json={"secret": secret})).status == 403


async def test_the_command_prints_the_link_and_can_turn_the_page_off(http, tmp_path):
    def run(*options):
        settings = {"SPIT_DATA": str(tmp_path), "SPIT_PUBLIC_URL": "https://spit.test/"}
        return CliRunner().invoke(main, ["admin", *options], env=settings).stdout

    page, _, secret = run().strip().partition("#")
    assert page == "https://spit.test/admin"
    assert (await http.post("/admin/sign-in", json={"secret": secret})).status == 200
    run("--off")
    assert (await http.get("/admin")).status == 404


async def test_only_wrong_secrets_count_towards_the_limit(http, site, clock):
    async def statuses(secret, count):
        tries = [await http.post("/admin/sign-in", json={"secret": secret}) for _ in range(count)]
        return [each.status for each in tries]

    secret, most = new_link(site), WRONG_ADMIN_LINKS.burst
    assert await statuses(secret, most + 1) == [200] * (most + 1)
    assert await statuses("wrong", most + 1) == [403] * most + [429]
    assert await statuses(secret, 1) == [429]
    clock.leap(WRONG_ADMIN_LINKS.every_ms)
    assert await statuses(secret, 1) == [200]


async def test_nothing_of_it_is_kept_offline_exported_or_sent_to_players(http, site):
    await sign_in(http, site)
    trace = re.compile(r"admin[./\"']|Host’s page")
    for path in (
        "/",
        "/about",
        "/tournaments",
        "/service-worker.js",
        "/sitemap.xml",
        "/robots.txt",
    ):
        assert not trace.search(await text_of(http, path)), path
    files = export.static_files() | {name: app.assets().files[name] for name in app.FILES}
    assert [n for n, body in files.items() if trace.search(n + body.decode(errors="replace"))] == []
