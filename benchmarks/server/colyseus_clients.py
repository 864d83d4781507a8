"""Clients that speak what Colyseus's own client does, so that one load generator times all."""

import msgspec
from picows import WSMsgType

from benchmarks.server.link import Link
from benchmarks.server.player import Player
from benchmarks.server.relayed import Relayed

JOIN_ROOM = b"\x0a"
MESSAGE = b"\x0d" + msgspec.msgpack.encode("m")
JOINED_AFTER_S = 0.5
"""Until it has had the client's answer to `JOIN_ROOM`, a room queues what it sends."""


def packed(message):
    return MESSAGE + msgspec.msgpack.encode(message)


class ColyseusClient:
    """What both kinds share. A subclass has `joined` and `hear_message`."""

    frames = WSMsgType.BINARY

    def __init__(self, crowd, number):
        super().__init__(crowd, number)
        self.room = crowd.loop.create_future()

    async def find_table(self):
        url, seat = self.crowd.server.url, self.number % 2
        host = self.crowd.seats[self.number - seat]
        way = f"joinById/{await host.room}" if seat else "create/table"
        async with self.crowd.http.post(f"{url}/matchmake/{way}", json={"seat": seat}) as response:
            place = await response.json()
        self.room.set_result(place["roomId"])
        return f"{url}/{place['processId']}/{place['roomId']}?sessionId={place['sessionId']}"

    def hear(self, payload):
        if payload.startswith(MESSAGE):
            self.hear_message(msgspec.msgpack.decode(payload[len(MESSAGE) :]))
        elif payload.startswith(JOIN_ROOM):
            self.link.send_now(JOIN_ROOM)
            self.link.loop.call_later(JOINED_AFTER_S, self.joined)


class OnColyseus(ColyseusClient, Relayed):
    encode = staticmethod(packed)
    joined = Relayed.sit
    hear_message = Relayed.hear_move

    def connected(self):
        """It is seated only when the room has said so."""


class InRoom(ColyseusClient, Player):
    """Plays one game in the room that runs Spit, with the moves that it would make at Spit."""

    encode = staticmethod(packed)

    async def run(self):
        self._update, self.moves_made = None, 0
        self.link = Link(self.hear, self.frames)
        await self.link.open(await self.find_table(), self.source)
        await self.link.closed
        self.check_the_end()

    def joined(self):
        self.say("join")

    def hear_message(self, message):
        self._hear(msgspec.json.encode(message))

    def think(self):
        """A move made before the other seat is there would reach only one."""
        other = self.crowd.seats[self.number ^ 1]
        if other.is_seated:
            Player.think(self)
            if not other.moves_made:
                Player.think(other)
