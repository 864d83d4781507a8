import json
import re

import pytest
from aiohttp import FormData
from sqlalchemy import event, func, select

from spit.records.read import read_bytes
from spit.records.record import MAX_BYTES
from spit.records.replay import replay
from spit.records.write import record_text
from spit.server.http.cookies import hashed
from spit.server.live import journal, sweeper
from spit.server.site import SITE
from spit.store import games, schema
from spit.store.database import database_file
from tests.support.client import Client, new_game
from tests.support.diagram import position
from tests.support.history import played, store_game
from tests.support.positions import A_RUN, WINNING_CARD

DAY_MS = 24 * 3600_000


def rows(site):
    with site.database.transaction() as db:
        counts = {
            name: db.scalar(select(func.count()).select_from(table))
            for name, table in schema.metadata.tables.items()
        }
    return {name: count for name, count in counts.items() if count}


def secret_of(http):
    return next(c.value for c in http.session.cookie_jar if c.key == "spit_guest")


async def begun(http, clock, **wish):
    ticket = await new_game(http, **wish)
    client = await Client.sit(http, ticket)
    client.game = ticket["game"]
    await client.ask("ready")
    clock.advance((await client.catch_up())["countdown_ms"])
    await client.catch_up()
    return client


async def resign(client):
    await client.send("resign")
    while (await client.next("update"))["phase"] != "over":
        pass


async def win_at_once(http):
    ticket = await new_game(http)
    client = await Client.sit(http, ticket)
    await client.ask("play", stack=0, card="7H", pile=1)
    return client, ticket["game"]


async def test_a_visit_that_plays_no_game_stores_nothing(http, site):
    for path in ("/", "/stats", "/daily", "/me", "/leaderboard", "/join/123456"):
        assert not (await http.get(path)).cookies
    await Client.sit(http, await new_game(http, kind="tutorial"))
    await Client(await http.ws_connect("/ws/match")).next("seeking")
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


async def test_a_freed_game_comes_back_paused_a_week_later(http, site, clock):
    client = await begun(http, clock, level=20)
    clock.advance(4000)
    await client.socket.close()
    await site.tasks.finish()
    before = next(iter(site.tables)).table.game.record
    clock.advance(sweeper.KEEP_UNATTENDED_MS + sweeper.SWEEP_EVERY_MS)
    await site.tasks.finish()
    clock.advance(2 * sweeper.SWEEP_EVERY_MS)
    assert len(site.tables) == 0
    clock._now += 7 * DAY_MS

    assert (await new_game(http))["game"] == client.game, "a game in progress is never thrown away"
    again = await Client.sit(http, {"game": client.game})
    assert (again.update["phase"], again.welcome["setup"]["level"]) == ("paused", 20)
    assert next(iter(site.tables)).table.game.record == before
    assert len(before.actions) > 3


async def test_a_move_is_answered_first_and_stored_with_others_a_moment_later(serve, clock):
    http = await serve(deal=lambda *_: position(A_RUN))
    site, client = http.app[SITE], await Client.sit(http, await new_game(http))
    for stack, card in enumerate(["7H", "8H", "9H"]):
        await client.ask("play", stack=stack, card=card, pile=0)
        assert (await client.next("update"))["accepted"]
    await site.tasks.finish()
    assert "batches" not in rows(site)
    clock.advance(journal.FLUSH_AFTER_MS)
    await site.tasks.finish()
    stored = await site.database.read(games.load, next(iter(site.tables)).id)
    assert (rows(site)["batches"], len(stored.record.actions)) == (1, 3)


async def test_each_table_is_stored_a_moment_after_its_own_move(serve, stranger, clock):
    http = await serve(deal=lambda *_: position(A_RUN))
    site, stored = http.app[SITE], []
    for who in (http, stranger(http)):
        client = await Client.sit(who, await new_game(who))
        await client.ask("play", stack=0, card="7H", pile=0)
        assert (await client.next("update"))["accepted"]
        clock.advance(journal.FLUSH_AFTER_MS / 2)
        await site.tasks.finish()
        stored.append(rows(site).get("batches", 0))
    clock.advance(journal.FLUSH_AFTER_MS / 2)
    await site.tasks.finish()
    assert [*stored, rows(site)["batches"]] == [0, 1, 2]


async def test_a_result_is_shown_only_once_it_is_stored(serve, clock, caplog):
    http = await serve(deal=lambda *_: position(WINNING_CARD))
    site = http.app[SITE]
    ticket = await new_game(http)
    client = await Client.sit(http, ticket)

    def read_only(connection):
        connection.exec_driver_sql(f"PRAGMA query_only = {int(is_read_only)}")

    is_read_only = True
    event.listen(site.database.engine, "begin", read_only)
    await client.ask("play", stack=0, card="7H", pile=1)
    assert (await client.next("error"))["code"] == "not_saved"
    await client.send("sync")
    assert (await client.catch_up())["phase"] == "race"
    assert "is read-only" in caplog.text
    assert (await http.post("/api/games", json={"kind": "friend"})).status == 503

    is_read_only = False
    clock.advance(journal.RETRY_AFTER_MS)
    assert (await client.next("update"))["result"]["winner"] == 0
    assert (await http.get(f"/games/{ticket['game']}")).status == 200


async def test_a_game_in_progress_is_readable_by_nobody_and_a_finished_one_by_anybody(
    http, stranger, clock
):
    client = await begun(http, clock)
    paths = [
        f"/games/{client.game}",
        f"/games/{client.game}/record.json",
        f"/api/games/{client.game}/summary",
    ]
    assert [(await http.get(path)).status for path in paths] == [404] * 3
    assert (await http.post("/practice", data={"game": client.game})).status == 404
    assert "deal" not in await (await http.get("/privacy/export")).text()
    await resign(client)
    other = stranger(http)
    assert [(await other.get(path)).status for path in paths] == [200] * 3
    assert replay(read_bytes(await (await other.get(paths[1])).read())).position.winner == 1


