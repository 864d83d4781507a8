"""One game between two seats that reach the table over a simulated network."""

import heapq
from collections.abc import Callable
from itertools import count
from math import inf
from random import Random
from typing import Any

from msgspec.structs import replace

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.records.record import Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.rules.position import SEATS
from spit.sim.checks import Inspector
from spit.sim.network import Network, Wire
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.lag import FIRST_PINGS_MS, PING_EVERY_MS, Lag, PingSchedule
from spit.table.messages import Numbered, Phase, Pong, Request, Seen, ServerMessage, Setup, Update
from spit.table.table import Table

LONGEST_GAME_MS = 12 * 3600_000
MEAN_MS_BETWEEN_DROPS = 120_000
MEAN_MS_AWAY = 7000
REPEATED_SHARE = 0.03


def play_online(
    seed: str, levels: tuple[float, float], network: Network, rules: str = "spit"
) -> Table:
    setup = Setup("friend" if network.between_friends else "match", rules=rules)
    game = Game(Record(shuffled(Random(seed), rules_named(rules))), setup)
    table = Table(game, lag=None if network.evens_out else Lag(evens_out=False))
    OnlineGame(table, seed, levels, network).run()
    return table


class OnlineGame:
    def __init__(self, table: Table, seed: str, levels: tuple[float, float], network: Network):
        self.table = table
        self.inspector = Inspector(table)
        self.now = 0.0
        self._agenda: list[tuple[float, int, Callable[..., None], tuple[Any, ...]]] = []
        self._order = count()
        self._seats = [RemoteSeat(self, s, f"{seed}/{s}", levels[s], network) for s in SEATS]

    def at(self, when: float, callback: Callable[..., None], *arguments: Any) -> None:
        """Has `callback` called at that virtual time."""
        heapq.heappush(self._agenda, (when, next(self._order), callback, arguments))

    def run(self) -> None:
        """Jumps from one event to the next until nothing is left to happen, checking each."""
        table, agenda, (first, second) = self.table, self._agenda, self._seats
        while self.now < LONGEST_GAME_MS:
            speaker = second if second.next_wakeup < first.next_wakeup else first
            table_wakes, arrives = table.next_wakeup, agenda[0][0] if agenda else inf
            self.now = max(self.now, min(table_wakes, arrives, speaker.next_wakeup))
            if self.now == inf:
                break
            if table_wakes <= self.now:
                table.advance(self.now)
            elif arrives <= self.now:
                _, _, callback, arguments = heapq.heappop(agenda)
                callback(*arguments)
            else:
                speaker.speak()
            if outgoing := table.drain():
                self.inspector.sent(outgoing)
                for recipients, message in outgoing:
                    for seat in recipients.seats:
                        self._seats[seat].deliver(message)
        self.inspector.finished()


class RemoteSeat:
    """A computer behind a simulated link. The table learns of the link only by pinging it."""

    def __init__(self, game: OnlineGame, seat: int, seed: str, level: float, network: Network):
        self.next_wakeup = inf
        self._game, self._seat = game, seat
        self._link, self._breaks = network.links[seat], network.breaks
        self._random = Random(f"{seed}/network")
        self._computer = Computer(seat, Bot(seat, skill_at(level), Random(seed)))
        self._up, self._down = Wire(self._link, self._random), Wire(self._link, self._random)
        self._socket: PingSchedule | None = None
        """The open socket, of which only its pings need a state."""
        self._phase: Phase | None = None
        game.at(0, self._connect)

    def deliver(self, message: ServerMessage) -> None:
        """Puts a message from the table on the wire, or loses it if the link is down."""
        if self._socket:
            self._game.at(self._down.arrival(self._game.now), self._hear, self._socket, message)

    def speak(self) -> None:
        """Puts the computer's next request on the wire."""
        request = self._computer.speak(self._game.now)
        self.next_wakeup = inf
        self._send(replace(request, seen=0) if self._link.hides_answers else request)
        if self._breaks and self._random.random() < REPEATED_SHARE:
            self._send(request)

    def _connect(self) -> None:
        game = self._game
        self._socket = PingSchedule(game.table.lag.seats[self._seat])
        game.table.join(self._seat, game.now)
        for delay in FIRST_PINGS_MS:
            game.at(game.now + delay, self._ping, self._socket)
        game.at(game.now + PING_EVERY_MS, self._beat, self._socket)
        if self._breaks and game.table.phase != "over":
            game.at(game.now + self._random.expovariate(1 / MEAN_MS_BETWEEN_DROPS), self._drop)

    def _drop(self) -> None:
        """Cuts the connection for a while. Whatever is on the wire is lost."""
        game = self._game
        self._socket, self.next_wakeup = None, inf
        game.table.leave(self._seat, game.now)
        game.at(game.now + self._random.expovariate(1 / MEAN_MS_AWAY), self._connect)

    def _hear(self, socket: PingSchedule, message: ServerMessage) -> None:
        if socket is not self._socket:
            return
        self._computer.hear(message, self._game.now)
        self.next_wakeup = self._computer.next_wakeup
        if isinstance(message, Update) and message.phase != self._phase:
            self._phase = message.phase
            if not self._link.hides_answers:
                self._send(Seen(message.seq))

    def _send(self, message: Request | Seen) -> None:
        self._game.at(self._up.arrival(self._game.now), self._arrive, self._socket, message)

    def _arrive(self, socket: PingSchedule, message: Request | Seen) -> None:
        if socket is self._socket:
            socket.heard()
            if isinstance(message, Numbered):
                self._game.inspector.arrived(self._seat, message)
            self._game.table.receive(self._seat, message, self._game.now)

    def _beat(self, socket: PingSchedule) -> None:
        game = self._game
        if socket is self._socket and game.table.phase != "over":
            if socket.beat():
                self._ping(socket)
            game.at(game.now + PING_EVERY_MS, self._beat, socket)

    def _ping(self, socket: PingSchedule) -> None:
        game = self._game
        if socket is self._socket:
            answered = self._down.arrival(game.now) + self._link.pong_delay_ms
            game.at(answered, self._pong, socket, game.now)

    def _pong(self, socket: PingSchedule, pinged: float) -> None:
        self._game.at(self._up.arrival(self._game.now), self._measure, socket, pinged)

    def _measure(self, socket: PingSchedule, pinged: float) -> None:
        if socket is self._socket:
            self._game.table.receive(self._seat, Pong(self._game.now - pinged), self._game.now)
