import re

import pytest
from bs4 import BeautifulSoup

from spit.lobby.secret import hashed
from spit.server import limits
from spit.store import players
from tests.support.client import Client, new_game
from tests.support.visits import both_play, resign, rows, secret_of, text_of


async def shown(response):
    """The name, the face and the refusal that a page's form shows."""
    page = BeautifulSoup(await response.text(), "html.parser")
    name, face = (page.select_one(field)["value"] for field in ("#name", "[name=face][checked]"))
    return name, face, page.select_one("[role=alert]").text


def change(site, http, **values):
    with site.database.transaction() as db:
        player = players.by_cookie(db, hashed(secret_of(http)))
        players.change(db, player.id, **values)
    return player.id


async def test_a_newcomer_is_offered_a_nickname_and_is_stored_only_on_saving(http, site):
    name, face, _ = await shown(await http.get("/me"))
    assert re.fullmatch(rf"\w+ {face.title()} \d+", name)
    assert rows(site) == {}
    await http.post("/me", data={"name": " <i>प्रिया", "face": "owl"})
    assert await shown(await http.get("/me")) == ("<i>प्रिया", "owl", "")
    await new_game(http)
    assert rows(site)["players"] == 1


@pytest.mark.parametrize(
    ("typed", "why"),
    [("W" * 21, "longer than 20"), ("𝐘" * 250, "longer"), ("ＹＯＵ", "itself uses")],
)
async def test_a_refused_name_stays_in_its_form_with_the_face(http, site, typed, why):
    answer = await http.post("/me", data={"name": typed, "face": "frog"})
    assert (answer.history[0].status, answer.method, answer.status) == (303, "GET", 400)
    name, face, refusal = await shown(answer)
    assert (name, face) == (typed, "frog")
    assert why in refusal
    assert rows(site) == {}


async def test_a_nickname_stays_until_another_is_asked_for(http, site):
    async def save(path="/api/me", **wish):
        return await (await http.post(path, json=wish)).json()

    def typed():
        with site.database.transaction() as db:
            return players.by_cookie(db, hashed(secret_of(http))).name

    given = (await save())["nickname"]
    assert await save(name="Asha", face="cat") == {"name": "Asha", "face": "cat", "nickname": given}
    assert (await save(name=" \u3164", face="fox"))["name"] == given
    in_hindi = (await save("/api/me?lang=hi"))["nickname"]
    assert in_hindi != given
    for unchanged in (given, in_hindi):
        await save(name=unchanged)
        assert typed() is None
    other = await save("/api/me?lang=en", new_nickname=True)
    assert (other["name"], typed()) == (other["nickname"], None)
    assert other["name"] != given
    assert " Fox " in other["name"]
    await save(name="Asha")
    page = await (await http.post("/me", data={"new_nickname": ""})).text()
    assert (typed(), other["nickname"] in page) == ("Asha", False)


async def test_a_player_from_before_nicknames_were_stored_keeps_theirs_under_a_new_face(http, site):
    await http.post("/api/me", json={"name": "Asha", "face": "cat"})
    change(site, http, nickname=None)
    before = (await (await http.get("/api/device")).json())["me"]["nickname"]
    assert " Cat " in before
    assert (await (await http.post("/api/me", json={"face": "owl"})).json())["name"] == before


async def test_a_script_can_set_the_name_and_the_face(http, site):
    async def ask(**wish):
        answer = await http.post("/api/me", json=wish)
        body = await answer.json()
        return answer.status, body.get("code") or body

    _, given = await ask()
    assert given["face"].title() in given["name"]
    assert await ask(name=" नवीन ", face="owl") == (200, given | {"name": "नवीन", "face": "owl"})
    assert await ask(name="Navin", face="yeti") == (200, given | {"name": "Navin", "face": "owl"})
    assert await ask(name="x" * 21, face="cat") == (400, "too_long")
    assert await ask(name="आप", face="cat") == (400, "is_label")
    assert await ask(name=7) == (400, "malformed")
    change(site, http, barred=True)
    assert await ask(name="Other") == (403, "barred")
    answer = await http.post("/me", data={"name": "Other"})
    assert (answer.method, answer.status) == ("GET", 403)
    assert await shown(await http.get("/me")) == ("Navin", "owl", "")
    assert rows(site)["players"] == 1


async def test_saving_a_name_counts_as_a_new_guest_only_once(http, stranger, monkeypatch):
    monkeypatch.setattr(limits.NEW_GUESTS, "burst", 1)
    assert (await http.post("/api/me", json={"name": "x" * 21})).status == 400
    for name in ("One", "Two"):
        assert (await http.post("/api/me", json={"name": name})).status == 200
    assert (await stranger(http).post("/api/me", json={"name": "Three"})).status == 429
    answer = await stranger(http).post("/me", data={"name": "Four", "face": "cat"})
    assert (answer.method, answer.status) == ("GET", 429)
    assert (await shown(answer))[:2] == ("Four", "cat")


async def test_a_stored_name_that_passes_for_a_label_is_told_apart(friends, site, clock):
    host, friend = await friends()
    await both_play(clock, host, friend)
    await resign(friend)
    await site.tasks.finish()
    now = int(clock.date_time().timestamp())
    id = change(site, host.http, name="You", deviation=60, rated_at=now, proven=True)
    assert f"<bdi>You #{id[:4]}</bdi>" in await text_of(host.http, "/stats")
    assert "<bdi>You #" in await text_of(friend.http, "/games")
    assert f"<bdi>You #{id[:4]}</bdi>" in await text_of(friend.http, "/leaderboard")
    assert f"You #{id[:4]}" in await text_of(friend.http, f"/games/{host.game}")


async def test_a_bot_may_bear_a_labels_name(http, stranger):
    host = await Client.sit(http, await new_game(http, kind="friend"))
    await host.catch_up()
    wish = {"code": host.company["code"], "bot": "Computer"}
    assert (await stranger(http).post("/api/join", json=wish)).status == 201


async def test_a_newcomers_nickname_outlasts_a_reload(http):
    offered = [re.search(r'name="name" value="(.+?)"', await text_of(http, "/me"))[1] for _ in "ab"]
    assert offered[0] == offered[1] == (await (await http.post("/api/me", json={})).json())["name"]
