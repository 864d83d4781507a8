"""What the host does about reports, players and the site's words."""

import re

import pytest

from spit.clock import seconds
from spit.lobby import cases
from spit.store import players, privacy, reports
from spit.table.messages import VERSION
from tests.support.admin import add_player, report_of, sign_in
from tests.support.calls import Page, seek
from tests.support.challenges import named
from tests.support.client import Client, new_game
from tests.support.entrants import Meeting, a_card_each
from tests.support.host import PerfectNetwork
from tests.support.visits import both_play, id_of, matched, text_of

MARKUP = "<i>&'\"x"


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def http(serve):
    return await serve(deal=a_card_each)


@pytest.fixture
async def admin(http, site, stranger):
    return await sign_in(stranger(http), site)


@pytest.fixture
def accuse(site, clock):
    def report(player, reason="name"):
        with site.database.transaction() as db:
            report_of(db, clock.date_time(), player, reason)

    return report


@pytest.fixture
def turbo(site, clock):
    with site.database.transaction() as db:
        return add_player(db, "Turbo", seconds(clock), flag="speed")


async def paths_to(admin, order):
    page = await text_of(admin, "/admin/reports")
    return [f"/admin/{it}/{order}" for it in re.findall(rf'"{order}" data-about="(.*?)"', page)]


def open_reasons(site):
    with site.database.transaction() as db:
        return [case.reasons for case in cases.listed(db)[0]]


async def test_reports_are_grouped_and_those_from_people_come_first(admin, http, accuse, turbo):
    for browser in ("Firefox", "Safari"):
        await http.post("/report/failure", data="TypeError", headers={"User-Agent": browser})
    accuse(turbo)
    await http.post("/report", data={"words": "A card is stuck"})
    accuse(turbo, "cheating")
    accuse(turbo, "cheating")
    page = await text_of(admin, "/admin/reports")
    assert re.findall(r"Cheating · A rude name|A card is stuck|TypeError|\d reports?", page) == [
        *("Cheating · A rude name", "3 reports", "A card is stuck", "1 report"),
        *("TypeError", "2 reports"),
    ]


async def test_a_damaged_report_does_not_break_the_page(admin, site):
    with site.database.transaction() as db:
        reports.take_in(db, ["{", '{"at":"?","version":"1","language":"xx","words":"Stuck"}'])
    assert "Stuck" in await text_of(admin, "/admin")


async def test_done_spares_a_report_that_came_meanwhile_and_can_be_undone(
    admin, site, clock, accuse, turbo
):
    accuse(turbo)
    (done,) = await paths_to(admin, "done")
    accuse(turbo, "cheating")
    for _host in range(2):
        assert (await admin.post(done)).status == 200
        assert open_reasons(site) == [["cheating"]]
    await admin.post(*await paths_to(admin, "reopen"))
    assert open_reasons(site) == [["name", "cheating"]]

    await admin.post(done)
    with site.database.transaction() as db:
        assert len(reports.open_lines(db)) == 1, "`spit reports` lists only the open one"
    for ms, left in ((0, 1), (1000 * cases.UNDOABLE_S, 0)):
        clock.leap(ms)
        clock.advance(60_000)
        await site.tasks.finish()
        assert len(await paths_to(admin, "reopen")) == left


async def test_a_stale_done_spares_a_new_report_with_the_same_number(admin, site, accuse, turbo):
    accuse(turbo)
    (done,) = await paths_to(admin, "done")
    with site.database.transaction() as db:
        reports.delete_up_to(db, 1)
    accuse(turbo, "cheating")
    await admin.post(done)
    assert open_reasons(site) == [["cheating"]]


async def test_a_bar_and_a_new_name_reach_the_table_at_once(admin, http, site, friends, clock):
    await named(http, "Rude")
    host, friend = await friends()
    await both_play(clock, host, friend)
    player = f"/admin/players/{id_of(site, http)}"

    async def name_after(order, **body):
        assert (await admin.post(f"{player}/{order}", json=body)).status == 200
        await friend.catch_up()
        return friend.company["people"][0]["name"]

    assert await name_after("bar") != "Rude"
    assert "Rude" in await text_of(admin, "/admin/players"), "the barred are listed"
    assert await name_after("unbar") == "Rude"
    assert await name_after("rename", name="Polite") == "Polite"


