"""The clients of the two relays. They send what a play in Spit is, at the same pace."""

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


class OnColyseus(Relayed):
    """Speaks what Colyseus's own client does, so that one load generator times all three."""

    frames = WSMsgType.BINARY
    JOIN_ROOM = b"\x0a"
    MOVE = b"\x0d" + msgspec.msgpack.encode("move")

    def __init__(self, crowd, number):
        super().__init__(crowd, number)
        self.room = crowd.loop.create_future()

    async def find_table(self):
        url = self.crowd.server.url
        host = self.crowd.seats[self.number - self.seat]
        way = f"joinById/{await host.room}" if self.seat else "create/relay"
        async with self.crowd.http.post(f"{url}/matchmake/{way}", json={}) as response:
            place = await response.json()
        self.room.set_result(place["roomId"])
        return f"{url}/{place['processId']}/{place['roomId']}?sessionId={place['sessionId']}"

    def connected(self):
        """It is seated only when the room has said so."""

    def encode(self, move):
        return self.MOVE + msgspec.msgpack.encode(move)

    def hear(self, payload):
        if payload.startswith(self.MOVE):
            self.hear_move(msgspec.msgpack.decode(payload[len(self.MOVE) :]))
        elif payload.startswith(self.JOIN_ROOM):
            self.link.send_now(self.JOIN_ROOM)
            self.link.loop.call_later(0.5, self.sit)  # until then the room would queue its moves
