"""A client of protocol 1, written from docs/protocol.md and docs/rules.md as released.

The docs did not name the fields inside a view, which were read off the wire.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import permutations
from typing import Any

import aiohttp

Message = dict[str, Any]
RANKS = "A23456789TJQK"
COOKIE = "spit_guest"
PATIENCE_S = 40


class Guest:
    """One visitor, known to the site by a cookie."""

    def __init__(self, site: str, cookie: str | None = None) -> None:
        self.http = aiohttp.ClientSession(site, cookie_jar=aiohttp.CookieJar(unsafe=True))
        if cookie:
            self.http.cookie_jar.update_cookies({COOKIE: cookie})
        self._seats: list[Seat] = []

    async def close(self) -> None:
        for seat in self._seats:
            await seat.close()
        await self.http.close()

    @property
    def cookie(self) -> str | None:
        return {cookie.key: cookie.value for cookie in self.http.cookie_jar}.get(COOKIE)

    async def post(self, path: str, **body: Any) -> tuple[int, Message]:
        async with self.http.post(path, json=body) as response:
            return response.status, await response.json()

    async def ticket(self, path: str = "/api/games", **body: Any) -> Message:
        status, ticket = await self.post(path, **body)
        assert 200 <= status < 300, ticket
        return {"game": ticket["game"], "key": ticket["key"]}

    async def seek(self, path: str = "/ws/match") -> Message:
        """Wait for a quick match, and give its ticket."""
        async with self.http.ws_connect(path) as socket:
            while (message := await socket.receive_json())["type"] != "next":
                assert message["type"] != "seeking" or message["others"] >= 0
        return {"game": message["game"], "key": message["key"]}

    async def get(self, path: str) -> Message:
        async with self.http.get(path) as response:
            response.raise_for_status()
            return await response.json()

    async def record(self, game: str) -> Message:
        return await self.get(f"/games/{game}/record.json")

    async def knock(self, game: str, *, path: str | None = None, **join: Any) -> "Seat":
        """Open the table's socket and send `join`, without waiting for the answer."""
        seat = Seat(await self.http.ws_connect(path or f"/ws?game={game}"))
        self._seats.append(seat)
        await seat.send("join", **{"version": 1, "game": game} | join)
        return seat

    async def sit(self, game: str, *, relaxed: bool = False, **join: Any) -> "Seat":
        seat = await self.knock(game, **join)
        seat.welcome = await seat.hear("welcome")
        seat.n = seat.welcome["last_n"]
        await seat.hear("update")
        if seat.number is not None:
            await seat.send("options", turn_by_hand=False, relaxed=relaxed)
        return seat


class Seat:
    """One socket at a table, for a player or a spectator."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.welcome: Message = {}
        self.update: Message = {}
        self.heard: list[Message] = []
        self.n = 0
        self._inbox: asyncio.Queue[Message | None] = asyncio.Queue()
        self._reader = asyncio.create_task(self._read())

    async def close(self) -> None:
        await self.socket.close()
        await self._reader

    async def _read(self) -> None:
        """Reads all the time, so that pings and changes of phase are answered at once."""
        phase, is_seated = None, False
        async for frame in self.socket:
            message = frame.json()
            self._inbox.put_nowait(message)
            if message["type"] == "welcome":
                is_seated = message["seat"] is not None
            elif message["type"] == "update" and message["phase"] != phase and is_seated:
                phase = message["phase"]
                with suppress(ConnectionError):
                    await self.send("seen", seq=message["seq"])
        self._inbox.put_nowait(None)

    @property
    def number(self) -> int | None:
        return self.welcome["seat"]

    async def send(self, type: str, **fields: Any) -> None:
        await self.socket.send_json({"type": type, **fields})

    async def receive(self) -> Message:
        message = await asyncio.wait_for(self._inbox.get(), PATIENCE_S)
        assert message, f"the socket closed after {self.heard[-1:]}"
        self.heard.append(message)
        if message["type"] == "update":
            self.update = message
        return message

    async def hear(self, type: str, wanted: Callable[[Message], Any] = bool) -> Message:
        """Read up to the next message of that type. Types that it does not know are ignored."""
        while True:
            message = await self.receive()
            if message["type"] == type and wanted(message):
                return message
            assert message["type"] != "error", message

    async def company(self) -> Message:
        known = [message for message in self.heard if message["type"] == "company"]
        return known[-1] if known else await self.hear("company")

    async def reach(self, phase: str) -> Message:
        if self.update["phase"] != phase:
            await self.hear("update", lambda update: update["phase"] == phase)
        return self.update

    async def request(self, type: str, **fields: Any) -> Message:
        """Send a numbered request, and give its one verdict."""
        self.n += 1
        await self.send(type, n=self.n, seen=self.update["seq"], **fields)
        while True:
            message = await self.receive()
            assert message["type"] != "error", message
            if message["type"] == "update" and message["accepted"] == [self.number, self.n]:
                return message
            if message["type"] == "refused" and message["n"] == self.n:
                return message

    def events(self, type: str) -> list[Message]:
        updates = (message for message in self.heard if message["type"] == "update")
        return [event for update in updates for event in update["events"] if event["type"] == type]

    async def play(self, until: Callable[["Seat"], Any] = lambda seat: False) -> Message:
        """Play to the end of the game, or until the condition holds. Gives the last update."""
        while self.update["phase"] != "over" and not until(self):
            if request := decide(self.update, self.number):
                await self.request(**request)
            else:
                await self.hear("update")
        return self.update


def decide(update: Message, seat: int) -> Message | None:
    view, phase = update["view"], update["phase"]
    if phase == "ready" and not update["ready"][seat]:
        return {"type": "ready"}
    if phase == "choose" and view["chooser"] == seat:
        thickness = [pile["thickness"] for pile in view["piles"]]
        return {"type": "choose", "pile": thickness.index(min(thickness))}
    if phase != "race":
        return None
    stacks = view["sides"][seat]["stacks"]
    for number, stack in enumerate(stacks):
        for place, pile in enumerate(view["piles"]):
            if stack["up"] and pile["top"] and fits(stack["up"][-1], pile["top"], view["rules"]):
                return {"type": "play", "stack": number, "card": stack["up"][-1], "pile": place}
    return uncover(stacks)


def fits(card: str, top: str, rules: str) -> bool:
    if "X" in (card[0], top[0]):
        return True
    if "alternate" in rules and (card[1] in "DH") == (top[1] in "DH"):
        return False
    gap = abs(RANKS.index(card[0]) - RANKS.index(top[0]))
    return gap == 1 or (gap == 0 and "doubles" in rules) or (gap == 12 and "no-wrap" not in rules)


def uncover(stacks: list[Message]) -> Message | None:
    """A move that brings a face-down card closer. Twins always merge in one direction."""
    if not any(stack["down"] for stack in stacks):
        return None
    for (source, here), (to, there) in permutations(enumerate(stacks), 2):
        if not here["up"]:
            continue
        if there["up"]:
            twins = here["up"][-1][0] == there["up"][-1][0]
            useful = twins and (here["down"], source) > (there["down"], to)
        else:
            useful = here["down"] and not there["down"]
        if useful:
            return {"type": "move", "stack": source, "card": here["up"][-1], "to": to}
    return None
