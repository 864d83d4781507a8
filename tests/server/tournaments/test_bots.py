import asyncio
from contextlib import closing

import pytest

from spit.arena.contenders import ReadyContender, contender_named
from spit.arena.invitation import CannotPlay, read_link
from spit.arena.visit import visit
from tests.support.client import until
from tests.support.clock import ManualClock


async def send_a_bot(meeting, said):
    link = read_link(str(meeting.http.make_url(f"/join/{meeting.code}")))
    with closing(ReadyContender(contender_named("master"), 20, 20)) as player:
        await visit(link, "Ada", player, ManualClock(), said.append)


async def test_a_bot_is_refused_unless_the_organiser_allows_bots(meet):
    with pytest.raises(CannotPlay, match="has not allowed bots"):
        await send_a_bot(await meet(2), [])


async def test_a_bot_is_marked_is_carried_to_its_game_and_is_told_its_place(meet):
    meeting, said = await meet(2, bots=True), []
    visiting = asyncio.create_task(send_a_bot(meeting, said))

    def is_ready():
        rows = meeting.organiser.heard["standings"]["players"]
        return [row["doing"] for row in rows if row["bot"]] == ["free"]

    await until(is_ready)
    person, resting = meeting.players
    await resting.ask("rest", resting=True)
    await meeting.start()
    seat = await person.sit()
    await until(lambda: "Seated, to play spit." in said)
    await seat.send("resign")
    await until(lambda: "Won." in said)
    await meeting.organiser.ask("end")
    await asyncio.wait_for(visiting, 20)
    assert said[-1] == "Place 1 of 3, with 2 points."
