import asyncio
import gc
import json
import socket

import pytest
from aiohttp import WSServerHandshakeError
from aiohttp.web import WebSocketResponse

from spit.server import limits
from spit.server.live import sweeper
from spit.server.routes.table_socket import JOIN_WITHIN_MS
from spit.server.site import SITE
from spit.server.sockets import connection
from spit.server.sockets.inbox import Inbox
from spit.table.lag import PING_EVERY_MS
from spit.table.messages import VERSION
from tests.support.client import Client, new_game, until


async def racing(http, clock, **wish):
    client = await Client.sit(http, await new_game(http, **wish))
    await client.ask("ready")
    clock.advance((await client.catch_up())["countdown_ms"])
    assert (await client.catch_up())["phase"] == "race"
    return client


async def test_the_computer_plays_as_the_clock_runs_and_no_hidden_card_is_sent(http, site, clock):
    client = await racing(http, clock, level=20)
    clock.advance(5000)
    await client.catch_up()
    position = next(iter(site.tables)).table.game.position
    hidden = [c for p in position.players for down, _ in p.stacks for c in down + p.deck]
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
    client = await racing(http, clock)
    before = client.update
    await (client.socket.send_bytes if isinstance(text, bytes) else client.socket.send_str)(text)
    assert (await client.next("error"))["code"] == code
    await client.send("sync")
    after = await client.next("update")
    assert [after[key] for key in ("seq", "view")] == [before[key] for key in ("seq", "view")]


async def test_a_message_of_exactly_4_kb_is_taken_and_a_huge_one_closes_the_socket(http, clock):
    client = await racing(http, clock)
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
    flooder, other = await racing(http, clock), await racing(stranger(http), clock)
    for _ in range(limits.MESSAGES.burst + 1):
        await flooder.send("sync")
    assert (await flooder.next("error"))["code"] == "too_fast"
    assert await flooder.closed() == 1008
    assert (await other.catch_up())["phase"] == "race"


async def test_a_reader_that_never_reads_is_dropped(http, site, clock):
    client = await racing(http, clock)
    client.socket._response.connection.transport.pause_reading()
    (served,) = site.sockets
    served._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    for _ in range(2000):
        served.write(bytes(10_000))
    await until(lambda: not site.sockets)
    assert next(iter(site.tables)).table.phase == "paused"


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


@pytest.mark.parametrize(
    "origin", ["http://evil.example", "null", "http://127.0.0.1:1", "http://["]
)
async def test_another_sites_page_can_neither_connect_nor_post(http, origin):
    with pytest.raises(WSServerHandshakeError) as refused:
        await http.ws_connect("/ws", origin=origin)
    assert refused.value.status == 403
    assert (await http.post("/api/games", json={}, headers={"Origin": origin})).status == 403


async def test_joining_needs_the_version_and_the_key_or_the_cookie(http, stranger):
    ticket = await new_game(http)
    for fields, code in (
        ({"version": VERSION, "game": ticket["game"]}, "no_such_game"),
        ({"version": VERSION, "game": ticket["game"], "key": "guess"}, "no_such_game"),
        ({"version": VERSION + 1, **ticket}, "wrong_version"),
    ):
        client = Client(await stranger(http).ws_connect("/ws"))
        await client.send("pause")
        assert (await client.next("error"))["code"] == "join_first"
        await client.send("join", **fields)
        assert (await client.next("error"))["code"] == code
    await Client.sit(stranger(http), ticket)
    await Client.sit(http, {"game": ticket["game"]})


async def test_a_socket_that_never_joins_is_closed(http, site, network_clock):
    client = Client(await http.ws_connect("/ws"))
    await until(lambda: site.sockets)
    for _ in range(JOIN_WITHIN_MS // 1000 - 1):
        network_clock.advance(1000)
        await client.send("sync")
        await client.next("error")
        await client.send("sync")
        await client.next("error")
    network_clock.advance(1000)
    assert await client.closed() == 1008


async def test_a_second_socket_takes_the_seat_over_and_numbers_carry_on(http, site, clock):
    first = await racing(http, clock)
    second = await Client.sit(http, {"game": next(iter(site.tables)).id})
    assert (await first.next("error"))["code"] == "replaced"
    assert (second.welcome["last_n"], second.update["phase"]) == (1, "paused")


async def test_tables_are_capped_and_abandoned_ones_are_freed(serve, stranger, clock):
    http = await serve(max_tables=2)
    await new_game(http)
    await racing(stranger(http), clock)
    latecomer = stranger(http)
    response = await latecomer.post("/api/games", json={})
    assert (response.status, (await response.json())["code"]) == (503, "server_full")

    clock.advance(sweeper.KEEP_UNATTENDED_MS + sweeper.SWEEP_EVERY_MS)
    await new_game(latecomer)
    for _ in range(2):
        await http.app[SITE].tasks.finish()
        clock.advance(sweeper.KEEP_MS + sweeper.SWEEP_EVERY_MS)
    await new_game(stranger(http))
    await new_game(stranger(http))


@pytest.mark.parametrize(
    "body", [b"", b"[", b'{"level": 21}', b'{"kind": "x"}', b'{"kind": "\xff"}']
)
async def test_a_bad_wish_for_a_game_is_refused(http, site, body):
    response = await http.post("/api/games", data=body)
    assert (response.status, (await response.json())["code"]) == (400, "malformed")
    assert len(site.tables) == 0


async def test_a_closed_socket_is_freed_without_the_garbage_collector(http, site):
    def held():
        return sum(isinstance(each, Inbox | WebSocketResponse) for each in gc.get_objects())

    ticket = await new_game(http)
    gc.collect()
    gc.disable()
    try:
        before, client = held(), await Client.sit(http, ticket)
        assert held() == before + 1, "an open socket keeps nothing of its request"
        await client.socket.close()
        await until(lambda: not site.sockets and held() == before)
    finally:
        gc.enable()


async def test_a_finished_table_leaves_memory_with_its_last_player_and_can_be_seen_again(
    http, site
):
    client = await Client.sit(http, ticket := await new_game(http, kind="daily"))
    await client.send("resign")
    while not (result := (await client.next("update"))["result"]):
        pass
    await client.socket.close()
    await until(lambda: not site.tables)
    assert (await Client.sit(http, ticket)).update["result"] == result


async def test_writes_that_fall_behind_do_not_pile_up(http, site):
    await new_game(http)
    (live,) = site.tables
    before = len(asyncio.all_tasks())
    for _ in range(100):
        site.journal.mark_changed(live, urgent=True)
    assert len(asyncio.all_tasks()) <= before + 1
    await site.tasks.finish()
    assert site.journal.backlog == 0
