import logging
from collections import Counter
from itertools import islice

import pytest

from spit.table.messages import VERSION
from tests.support.client import Client, new_game
from tests.support.fuzzing import ROUNDS, damaged

MESSAGES = [
    {"type": "join", "version": VERSION, "game": "x", "key": "k", "watch": False, "seat": 1},
    {"type": "ready", "n": 1, "seen": 1},
    {"type": "play", "n": 2, "stack": 0, "card": "7H", "pile": 1, "seen": 2},
    {"type": "turn", "n": 3, "stack": 4, "seen": 2},
    {"type": "move", "n": 4, "stack": 1, "card": "7H", "to": 2, "seen": 2},
    {"type": "choose", "n": 5, "pile": 0, "seen": 2},
    {"type": "options", "turn_by_hand": True, "relaxed": False, "device": "keys"},
    {"type": "seen", "seq": 3},
    {"type": "react", "what": "luck"},
    *({"type": type} for type in ("pause", "resume", "sync", "rematch")),
]
WISHES = [
    {"kind": "friend", "level": 3, "short": True, "rules": "spit+least-gap=0:500"},
    {"code": "123456", "bot": "Ada"},
]
A_SOCKET = 40


def as_text(data):
    """Bytes that are not UTF-8 would close the socket before the message is read."""
    return data.decode(errors="replace")


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


async def test_no_message_breaks_a_table(http, clock, site):
    inputs, answers = damaged(MESSAGES, seed=0), Counter()
    while some := list(islice(inputs, A_SOCKET)):
        client = await Client.sit(http, ticket := await new_game(http))
        await client.ask("ready")
        await client.catch_up()
        clock.advance(3000)
        client.texts.clear()
        for data in some:
            await client.socket.send_str(as_text(data))
        await client.send("join", version=0, game="x")
        await client.send("resign")
        while not (await client.next("update"))["result"]:
            pass
        answers.update(text.split('"')[3] for text in client.texts)
        await client.socket.close()
        assert (await http.get(f"/games/{ticket['game']}")).status == 200
    assert min(answers[type] for type in ("error", "refused", "update")) > ROUNDS / 100


async def test_no_first_message_or_request_breaks_the_server(http, clock):
    for data in damaged(MESSAGES[:1], seed=1, rounds=ROUNDS // 10):
        client = Client(await http.ws_connect("/ws"))
        await client.socket.send_str(as_text(data))
        assert await client.next("error"), data
        await client.socket.close()
    for data in damaged(WISHES, seed=2, rounds=ROUNDS // 10):
        clock.advance(20_000)
        for path in ("/api/games", "/api/join"):
            assert (await http.post(path, data=data)).status < 500, data
