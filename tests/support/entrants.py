"""A tournament's organiser and players, over real sockets, with a clock that the test turns."""

import asyncio

from spit.server.site import SITE
from tests.support.client import Client
from tests.support.diagram import position
from tests.support.positions import A_CARD_EACH
from tests.support.visits import result_of


def a_card_each(_, rules):
    return position(A_CARD_EACH, rules.name)


class Entrant:
    """It reads its socket all the while, as a page does."""

    def __init__(self, http, id):
        self.http, self.id, self.heard, self.tickets = http, id, {}, []

    async def connect(self, query=""):
        self.socket = await self.http.ws_connect(
            f"/ws/tournament?id={self.id}{query}", autoping=False
        )
        self.heard.clear()
        self._answered = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())
        return self

    async def catch_up(self):
        """A ping is answered after all that was sent before it."""
        self._answered.clear()
        await self.socket.ping()
        await asyncio.wait(
            [self._listening, waiting := asyncio.create_task(self._answered.wait())],
            return_when=asyncio.FIRST_COMPLETED,
        )
        waiting.cancel()

    @property
    def row(self):
        return self.heard["you"]["row"]

    async def ask(self, what, **body):
        response = await self.http.post(f"/api/tournaments/{self.id}/{what}", json=body)
        return response.status, await response.json()

    async def sit(self):
        return await Client.sit(self.http, {k: self.tickets[-1][k] for k in ("game", "key")})

    async def _listen(self):
        async for frame in self.socket:
            if frame.type.name == "PING":
                await self.socket.pong(frame.data)
            elif frame.type.name == "PONG":
                self._answered.set()
            elif frame.type.name == "TEXT":
                message = frame.json()
                self.heard[message["type"]] = message
                self.tickets += [message] * (message["type"] == "next")


class Meeting:
    def __init__(self, http, stranger, clock):
        self.http, self.stranger, self.clock, self.players = http, stranger, clock, []

    async def open(self, count, **terms):
        made = await self.http.post("/api/tournaments", json=terms)
        assert made.status == 201, await made.text()
        self.id, self.code = (await made.json()).values()
        self.organiser = await Entrant(self.http, self.id).connect()
        for number in range(count):
            await self.enter(f"Player {'ABCDEFGH'[number]}")
        await self.wait(0)
        return self

    async def try_to_join(self, http=None, **body):
        http = http or self.stranger(self.http)
        response = await http.post("/api/tournaments/join", json={"code": self.code, **body})
        return response.status, (await response.json()).get("code")

    async def enter(self, name):
        http = self.stranger(self.http)
        assert await self.try_to_join(http, name=name) == (200, None)
        self.players.append(await Entrant(http, self.id).connect())
        return self.players[-1]

    async def start(self):
        assert (await self.organiser.ask("start"))[0] == 200
        await self.wait(0)

    async def wait(self, seconds):
        """Lets time pass, a turn at a time, and has everyone hear what came of it."""
        tasks = self.http.app[SITE].tasks
        await tasks.finish()
        for _ in range(seconds):
            self.clock.advance(1000)
            await tasks.finish()
        for each in (self.organiser, *self.players):
            if not each.socket.closed:
                await each.catch_up()

    def in_play(self):
        """The players of each game."""
        games = {}
        for player in (each for each in self.players if each.row and each.row["game"]):
            games.setdefault(player.row["game"], []).append(player)
        return [*games.values()]

    async def play(self, pair):
        """Both play a card, and seat 0 wins. Gives the winner."""
        seats = sorted(
            [(await each.sit(), each) for each in pair], key=lambda s: s[0].welcome["seat"]
        )
        (first, winner), (second, _) = seats
        await self.wait(2)
        for client, stack, card in ((second, 0, "7C"), (first, 1, "8H"), (first, 0, "7H")):
            await client.ask("play", stack=stack, card=card)
            await client.catch_up()
        for client in (first, second):
            assert (await result_of(client))["winner"] == 0
            await client.socket.close()
        return winner

    async def standings(self):
        response = await self.http.get(f"/tournaments/{self.id}/standings.json")
        return (await response.json())["players"]

    @property
    def stage(self):
        return self.organiser.heard["standings"]["stage"]