async def test_a_bar_withdraws_an_invitation(admin, http, site, stranger):
    host = await Client.sit(http, ticket := await new_game(http, kind="friend"))
    code = (await host.next("company"))["code"]
    await admin.post(f"/admin/players/{id_of(site, http)}/bar")
    assert (await host.next("error"))["code"] == "barred"
    assert not any('"outcome"' in each for each in host.texts), "nothing says that they cancelled"
    assert (await stranger(http).post("/api/join", json={"code": code})).status == 404
    again = Client(await http.ws_connect("/ws"))
    await again.send("join", version=VERSION, game=ticket["game"])
    assert (await again.next("error"))["code"] == "barred"


async def test_a_bar_tells_an_invited_friend_and_leaves_the_invitation(admin, site, friends):
    host, friend = await friends()
    await admin.post(f"/admin/players/{id_of(site, friend.http)}/bar")
    assert (await friend.next("error"))["code"] == "barred"
    await host.catch_up()
    assert (host.company["people"][1], bool(host.company["code"])) == (None, True)


async def test_a_bar_ends_a_search_for_good(admin, http, site):
    seeker = await seek(http, "mine")
    await admin.post(f"/admin/players/{id_of(site, http)}/bar")
    assert (await seeker.next("error"))["code"] == "barred"
    await admin.post(f"/admin/players/{id_of(site, http)}/unbar")
    assert (await Page.open(http)).first["awaited"] == []


async def test_a_barred_entrant_is_told_and_given_no_game(admin, http, site, stranger, clock):
    meeting = await Meeting(http, stranger, clock).open(3, format="timed")
    rude, *others = meeting.players
    await admin.post(f"/admin/players/{id_of(site, rude.http)}/bar")
    await rude.connect()
    await meeting.start()
    assert (rude.heard["you"]["is_barred"], rude.row["doing"]) == (True, "away")
    assert [len(each.tickets) for each in (rude, *others)] == [0, 1, 1]


async def test_a_replaced_name_is_refused_to_that_player_alone(admin, http, site, stranger, clock):
    async def refusal(name, who=http):
        return (await (await who.post("/api/me", json={"name": name})).json()).get("code")

    id = id_of(site, await named(http, "Rude 99"))
    rename = f"/admin/players/{id}/rename"
    await admin.post(rename, json={"name": ""})
    assert [await refusal(each) for each in ("Rude 99", "r.U de", "Ravi")] == [
        *("is_struck", "is_struck", None)
    ]
    assert (
        "host has removed that name" in await (await http.post("/me", data={"name": "Rude"})).text()
    )
    assert await refusal("Rude 99", stranger(http)) is None
    meeting = await Meeting(http, stranger, clock).open(0)
    assert await meeting.try_to_join(http, name="RUDE") == (400, "is_struck")
    with site.database.transaction() as db:
        kept = privacy.profile(db, players.by_id(db, id))["player"]
    assert kept["struck_names"] and "Rude" not in str(kept)

    await admin.post(rename, json={"name": "Rude"})
    assert [await refusal(each) for each in ("Asha", "Rude")] == [None, None], "it was given back"


async def test_a_report_of_a_name_says_what_the_reporter_saw(admin, http, stranger, clock, friends):
    async def case_after(reporter, game):
        await reporter.http.post("/api/reports", json={"game": game, "reason": "name"})
        page = (await text_of(admin, "/admin/reports")).split('id="open-cases"')[1]
        await admin.post(*await paths_to(admin, "done"))
        return re.sub("<.*?>", "", page.split("</ul>")[0])

    await named(http, "Rude")
    host, friend = await friends()
    case = await case_after(friend, host.game)
    assert ("Reported as Rude" in case, "only the nickname" in case) == (True, False)

    quiet, rude = await matched([stranger(http), await named(stranger(http), "Worse")], clock)
    await quiet.catch_up()
    seen = quiet.company["people"][rude.welcome["seat"]]["name"]
    case = await case_after(quiet, quiet.game)
    assert "Reported as Worse" in case and f"saw only the nickname {seen}" in case


