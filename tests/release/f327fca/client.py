"""A client of the tournaments' routes, written from docs/tournaments.md as released."""

import asyncio
from collections.abc import Callable
from typing import Any

import aiohttp

from tests.release.client import PATIENCE_S, Guest, Message


async def create(organiser: Guest, **terms: Any) -> Message:
    """Gives the new tournament's `id` and `code`."""
    status, made = await organiser.post("/api/tournaments", **terms)
    assert status == 201, made
    return made


async def join(player: Guest, code: str, **who: str) -> str:
    status, entered = await player.post("/api/tournaments/join", code=code, **who)
    assert 200 <= status < 300, entered
    return entered["id"]


async def start(organiser: Guest, id: str) -> None:
    status, answer = await organiser.post(f"/api/tournaments/{id}/start")
    assert status == 200, answer


async def standings(visitor: Guest, id: str) -> Message:
    return await visitor.get(f"/tournaments/{id}/standings.json")


class Hall:
    """One visitor's socket to a tournament. It reads all the time, so that pings are answered."""

    def __init__(self, guest: Guest, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.guest, self.socket = guest, socket
        self.latest: dict[str, Message] = {}
        self._inbox: asyncio.Queue[Message | None] = asyncio.Queue()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def enter(cls, guest: Guest, id: str, query: str = "") -> "Hall":
        return cls(guest, await guest.http.ws_connect(f"/ws/tournament?id={id}{query}"))

    async def close(self) -> None:
        await self.socket.close()
        await self._reader

    async def _read(self) -> None:
        async for frame in self.socket:
            self._inbox.put_nowait(frame.json())
        self._inbox.put_nowait(None)

    async def receive(self) -> Message:
        message = await asyncio.wait_for(self._inbox.get(), PATIENCE_S)
        assert message, f"the socket closed after {self.latest}"
        assert message["type"] != "error", message
        self.latest[message["type"]] = message
        return message

    async def hear(self, type: str, wanted: Callable[[Message], Any] = bool) -> Message:
        """Read up to the next message of that type. Types that it does not know are ignored."""
        while (message := await self.receive())["type"] != type or not wanted(message):
            pass
        return message

    async def next_ticket(self) -> Message | None:
        """The ticket to this player's next game, or None once the tournament is over."""
        while True:
            message = await self.receive()
            if message["type"] == "next":
                return {"game": message["game"], "key": message["key"]}
            if message["type"] == "standings" and message["stage"] == "over":
                return None
