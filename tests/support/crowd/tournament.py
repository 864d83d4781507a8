"""A crowd in a tournament. docs/measurements.md gives the method."""

import asyncio
import json
from itertools import count

from tests.support.crowd.crowd import NIGHT_S, VISITORS, Crowd
from tests.support.crowd.network import Link, Request
from tests.support.crowd.tournament_checks import TournamentChecks

FORMATS = ("timed", "round-robin", "knockout")
STARTS_AFTER_S = 25
ENDS_WITHIN_S = 900


class InATournament(Crowd):
    checks = TournamentChecks

    async def _live(self):
        await self._start()
        self._desk, format = Link("10.0.1.1", 0.01), self._random.choice(FORMATS)
        self._note(f"format: {format}")
        made = await self._ask("POST", "/api/tournaments", format=format, minutes=2)
        self._id = made["id"]
        self._order("gather", self._random.randrange(1, 2**31 - 1), VISITORS, made["code"])
        troubles = (self._trouble_the_server(), *map(self._trouble, self._links))
        await asyncio.gather(self._organise(), *troubles)
        self._order("calmDown")
        for _ in range(ENDS_WITHIN_S // 10):
            await asyncio.sleep(10)
            if (await self._standings())["stage"] == "over":
                break
        await asyncio.sleep(70)
        self._checks.at_the_end(await self._standings(), reports := self._order("report"))
        self._order("rest")
        self._order("leave")
        await self._process.stop()
        await asyncio.sleep(NIGHT_S)
        await self._start()
        await asyncio.sleep(65)
        self._checks.the_next_day(await self._standings(), reports)
        await self._process.stop()
        return self._story(reports)

    async def _organise(self):
        await asyncio.sleep(STARTS_AFTER_S)
        for attempt in count():
            if "code" not in await self._steer("start") or attempt == 60:
                break
            await asyncio.sleep(5)
        await asyncio.sleep(self._random.uniform(5, 60))
        deed = self._random.choice(("nothing", "pause", "remove", "put back"))
        self._note(f"organiser: {deed}")
        if deed in ("remove", "put back"):
            await self._steer("remove", number=0)
        if deed == "put back":
            await asyncio.sleep(self._random.uniform(1, 40))
            await self._steer("put-back", number=0)
        elif deed == "pause":
            await self._steer("pause")
            await asyncio.sleep(20)
            await self._steer("resume")

    def _steer(self, order, **body):
        return self._ask("POST", f"/api/tournaments/{self._id}/{order}", **body)

    def _standings(self):
        return self._ask("GET", f"/tournaments/{self._id}/standings.json")

    async def _ask(self, method, path, **body):
        """Asks until the server answers."""
        while True:
            answer = self._loop.create_future()

            def hear(*news, answer=answer):
                answer.done() or answer.set_result(news)

            Request(self._desk, self._process, hear, method, path, json.dumps(body))
            what, *reply = await answer
            if what == "reply" and reply[0] < 500:
                return json.loads(reply[1])
            await asyncio.sleep(2)
