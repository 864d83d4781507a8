"""How many tournaments a process holds."""

import pytest

from spit.server import limits
from spit.server.tournaments import director
from tests.support.entrants import Meeting


@pytest.fixture
def open_one(http, stranger, clock, monkeypatch):
    monkeypatch.setattr(limits, "DIRECTED_TOURNAMENTS", 3)

    async def open(*, and_end=False, players=3):
        meeting = await Meeting(http, stranger, clock).open(players)
        if and_end:
            await meeting.start()
            await meeting.organiser.ask("end")
            await meeting.wait(1)
        return meeting

    return open


async def test_finished_ones_leave_room_for_a_new_one_and_still_lead_on(open_one):
    finished = [await open_one(and_end=True) for _ in range(4)]
    assert [each.stage for each in (*finished, await open_one())] == ["over"] * 4 + ["lobby"]
    await finished[0].organiser.ask("again")
    await finished[0].wait(0)
    assert finished[0].players[0].heard["standings"]["again"]


async def test_finished_ones_share_a_few_turns(open_one, site, monkeypatch):
    monkeypatch.setattr(director, "FINISHED_TICKS_A_SECOND", 2)
    finished, turns = [await open_one(and_end=True) for _ in range(6)], []
    write = site.database.write
    monkeypatch.setattr(site.database, "write", lambda *job: turns.append(job) or write(*job))
    await finished[0].wait(12)
    assert len(finished) <= len(turns) <= 2 * 12


async def test_running_out_of_room_for_unfinished_ones_is_logged(open_one, caplog):
    for _ in range(3):
        await open_one()
    assert caplog.text == ""
    assert (await open_one(players=0)).organiser.heard["error"]["code"] == "server_full"
    assert "the limit on unfinished tournaments" in caplog.text
