"""A bot at one table elsewhere, over docs/programmers/protocol.md. Its code stays here."""

import asyncio
import secrets
from collections.abc import Callable
from math import inf

import aiohttp

from spit.arena.connection import TableSocket, table_socket
from spit.arena.contenders import Forfeit, ReadyContender
from spit.arena.invitation import CannotPlay, Invitation, Ticket
from spit.clock import Clock
from spit.rules.house import RulesError, rules_named
from spit.table import messages
from spit.table.computer import Computer
from spit.table.messages import Code, Company, Error, Next, Outcome, Phase, Update, Welcome

_RETRY_EVERY_MS = 1000
_MOST_RETRIES = 60
_NEWER_SERVER = "the server runs a newer Spit; upgrade this one"
_LAST_WORDS = {
    Code.WRONG_VERSION: "the server speaks another version of the protocol",
    Code.NO_SUCH_GAME: "the table is gone",
    Code.REPLACED: "someone else has taken the seat",
    Code.BARRED: "the host has barred this player",
    Code.IDLE: "nothing happened for an hour",
}


class Sitting:
    """One game, over as many sockets as it takes."""

    def __init__(
        self, ticket: Ticket, player: ReadyContender, clock: Clock, say: Callable[[str], None]
    ):
        self._ticket, self._player, self._clock, self._say = ticket, player, clock, say
        self._computer: Computer | None = None
        self._phase: Phase | None = None
        self._company: Company | None = None
        self._is_called_off = self._is_in_tournament = False
        self._retries = Retries(clock, say)

    async def play(self, http: aiohttp.ClientSession, invitation: Invitation) -> Ticket | None:
        """Plays the game, reconnecting as needed. Gives the rematch's ticket, if there is one."""
        while True:
            try:
                async with table_socket(
                    http, invitation.server, self._ticket.game, self._clock
                ) as table:
                    try:
                        return await self._sit(table)
                    except (Forfeit, asyncio.CancelledError):
                        await table.send(messages.Resign())
                        raise
            except (aiohttp.ClientError, ConnectionError, TimeoutError):
                await self._retries.wait()

    async def _sit(self, table: TableSocket) -> Ticket | None:
        await table.send(messages.Join(messages.VERSION, self._ticket.game, self._ticket.key))
        wakeup = inf
        while True:
            match arrival := await table.next(wakeup):
                case "closed":
                    raise ConnectionError
                case "unreadable":
                    raise CannotPlay(_NEWER_SERVER)
                case "due":
                    if self._computer and wakeup <= self._clock.now():
                        await table.send(self._computer.speak(self._clock.now()))
                case Error(code) if code in _LAST_WORDS:
                    raise CannotPlay(_LAST_WORDS[code])
                case Next(game, key):
                    return Ticket(game, key or self._ticket.key)
                case Outcome():
                    self._is_called_off = arrival.called_off is not None
                case Company():
                    self._company = arrival
                case _:
                    await self._hear(table, arrival)
            if self._phase == "over" and not await self._stays_for_more(table):
                return None
            wakeup = self._computer.next_wakeup if self._computer else inf

    async def _hear(self, table: TableSocket, message: messages.ServerMessage) -> None:
        if isinstance(message, Welcome):
            self._retries.count, self._is_in_tournament = 0, message.traits.in_tournament
            self._computer = self._computer or await self._take_seat(message)
        if self._computer is None:
            return
        if isinstance(message, Update) and message.phase != self._phase:
            self._phase = message.phase
            await table.send(messages.Seen(message.seq))
            if message.result and self._is_called_off and not self._is_in_tournament:
                self._say("Called off.")
            elif message.result:
                self._say("Won." if message.result.winner == self._computer.seat else "Lost.")
        await asyncio.to_thread(self._computer.hear, message, self._clock.now())

    async def _take_seat(self, welcome: Welcome) -> Computer:
        assert welcome.seat is not None
        try:
            self._say(f"Seated, to play {rules_named(welcome.setup.rules).name}.")
        except RulesError:
            raise CannotPlay(_NEWER_SERVER) from None
        bot = await asyncio.to_thread(self._player.bot, welcome.seat, secrets.token_hex())
        return Computer(welcome.seat, bot)

    async def _stays_for_more(self, table: TableSocket) -> bool:
        if self._is_in_tournament or self._company is None or self._computer is None:
            return not self._is_in_tournament
        seat = self._computer.seat
        me, friend = self._company.people[seat], self._company.people[1 - seat]
        if friend and friend.wants_rematch and me and not me.wants_rematch:
            await table.send(messages.Rematch())
        return bool(friend and friend.present)


class Retries:
    """The wait between two tries at a lost connection, and the end of trying."""

    def __init__(self, clock: Clock, say: Callable[[str], None]) -> None:
        self.count = 0
        self._clock, self._say = clock, say

    async def wait(self) -> None:
        self.count += 1
        if self.count > _MOST_RETRIES:
            raise CannotPlay("the connection was lost")
        if self.count == 1:
            self._say("The connection dropped. Trying again.")
        waited = asyncio.Event()
        self._clock.call_at(self._clock.now() + _RETRY_EVERY_MS, waited.set)
        await waited.wait()
