import asyncio

from sqlalchemy import event

from spit.server.live import journal
from spit.server.site import SITE
from tests.support.client import Client, new_game
from tests.support.diagram import position
from tests.support.history import load_game
from tests.support.positions import A_RUN, WINNING_CARD
from tests.support.visits import resign, rows


async def test_writes_that_fall_behind_do_not_pile_up(http, site):
    await new_game(http)
    (live,) = site.tables
    before = len(asyncio.all_tasks())
    for _ in range(100):
        site.journal.mark_changed(live, urgent=True)
    assert len(asyncio.all_tasks()) <= before + 1
    await site.tasks.finish()
    assert site.journal.backlog == 0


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
    stored = await site.database.read(load_game, next(iter(site.tables)).id)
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


async def test_a_game_given_up_before_the_first_spit_is_not_counted(http, site):
    await resign(await Client.sit(http, await new_game(http)))
    assert "games" not in rows(site)
