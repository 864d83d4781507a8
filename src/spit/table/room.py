"""A table with the computer already seated if the game needs it, driven like a plain table."""

from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.table.computer import Computer
from spit.table.messages import ONLY_SEAT, FromSeat, Options, Outgoing
from spit.table.table import Table

COMPUTER_SEAT = 1


class Room:
    def __init__(self, table: Table, random: Random, now: float) -> None:
        self.table = table
        self.was_relaxed = False
        """Whether any of the race was at the relaxed pace, which sets no best time."""
        self._computer = None
        if table.setup.traits.has_computer:
            plays = not table.setup.traits.scripted
            bot = Bot(COMPUTER_SEAT, skill_at(table.setup.level), random) if plays else None
            self._computer = Computer(COMPUTER_SEAT, bot)
            table.join(COMPUTER_SEAT, now)

    @property
    def next_wakeup(self) -> float:
        """When the table or the computer next has something to do."""
        wakeup = self.table.next_wakeup
        return min(wakeup, self._computer.next_wakeup) if self._computer else wakeup

    def receive(self, seat: int, message: FromSeat, now: float) -> None:
        """Passes a message to the table. A player's options apply to the computer too."""
        self.table.receive(seat, message, now)
        if isinstance(message, Options) and self._computer:
            # The daily deal's computer is the same for everyone, so it never turns by hand.
            if not self.table.setup.traits.daily:
                self.table.receive(COMPUTER_SEAT, Options(message.turn_by_hand), now)
            self._computer.relaxed = message.relaxed
            self._computer.think(now)

    def advance(self, now: float) -> list[Outgoing]:
        """Does all that is due, and gives what is to be sent to people."""
        self.table.advance(now)
        computer = self._computer
        if computer is None:
            return self.table.drain()
        self.was_relaxed |= computer.relaxed and self.table.phase == "race"
        outgoing: list[Outgoing] = []
        while True:
            for recipients, message in self.table.drain():
                if COMPUTER_SEAT in recipients.seats:
                    computer.hear(message, now)
                if recipients != ONLY_SEAT[COMPUTER_SEAT]:
                    outgoing.append((recipients, message))
            if computer.next_wakeup > now:
                return outgoing
            self.table.receive(COMPUTER_SEAT, computer.speak(now), now)