async def test_a_game_given_up_before_the_first_spit_is_not_counted(http, site):
    await resign(await Client.sit(http, await new_game(http)))
    assert "games" not in rows(site)


async def test_auto_level_rises_after_a_win_and_says_so(serve):
    http = await serve(deal=lambda *_: position(WINNING_CARD))
    client, game = await win_at_once(http)
    assert client.welcome["setup"]["level"] == 1
    await client.next("update")
    summary = await (await http.get(f"/api/games/{game}/summary")).json()
    assert summary["news"] == f"Auto level goes up to {summary['auto_level']:g}."
    client, _ = await win_at_once(http)
    assert client.welcome["setup"]["level"] == summary["auto_level"] > 1


async def test_statistics_and_the_paged_list(http, site):
    await new_game(http)
    with site.database.transaction() as db:
        ids = [store_game(db, hashed(secret_of(http)), played(n % 4), n) for n in range(45)]
    wins = sum(played(n % 4).result.winner == 0 for n in range(45))
    page = await (await http.get("/stats")).text()
    assert "<dt>Games</dt><dd>45</dd>" in page
    assert f"<dt>Wins</dt><dd>{wins}</dd>" in page
    assert page.count("<polyline") == page.count("The same as a table") == 5

    listed, path = [], "/games"
    while path:
        page = await (await http.get(path)).text()
        listed += re.findall(r'href="/games/([\w-]+)"', page)
        path = next(iter(re.findall(r'href="([^"]+)" rel="next"', page)), None)
    assert listed == ids[::-1]
    assert (await http.get("/games?before=%C2%B2")).status == 200


async def upload(http, data):
    form = FormData()
    form.add_field("file", data, filename="<mine>.json")
    return await http.post("/replay", data=form)


async def test_a_record_file_is_opened_or_gets_the_commands_error(http):
    text = record_text(played(0).record)
    assert 'id="frames"' in await (await upload(http, text.lower().encode("utf-16"))).text()
    broken = await upload(http, text.replace('"AC"', '"7H"', 1).encode())
    assert broken.status == 400
    assert ".json: deal holds 7H twice" in await broken.text()
    assert "<mine>" not in await broken.text()
    assert "limit of 5 MB" in await (await upload(http, bytes(MAX_BYTES + 100_000))).text()
    assert (await http.post("/replay", data={"file": "words"})).status == 400


async def test_a_position_is_tried_again_from_either_seat(http, site):
    record = played(0).record
    there = replay(type(record)(record.opening, record.actions[:20])).position
    for seat in (0, 1):
        form = {"record": record_text(record), "at": "20", "seat": str(seat)}
        assert (await http.post("/practice", data=form, allow_redirects=False)).status == 303
        assert list(site.tables)[-1].table.game.position.players[0] == there.players[seat]
    assert rows(site) == {}


async def test_the_daily_deal(http, stranger, site, clock):
    other = stranger(http)
    mine, theirs = await begun(http, clock, kind="daily"), await begun(other, clock, kind="daily")
    clock.advance(20_000)
    first, second = (live.table.game for live in site.tables)
    assert first.record.opening == second.record.opening
    assert [a for _, a in first.actions[:6]] == [a for _, a in second.actions[:6]], (
        "the same computer"
    )
    assert len(first.actions) >= 3
    await resign(mine)
    await resign(theirs)
    await resign(await begun(http, clock, kind="daily"))
    assert rows(site)["daily_tries"] == 2, "only the first try counts"

    paths = [f"/games/{mine.game}", f"/games/{mine.game}/record.json"]
    assert [(await who.get(path)).status for who in (http, other) for path in paths] == [
        200,
        403,
        403,
        403,
    ]
    assert "deal" not in await (await http.get("/privacy/export")).text()
    clock._now += DAY_MS
    assert [(await other.get(path)).status for path in paths] == [200, 200]
    await resign(await begun(http, clock, kind="daily"))
    assert "Day 2 of my streak" in await (await http.get("/daily")).text()
    clock._now += 2 * DAY_MS
    assert "Days in a row" not in await (await http.get("/daily")).text()


async def test_a_private_link_carries_a_player_and_can_be_replaced(http, stranger):
    async def new_link():
        return re.search(r"/carry#([\w-]+)", await (await http.post("/me/link")).text())[1]

    await new_game(http)
    await http.post("/me", data={"name": "<i>प्रिया", "face": "owl"})
    tablet, thief, link = stranger(http), stranger(http), await new_link()
    await tablet.post("/carry", data={"secret": link})
    assert 'value="&lt;i&gt;प्रिया"' in await (await tablet.get("/me")).text()
    await new_link()
    assert "प्रिया" not in await (await tablet.get("/me")).text()
    assert (await thief.post("/carry", data={"secret": link})).status == 404
    assert "प्रिया" in await (await http.get("/me")).text()


async def test_a_player_can_download_everything_and_delete_it(http, site, clock):
    await resign(await begun(http, clock, kind="daily"))
    with site.database.transaction() as db:
        for n in range(21):
            store_game(db, hashed(secret_of(http)), played(0), n)
    playing = await begun(http, clock)
    export = json.loads(await (await http.get("/privacy/export")).text())
    assert (len(export["games"]), export["games_in_progress"]) == (22, [playing.game])
    assert (
        read_bytes(json.dumps(export["games"][0]["record"]).encode()).opening
        == played(0).record.opening
    )

    await http.post("/privacy/clear")
    await site.tasks.finish()
    assert rows(site) == {"daily_deals": 1}
    assert await playing.closed() == 1008
