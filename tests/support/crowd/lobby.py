"""A crowd that invites, seeks and plays. docs/measurements.md gives the method."""

import asyncio

from tests.support.crowd.crowd import NIGHT_S, VISITORS, Crowd

CALM_S = 180
LONGEST_SEARCH_S = 600


class AtTheLobby(Crowd):
    visitors = "begin"
    """The order of crowd.js that brings them."""

    async def _live(self):
        await self._start()
        self._order(self.visitors, self._random.randrange(1, 2**31 - 1), VISITORS)
        await asyncio.gather(self._trouble_the_server(), *map(self._trouble, self._links))
        self._order("rest")
        await asyncio.sleep(CALM_S)
        self._checks.when_calm(reports := self._order("report"))
        await self._after_the_calm()
        if any(each["sight"] and each["sight"]["isSeeking"] for each in reports):
            self._order("leave", "unless seeking")
            await asyncio.sleep(LONGEST_SEARCH_S - CALM_S / 2)
            self._checks.after_the_longest_search(self._order("report"))
        self._order("leave")
        await self._process.stop()
        await asyncio.sleep(NIGHT_S)
        await self._start()
        await asyncio.sleep(65)  # invitations lapse within a minute
        # A game that both had left ends once one has waited there. A page tells of five at most.
        for stay_s in (65, 5):
            self._order("comeBack")
            await asyncio.sleep(stay_s)
        self._checks.the_next_day(reports := self._order("report"))
        self._order("leave")
        await self._process.stop()
        return self._story(reports)

    async def _after_the_calm(self):
        pass
