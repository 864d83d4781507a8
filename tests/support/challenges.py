"""Challenges and tries at them, sent as a device sends them."""

import re
from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.records.record import Record
from spit.records.write import record_value
from spit.sim.game import run
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Setup
from spit.table.table import Table
from tests.support.history import played
from tests.support.uploads import new_id, upload_of


def listed(page):
    return re.findall(r"<bdi>([^<]*)</bdi>\s*<b>[^<]", page)


async def named(http, name):
    await http.post("/me", data={"name": name, "face": "owl"})
    return http


async def send(http, upload):
    response = await http.put(f"/api/device/games/{new_id()}", json=upload)
    assert response.status == 200, await response.text()
    return (await response.json())["game"]


def answer(challenge, pace=20, number=0, level=8):
    """One round on the cards of `played(number)`."""
    return one_round(Record(played(number).record.opening), pace, level, challenge)


def one_round(opening, pace, level, challenge=None):
    table = Table(Game(opening, Setup("challenge", level)))
    run(table, [Computer(s, Bot(s, skill_at((pace, level)[s]), Random(s))) for s in (0, 1)])
    upload = upload_of(setup={"kind": "challenge", "level": level}, answers=challenge)
    return upload | {"record": record_value(table.game.record)}
