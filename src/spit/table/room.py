"""A table with the computer already seated, driven like a plain table."""

from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.table.computer import Computer
from spit.table.messages import Options, SeatMessage
from spit.table.table import Outgoing, Table

PLAYER_SEAT = 0
COMPUTER_SEAT = 1


class Room:
    def __init__(self, table: Table, random: Random, now: float) -> None:
        self.table = table
        plays = table.setup.kind != "tutorial"
        bot = Bot(COMPUTER_SEAT, skill_at(table.setup.level), random) if plays else None
        self._computer = Computer(COMPUTER_SEAT, bot)
        table.join(COMPUTER_SEAT, now)

    @property
    def next_wakeup(self) -> float:
        return min(self.table.next_wakeup, self._computer.next_wakeup)

    def receive(self, seat: int, message: SeatMessage, now: float) -> None:
        self.table.receive(seat, message, now)
        if isinstance(message, Options):
            # If the player has to turn cards up by hand, so has the computer.
            self.table.receive(COMPUTER_SEAT, message, now)
            self._computer.relaxed = message.relaxed
            self._computer.think(now)

    def advance(self, now: float) -> list[Outgoing]:
        """Do all that is due, and give what is to be sent to people."""
        self.table.advance(now)
        outgoing: list[Outgoing] = []
        while True:
            for seat, message in self.table.drain():
                if seat in (None, COMPUTER_SEAT):
                    self._computer.hear(message, now)
                if seat != COMPUTER_SEAT:
                    outgoing.append((seat, message))
            if self._computer.next_wakeup > now:
                return outgoing
            self.table.receive(COMPUTER_SEAT, self._computer.speak(), now)
