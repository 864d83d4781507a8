"""A relay's client. It sends what a play in Spit is, at the same pace."""

import msgspec
from picows import WSMsgType

from benchmarks.server.link import Link
from benchmarks.server.seat import Seat


class Relayed(Seat):
    def __init__(self, crowd, number):
        super().__init__(crowd, number)
        self._n = 0

    async def run(self):
        self.link = Link(self.hear, self.frames)
        self.take(self.number % 2)
        await self.link.open(await self.find_table(), self.source)
        self.connected()
        await self.link.closed
        raise RuntimeError("the relay closed a socket")

    def sit(self):
        self.is_seated = True
        # A move made before the other seat is there would reach only one.
        other = self.crowd.seats[self.number ^ 1]
        if other.is_seated:
            self.think()
            other.think()

    def next_move(self):
        self._n += 1
        play = {"type": "play", "n": self._n, "seen": self._n, "stack": 2, "card": "7H", "pile": 0}
        return self.encode(play | {"seat": self.seat})

    def hear_move(self, move):
        if move["seat"] == self.seat:
            self.crowd.counts["accepted"] += 1
            self.answered()
            self.think()
        else:
            self.crowd.counts["passed on"] += 1


class OnAiohttp(Relayed):
    frames = WSMsgType.TEXT
    encode = staticmethod(msgspec.json.encode)

    async def find_table(self):
        return f"{self.crowd.server.url}/{self.number // 2}"

    def connected(self):
        self.sit()

    def hear(self, payload):
        self.hear_move(msgspec.json.decode(payload))
