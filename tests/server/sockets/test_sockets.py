import asyncio
import gc
import json
import socket

import pytest
from aiohttp.web import WebSocketResponse

from spit.server import limits
from spit.server.sockets import connection
from spit.server.sockets.inbox import Inbox
from spit.table.lag import PING_EVERY_MS
from spit.table.messages import VERSION
from tests.support.client import Client, new_game, until
from tests.support.visits import begun


async def test_the_computer_plays_as_the_clock_runs_and_no_hidden_card_is_sent(http, site, clock):
    client = await begun(http, clock, level=20)
    clock.advance(5000)
    await client.catch_up()
    position = next(iter(site.tables)).table.game.position
    hidden = [c for p in position.players for s in p.stacks for c in s.down + p.deck]
    assert any('"played"' in text for text in client.texts)
    assert not [card for card in hidden if any(f'"{card}"' in text for text in client.texts)]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "malformed"),
        ("not json", "malformed"),
        ("[]", "malformed"),
        ('{"type": "slap"}', "malformed"),
        ('{"type": "play", "n": 9}', "malformed"),
        ('{"type": "play", "n": 9, "stack": 5, "card": "7H", "pile": 0}', "malformed"),
        ('{"type": "play", "n": 9, "stack": -1, "card": "7H", "pile": 0}', "malformed"),
        ('{"type": "play", "n": 9, "stack": 0, "card": "", "pile": 0}', "malformed"),
        ('{"type": "play", "n": 9, "stack": 0, "card": "\\ud800", "pile": 0}', "malformed"),
        ('{"type": "turn", "n": 1e400, "stack": 0}', "malformed"),
        ('{"x":' + "[" * 4000, "malformed"),
        (json.dumps({"type": "pause", "pad": "x" * 4096}), "too_large"),
        (json.dumps({"type": "pause", "pad": "प" * 1400}, ensure_ascii=False), "too_large"),
        ('{"type": "resume"}', "wrong_phase"),
        ('{"type": "ready", "n": 1}', "repeated"),
        (b"\x00\x01", "malformed"),
    ],
    ids=lambda value: repr(value[:40]),
)
async def test_a_bad_message_is_refused_with_a_code_and_harms_nothing(http, clock, text, code):
    client = await begun(http, clock)
    before = client.update
    await (client.socket.send_bytes if isinstance(text, bytes) else client.socket.send_str)(text)
    assert (await client.next("error"))["code"] == code
    await client.send("sync")
    after = await client.next("update")
    assert [after[key] for key in ("seq", "view")] == [before[key] for key in ("seq", "view")]


async def test_a_message_of_exactly_4_kb_is_taken_and_a_huge_one_closes_the_socket(http, clock):
    client = await begun(http, clock)
    await client.socket.send_str('{"type": "pause"}'.ljust(4096))
    assert (await client.next("update"))["phase"] == "paused"
    await client.socket.send_str("x" * 140_000)
    assert await client.closed() in (1006, 1009)


async def test_an_out_of_phase_move_gets_its_verdict(http):
    client = await Client.sit(http, await new_game(http))
    await client.ask("choose", pile=0)
    verdict = await client.next("refused")
    assert (verdict["n"], verdict["code"]) == (1, "wrong_phase")


async def test_a_flood_is_cut_off_and_other_tables_go_on(http, stranger, clock):
    flooder, other = await begun(http, clock), await begun(stranger(http), clock)
    for _ in range(limits.MESSAGES.burst + 1):
        await flooder.send("sync")
    assert (await flooder.next("error"))["code"] == "too_fast"
    assert await flooder.closed() == 1008
    assert (await other.catch_up())["phase"] == "race"


async def test_a_reader_that_never_reads_is_dropped(http, site, clock):
    client = await begun(http, clock)
    client.socket._response.connection.transport.pause_reading()
    (served,) = site.sockets
    served._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    for _ in range(2000):
        served.write(bytes(10_000))
    await until(lambda: not site.sockets)
    assert next(iter(site.tables)).table.phase == "paused"
    client.socket._response.connection.transport.abort()  # or closing it would wait 10 s


async def test_a_socket_that_stops_answering_pings_is_dropped(http, site, network_clock):
    client = await Client.sit(http, await new_game(http), autoping=False)
    for _ in range(2 * connection.SILENT_FOR_MS // PING_EVERY_MS):
        network_clock.advance(PING_EVERY_MS)
        await client.catch_up()
        await client.answer_pings()
    await client.socket.pong(b"made up")
    network_clock.advance(connection.SILENT_FOR_MS + 3 * PING_EVERY_MS)
    await until(lambda: not site.sockets)
    assert next(iter(site.tables)).table.phase == "paused"


async def test_a_closed_socket_is_freed_without_the_garbage_collector(http, site, network_clock):
    def held():
        return sum(isinstance(each, Inbox | WebSocketResponse) for each in gc.get_objects())

    ticket = await new_game(http)
    gc.collect()
    gc.disable()
    try:
        before, client = held(), await Client.sit(http, ticket)
        assert held() == before + 2
        network_clock.advance(PING_EVERY_MS)
        await client.socket.close()
        await until(lambda: not site.sockets and held() == before)
    finally:
        gc.enable()


async def test_a_refusal_gives_its_reason_apart_from_its_detail(http, stranger):
    ticket = await new_game(http)
    client = Client(await stranger(http).ws_connect("/ws"))
    await client.send("join", version=VERSION, game=ticket["game"])
    refusal = await client.next("error")
    fields = {"code": "no_such_game", "detail": "", "reason": "unseated", "answers": None}
    assert refusal == {"type": "error", **fields}
    assert await client.closed() == 1008


async def test_a_pong_that_comes_before_the_table_is_loaded_is_timed_as_it_comes(
    http, site, network_clock, monkeypatch
):
    ticket, may_load, find = await new_game(http), asyncio.Event(), site.tables.find

    async def find_slowly(game):
        await may_load.wait()
        return await find(game)

    monkeypatch.setattr(site.tables, "find", find_slowly)
    client = Client(await http.ws_connect("/ws", autoping=False))
    await client.send("join", version=VERSION, **ticket)
    network_clock.advance(30)
    await client.socket.pong((await client.socket.receive()).data)
    await client.socket.send_str("not json")  # its refusal shows that the pong has been read
    await client.next("error")
    network_clock.advance(100)
    may_load.set()
    await client.next("update")
    await client.catch_up()
    assert next(iter(site.tables)).table.lag.seats[0].mean == 30
