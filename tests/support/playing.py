"""Games that play themselves against real processes, and reconnect as the page does."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random
from time import monotonic

from aiohttp import ClientError, ClientSession
from yarl import URL

from spit.arena.connection import table_socket
from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.clock import RealClock
from spit.records.read import read_bytes
from spit.records.replay import replay
from spit.rules import actions
from spit.table import messages
from spit.table.computer import Computer
from tests.support.client import Client, new_game

EVEN_AND_BRISK = replace(skill_at(5), pace_ms=500)


async def eventually(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def invite(host_url, friend_url):
    """Gives both tickets."""
    async with ClientSession(host_url) as host, ClientSession(friend_url) as friend:
        ticket = await new_game(host, kind="friend")
        client = await Client.sit(host, ticket)
        code = (await client.next("company"))["code"]
        await client.socket.close()
        answer = await friend.post("/api/join", json={"code": code})
        assert answer.status == 201, await answer.text()
        return [ticket, await answer.json()]


async def matched(*urls):
    """Seeks a quick match at each address, and gives the game that each is sent to."""

    async def seek(url):
        async with ClientSession(url) as http:
            return (await Client(await http.ws_connect("/ws/match")).next("next"))["game"]

    return await asyncio.gather(*map(seek, urls))


class Seat:
    def __init__(self, url, ticket, seat):
        self.heard = []
        """Each message, with the time at which it came."""
        self.sockets = 0
        self.line = None
        self._computer = Computer(seat, Bot(seat, EVEN_AND_BRISK, Random(seat)))
        self.task = asyncio.create_task(self._stay(URL(url), ticket))

    def updates(self, since=-inf, until=inf):
        in_time = (message for at, message in self.heard if since <= at <= until)
        return [message for message in in_time if isinstance(message, messages.Update)]

    def plays(self, since=-inf, until=inf):
        events = (event for update in self.updates(since, until) for event in update.events)
        played = (event for event in events if isinstance(event, messages.Played))
        return [actions.Play(each.seat, each.stack, each.pile) for each in played]

    @property
    def result(self):
        return next((update.result for update in self.updates() if update.result), None)

    async def _stay(self, url, ticket):
        clock = RealClock()
        async with ClientSession() as http:
            while True:
                with suppress(ClientError, OSError):
                    async with table_socket(http, url, ticket["game"], clock) as self.line:
                        self.sockets += 1
                        await self.line.send(messages.Join(messages.VERSION, **ticket))
                        await self._play(clock)
                await asyncio.sleep(0.3)

    async def _play(self, clock):
        computer, wakeup = self._computer, inf
        while (arrival := await self.line.next(wakeup)) != "closed":
            if arrival != "due":
                self.heard.append((monotonic(), arrival))
                computer.hear(arrival, clock.now())
            elif wakeup <= clock.now():
                await self.line.send(computer.speak(clock.now()))
            wakeup = computer.next_wakeup


class Duel:
    def __init__(self, url, tickets):
        self.url, self.tickets, self.id = url, tickets, tickets[0]["game"]
        self.seats = [Seat(url, ticket, seat) for seat, ticket in enumerate(tickets)]
        self.first = self.seats[0]

    async def plays_on(self, cards=2):
        since = monotonic()
        await eventually(lambda: len(self.first.plays(since)) >= cards)

    async def resign(self):
        await self.first.line.send(messages.Resign())

    async def finish(self):
        """Gives the plays in the stored record."""
        if not self.first.result:
            await self.resign()
        await eventually(lambda: all(seat.result for seat in self.seats))
        async with ClientSession(self.url) as http:
            record = read_bytes(await (await http.get(f"/games/{self.id}/record.json")).read())
        position, refused = replay(record)
        assert (position.winner, refused) == (self.first.result.winner, None)
        return [action for _, action in record.actions if isinstance(action, actions.Play)]

    async def leave(self):
        for seat in self.seats:
            seat.task.cancel()
            with suppress(asyncio.CancelledError):
                await seat.task
