import pytest

from spit.server import limits
from spit.server.routes.table_socket import JOIN_WITHIN_MS
from spit.table.messages import VERSION
from tests.support.client import Client, new_game, until
from tests.support.visits import begun, spit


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
    first = await begun(http, clock)
    second = await Client.sit(http, {"game": next(iter(site.tables)).id})
    assert (await first.next("error"))["code"] == "replaced"
    assert (second.welcome["last_n"], second.update["phase"]) == (1, "paused")


async def test_a_second_tab_takes_over_without_a_pause(friends, clock):
    host, friend = await friends()
    await spit(clock, host, friend)
    tab = await Client.sit(friend.http, {"game": host.game})
    assert (await friend.next("error"))["code"] == "replaced"
    assert (tab.welcome["seat"], (await host.catch_up())["phase"]) == (1, "race")


async def test_a_spectator_sees_no_hidden_card_no_code_and_cannot_act(
    friends, stranger, site, clock
):
    host, friend = await friends()
    watcher = await Client.sit(stranger(host.http), {"game": host.game, "watch": True})
    await spit(clock, host, friend)
    await watcher.send("resign")
    assert (await watcher.next("error"))["code"] == "watching"
    assert (watcher.welcome["seat"], watcher.update["phase"]) == (None, "race")
    hidden = [
        c
        for p in next(iter(site.tables)).table.game.position.players
        for stack in p.stacks
        for c in stack.down + p.deck
    ]
    assert not [
        text for text in (*hidden, host.company["code"]) if f'"{text}"' in "".join(watcher.texts)
    ]


async def test_a_game_against_the_computer_cannot_be_watched(http, stranger):
    client = Client(await stranger(http).ws_connect("/ws"))
    await client.send("join", version=VERSION, game=(await new_game(http))["game"], watch=True)
    assert (await client.next("error"))["code"] == "no_such_game"


async def test_a_message_cannot_name_another_seat(friends):
    host, friend = await friends()
    await friend.ask("ready", seat=0)
    await friend.catch_up()
    assert (await host.catch_up())["ready"] == [False, True]


async def test_reactions_are_fixed_and_limited(friends):
    host, friend = await friends()
    await friend.send("react", what="<script>")
    assert (await friend.next("error"))["code"] == "malformed"
    for _ in range(limits.REACTIONS.burst + 1):
        await friend.send("react", what="nice")
    assert (await friend.next("error"))["code"] == "too_fast"
    assert await host.next("reaction") == {"type": "reaction", "seat": 1, "what": "nice"}


async def test_an_error_names_the_message_that_it_answers(friends, stranger):
    host, friend = await friends()
    watcher = await Client.sit(stranger(host.http), {"game": host.game, "watch": True})

    async def answer_to(client, type, times=1, **fields):
        for _ in range(times):
            await client.send(type, **fields)
        error = await client.next("error")
        return error["code"], error["answers"]

    too_many = limits.REACTIONS.burst + 1
    assert await answer_to(friend, "react", too_many, what="nice") == ("too_fast", "react")
    assert await answer_to(friend, "rematch") == ("wrong_phase", "rematch")
    assert await answer_to(friend, "pause") == ("wrong_phase", "pause")
    assert await answer_to(friend, "ready", 2, n=1) == ("repeated", "ready")
    assert await answer_to(friend, "resign", 2) == ("game_over", "resign")
    assert await answer_to(watcher, "withdraw") == ("watching", "withdraw")
    assert await answer_to(friend, "no such type") == ("malformed", None)


@pytest.mark.parametrize(("kind", "seat"), [("shared", 1), ("computer", 0), ("friend", 0)])
async def test_only_a_shared_screen_may_ask_for_the_other_seat(serve, kind, seat):
    http = await serve()
    client = Client(await http.ws_connect("/ws"))
    await client.send("join", version=VERSION, seat=1, **await new_game(http, kind=kind))
    assert (await client.next("welcome"))["seat"] == seat