async def test_a_save_changes_only_what_it_names(admin):
    await admin.post("/admin/site", json={"name": "Green Park", "notice": "Cup at 8"})
    saved = await admin.post("/admin/site", json={"source": "code.example", "notice": ""})
    assert await saved.json() == {
        "name": "Green Park",
        "notice": "",
        "community": "",
        "source": "https://code.example",
    }


async def test_undoing_a_bar_leaves_a_flag(admin, site, turbo):
    async def after(order):
        await admin.post(f"/admin/players/{turbo}/{order}")
        with site.database.transaction() as db:
            return (player := players.by_id(db, turbo)).barred, player.flag

    assert [await after(each) for each in ("bar", "unbar", "unflag")] == [
        *((True, "speed"), (False, "speed"), (False, None))
    ]


async def test_a_rename_covers_the_name_reported_in_a_tournament(
    admin, http, site, stranger, clock
):
    meeting = await Meeting(http, stranger, clock).open(4, format="knockout")
    await meeting.start()
    pair = reporter, rude = meeting.in_play()[0]
    typed, game = rude.row["name"], rude.row["game"]
    await meeting.play(pair)
    await reporter.http.post("/api/reports", json={"game": game, "reason": "name"})
    page = await text_of(admin, "/admin/reports")
    assert (typed in page, f'href="/games/{game}"' in page) == (True, True)

    await admin.post(f"/admin/players/{id_of(site, rude.http)}/rename", json={"name": "Ravi"})
    names = [each["name"] for each in await meeting.standings()]
    assert (typed in names, "Ravi" in names) == (False, True)
    assert typed not in await text_of(reporter.http, f"/games/{game}")


async def test_what_cannot_be_done_is_refused(admin, turbo):
    async def code_of(path, **body):
        return (await (await admin.post(f"/admin/{path}", json=body)).json())["code"]

    assert await code_of("tournaments/gone/key") == "no_such_tournament"
    assert await code_of("players/gone/bar") == "no_player"
    assert await code_of(f"players/{turbo}/rename", name="x" * 21) == "too_long"
    assert await code_of(f"players/{turbo}/rename") == "malformed"
    assert await code_of("site", community="javascript:alert(1)") == "link_not_https"


async def test_players_and_tournaments_are_found(admin, http, turbo):
    assert "Turbo" in await text_of(admin, "/admin/players?q=TÜRB")
    assert "Nobody" in await text_of(admin, "/admin/players?q=zzz")
    over = await (await http.post("/api/tournaments", json={"name": "Old cup"})).json()
    await http.post(f"/api/tournaments/{over['id']}/end")
    code = (await (await http.post("/api/tournaments", json={"name": "7B"})).json())["code"]
    in_hindi = code.translate(str.maketrans("0123456789", "०१२३४५६७८९"))
    for sought, title in (("", "7B"), ("CUP", "Old cup"), (in_hindi, "7B")):
        page = await text_of(admin, "/admin/tournaments", params={"q": sought})
        assert re.findall("<bdi>(.*?)</bdi>", page) == [title]


async def test_a_tournament_is_given_back_by_a_key(admin, http, stranger):
    id = (await (await http.post("/api/tournaments", json={})).json())["id"]
    made = await (await admin.post(f"/admin/tournaments/{id}/key")).json()
    new_browser, orders = stranger(http), f"/api/tournaments/{id}"
    assert (await new_browser.post(f"{orders}/end")).status == 403
    await new_browser.post(f"{orders}/claim", json={"key": made["link"]})
    assert (await new_browser.post(f"{orders}/end")).status == 200


async def test_whatever_was_typed_stays_text(admin, http, site, clock):
    player = id_of(site, await named(http, MARKUP))
    with site.database.transaction() as db:
        report_of(db, clock.date_time(), player, "name", name=f"{MARKUP}2")
    await http.post("/report", data={"words": MARKUP}, headers={"User-Agent": MARKUP})
    await http.post("/api/tournaments", json={"name": MARKUP})
    await admin.post("/admin/site", json={"name": MARKUP, "notice": f"</textarea>{MARKUP}"})
    for path in ("/admin", "/admin/reports", "/admin/players", "/admin/tournaments", "/"):
        page = await text_of(admin, path, params={"q": MARKUP})
        assert ("<i>&" in page, "&lt;i&gt;&amp;&#39;&#34;x" in page) == (False, True), path
