"""A table with the computer already seated if the game needs it, driven like a plain table."""

from math import ceil, inf
from random import Random

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.table.computer import Computer
from spit.table.messages import ONLY_SEAT, FromSeat, Options, Outgoing, Update
from spit.table.table import Table

PLAYER_SEAT, COMPUTER_SEAT = 0, 1
SKIPPED_WAIT_MS = 300
"""The real time that each of the computer's moves takes while the player has none. A card's
flight is a little shorter, so each is seen to land."""


class Room:
    """It skips ahead for a player who asks: the game's time and the computer's clock jump to the
    computer's next move. So the record is as it would have been, and only the wait is gone."""

    def __init__(self, table: Table, random: Random, now: float) -> None:
        self.table = table
        self.was_relaxed = False
        """Whether any of the race was at the relaxed pace, which sets no best time."""
        self._computer = None
        self._skipped_ms = 0
        """How far the computer's clock is ahead of the real one."""
        self._stuck_since = inf
        """When the cards last changed, if that left the player with no move."""
        if table.setup.traits.has_computer:
            plays = not table.setup.traits.scripted
            bot = Bot(COMPUTER_SEAT, skill_at(table.setup.level), random) if plays else None
            self._computer = Computer(COMPUTER_SEAT, bot)
            table.join(COMPUTER_SEAT, now)

    @property
    def next_wakeup(self) -> float:
        """When the table or the computer next has something to do."""
        wakeup = self.table.next_wakeup
        return min(wakeup, self._speaks_at(self._computer)) if self._computer else wakeup

    def receive(self, seat: int, message: FromSeat, now: float) -> None:
        """Passes a message to the table. A player's options apply to the computer too."""
        self.table.receive(seat, message, now)
        if isinstance(message, Options) and self._computer:
            # The daily deal's computer is the same for everyone, so it never turns by hand.
            if not self.table.setup.traits.daily:
                self.table.receive(COMPUTER_SEAT, Options(message.turn_by_hand), now)
            self._computer.relaxed = message.relaxed
            self._computer.think(now + self._skipped_ms)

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
                    computer.hear(message, now + self._skipped_ms)
                    if isinstance(message, Update):
                        is_stuck = message.phase == "race" and message.stuck[PLAYER_SEAT]
                        self._stuck_since = now if is_stuck else inf
                if recipients != ONLY_SEAT[COMPUTER_SEAT]:
                    outgoing.append((recipients, message))
            if self._speaks_at(computer) > now:
                return outgoing
            if (early_ms := ceil(computer.next_wakeup - self._skipped_ms - now)) > 0:
                self._skipped_ms += early_ms
                self.table.skip(early_ms)
            self.table.receive(COMPUTER_SEAT, computer.speak(now + self._skipped_ms), now)

    def _speaks_at(self, computer: Computer) -> float:
        """The real time of the computer's next request."""
        due = computer.next_wakeup - self._skipped_ms
        if due == inf or not self.table.seats[PLAYER_SEAT].skips_ahead:
            return due
        return min(due, self._stuck_since + SKIPPED_WAIT_MS)
