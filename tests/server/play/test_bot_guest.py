import asyncio
from contextlib import closing

import pytest

from spit.arena.contenders import Forfeit, ReadyContender, contender_named
from spit.arena.invitation import CannotPlay, read_link
from spit.arena.visit import visit
from spit.rules.actions import Play
from spit.server.site import SITE
from tests.support.client import Client, new_game, until
from tests.support.clock import ManualClock
from tests.support.diagram import position

THEIR_LAST_CARD = """
    seat 0: 9C | TC | JC | QC | KC; deck 9S 9D
    seat 1: 7H | - | - | - | -; deck -
    piles: … 6S | -"""


@pytest.fixture
def bot_clock():
    return ManualClock()


@pytest.fixture
async def invite(serve, clock, bot_clock, tmp_path):
    """Opens a table, and sends a bot with this code to it."""

    async def send(code):
        http = await serve(deal=lambda *_: position(THEIR_LAST_CARD))
        host = await Client.sit(http, await new_game(http, kind="friend"))
        link = read_link(str(http.make_url(f"/join/{(await host.next('company'))['code']}")))
        (tmp_path / "bot.py").write_text(code)
        said = []

        async def play():
            with closing(
                ReadyContender(contender_named(str(tmp_path / "bot.py")), 20, 20)
            ) as player:
                await visit(link, "<b>Ada", player, bot_clock, said.append)

        visiting = asyncio.create_task(play())
        while (await host.next("update"))["phase"] != "countdown":
            pass
        (live,) = http.app[SITE].tables
        clock.advance(live.table.next_wakeup - clock.now())
        return host, live, visiting, said

    return send


async def test_a_bot_plays_at_a_friends_table_marked_and_unrated(invite, bot_clock):
    host, live, visiting, said = await invite("def act(view): return view.plays[0]")
    await until(lambda: bot_clock.advance(50) or live.table.phase == "over")
    await host.catch_up()
    assert live.table.game.actions[-1][1] == Play(1, 0, 0)
    bot = host.company["people"][1]
    assert (bot["name"], bot["bot"], bot["rating"]) == ("<b>Ada", True, None)
    await host.socket.close()
    await asyncio.wait_for(visiting, 20)
    assert said == ["Seated, to play spit.", "Won."]


async def test_a_bot_that_raises_resigns(invite):
    _, live, visiting, _ = await invite("def act(view): raise KeyError")
    with pytest.raises(Forfeit):
        await asyncio.wait_for(visiting, 20)
    await until(lambda: live.table.phase == "over")
    assert (live.table.game.result.winner, live.table.game.result.reason) == (0, "resigned")


async def test_a_wrong_link_is_explained(http, clock):
    player = ReadyContender(contender_named("master"), 10, 1)
    with pytest.raises(CannotPlay, match="unknown, or has lapsed"):
        await visit(read_link(str(http.make_url("/join/123456"))), "Ada", player, clock, print)
    with pytest.raises(CannotPlay, match="whole invitation link"):
        read_link("123456")
