"""A table with the computer already seated if the game needs it, driven like a plain table."""

from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.table.computer import Computer
from spit.table.messages import Options, SeatMessage
from spit.table.table import Outgoing, Table

COMPUTER_SEAT = 1


class Room:
    def __init__(self, table: Table, random: Random, now: float) -> None:
        self.table = table
        self.was_relaxed = False
        self._computer = None
        if table.setup.traits.has_computer:
            plays = not table.setup.traits.scripted
            bot = Bot(COMPUTER_SEAT, skill_at(table.setup.level), random) if plays else None
            self._computer = Computer(COMPUTER_SEAT, bot)
            table.join(COMPUTER_SEAT, now)

    @property
    def next_wakeup(self) -> float:
        wakeup = self.table.next_wakeup
        return min(wakeup, self._computer.next_wakeup) if self._computer else wakeup

    def receive(self, seat: int, message: SeatMessage, now: float) -> None:
        self.table.receive(seat, message, now)
        if isinstance(message, Options) and self._computer:
            # If the player turns cards up by hand, so does the computer; but the daily one is
            # the same for everyone.
            if not self.table.setup.traits.daily:
                self.table.receive(COMPUTER_SEAT, Options(message.turn_by_hand), now)
            self._computer.relaxed = message.relaxed
            self._computer.think(now)

    def advance(self, now: float) -> list[Outgoing]:
        """Do all that is due, and give what is to be sent to people."""
        self.table.advance(now)
        computer = self._computer
        if computer is None:
            return self.table.drain()
        self.was_relaxed |= computer.relaxed and self.table.phase == "race"
        outgoing: list[Outgoing] = []
        while True:
            for seat, message in self.table.drain():
                if seat in (None, COMPUTER_SEAT):
                    computer.hear(message, now)
                if seat != COMPUTER_SEAT:
                    outgoing.append((seat, message))
            if computer.next_wakeup > now:
                return outgoing
            self.table.receive(COMPUTER_SEAT, computer.speak(now), now)
