"""Every kind of page is valid HTML in every language."""

from types import SimpleNamespace

import pytest
from jinja2 import Template

from spit.language.languages import LANGUAGES
from spit.lobby.secret import hashed
from spit.pages.addresses import PUBLIC
from spit.pages.assets import WEB
from spit.pages.export import static_files
from spit.store import friends
from tests.support.admin import add_reports, new_link, sign_in
from tests.support.client import Client, new_game
from tests.support.dailies import add_daily_friend, daily_won
from tests.support.history import add_leaders, played, store_game
from tests.support.host import PerfectNetwork
from tests.support.markup import markup_faults
from tests.support.visits import secret_of, text_of

PRIVATE = ["/stats", "/games", "/me", "/carry", "/replay", "/report", "/nowhere"]
WITH_A_PROBLEM = [
    "/join?code=1",
    "/me?refused=too_long",
    "/replay?too-large",
    "/refused/403/barred",
]
LAYOUTS = {"base.html", "article.html", "scene.html"}


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
def rendered(monkeypatch):
    """The names of the templates that have been rendered."""
    names, render = set(), Template.render
    monkeypatch.setattr(Template, "render", lambda t, *v: names.add(t.name) or render(t, *v))
    return names


async def test_the_checker_finds_nothing(http, site, clock, stranger, rendered):
    pages = {name: text.decode() for name, text in static_files().items() if name.endswith(".html")}

    async def fetch(visitor, paths):
        for language in LANGUAGES:
            for path in paths:
                page = await text_of(http, path, headers={"Accept-Language": language})
                pages[f"{path} in {language} for {visitor}"] = page

    await fetch("a newcomer", [*PUBLIC, *PRIVATE, *WITH_A_PROBLEM])
    await fetch("the worker", [f"/app/{language}/offline.html" for language in LANGUAGES])

    daily, friend = await daily_won(http, clock), stranger(http)
    host = await Client.sit(friend, ticket := await new_game(friend, kind="friend"))
    await host.catch_up()
    add_leaders(SimpleNamespace(site=site, clock=clock))
    with site.database.transaction() as db:
        games = [store_game(db, hashed(secret_of(http)), played(0), 0) for _ in range(10)]
    private_link = (await http.post("/me/link")).url.path_qs
    await fetch("a player", ["/", "/daily", "/leaderboard", "/privacy", *PRIVATE])
    await fetch("a player", [private_link, "/me/link/replace", "/stats/habit", "/stats"])
    await fetch("a player", [f"/games/{games[0]}", f"/games/{daily.game}"])
    await fetch("a player", [f"/join/{host.company['code']}", f"/watch/{ticket['game']}"])
    id, code = (await (await friend.post("/api/tournaments")).json()).values()
    await fetch("a player", [f"/join/{code}", f"/tournaments/{id}", f"/tournaments/{id}/games"])
    await (other := stranger(http)).post("/api/me", json={})
    nani = add_daily_friend(SimpleNamespace(site=site, clock=clock), secret_of(other))
    for path in ("/daily", "/leaderboard?friends", "/friends", f"/friends/{nani}"):
        pages[f"{path} for a friend"] = await text_of(other, path)
    with site.database.transaction() as db:
        link = friends.pair_of(db, nani, *friends.friends_of(db, nani)).link
    await fetch("an outsider", [f"/join/{link}"])
    new_link(site)
    await fetch("an outsider", ["/admin"])
    add_reports(site)
    await sign_in(http, site)
    await fetch("the host", ["/admin?q=a"])

    assert {name for name in rendered if "/" in name} == {"admin/door.html", "admin/page.html"}
    rendered = {name for name in rendered if "/" not in name}
    assert rendered == {file.name for file in WEB.glob("templates/*.html")} - LAYOUTS
    planted = {
        "an error": pages["faq/index.html"].replace("</h1>", "<p></p></h1>"),
        "a warning": pages["faq/index.html"].replace("<script>", '<script type="text/javascript">'),
    }
    faults = markup_faults(pages | planted)
    assert all(faults.pop(name, None) for name in planted)
    once_each = {fault: name for name, found in faults.items() for fault in found}
    assert not once_each, "\n".join(f"{name}: {fault}" for fault, name in once_each.items())
