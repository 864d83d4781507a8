"""A bot in a seat. It hears and says the same messages as the page."""

from math import inf

from spit.bots.bot import Bot
from spit.rules import actions
from spit.rules.view import View
from spit.table import messages
from spit.table.messages import Moved, Played, Refused, Request, ServerMessage, Update, Welcome


class Computer:
    """Call `speak` at `next_wakeup`. With no bot it spits when asked, and never plays."""

    def __init__(self, seat: int, bot: Bot | None) -> None:
        self.seat = seat
        self.relaxed = False
        """Whether it waits for the player: one move for each of theirs, unless they are stuck."""
        self.next_wakeup = inf
        self._bot = bot
        self._update: Update | None = None
        self._n = 0
        self._awaiting_verdict = False
        self._may_answer = False

    def hear(self, message: ServerMessage, now: float) -> None:
        if isinstance(message, Update):
            self._update = message
            if message.accepted == (self.seat, self._n):
                self._awaiting_verdict = False
            if self.relaxed:
                self._count_moves(message)
        elif isinstance(message, Refused) and message.n == self._n:
            self._awaiting_verdict = False
        elif isinstance(message, Welcome):
            self._n = max(self._n, message.last_n)
            self._awaiting_verdict = False
            self._update = None
        self.think(now)

    def think(self, now: float) -> None:
        self.next_wakeup = inf
        update, bot = self._update, self._bot
        if update is None:
            return
        if bot and (update.phase not in ("race", "choose") or self._must_wait(update)):
            bot.look_away()
        elif bot and not self._awaiting_verdict:
            bot.look(update.view, now)
            self.next_wakeup = bot.intent.due if bot.intent else inf
        if update.phase == "ready" and not update.ready[self.seat] and not self._awaiting_verdict:
            self.next_wakeup = now

    def speak(self) -> Request:
        assert self._update is not None
        self._n += 1
        self._awaiting_verdict = True
        self.next_wakeup = inf
        if self._update.phase == "ready" or self._bot is None:
            return messages.Ready(self._n)
        return request_for(self._bot.act(self._update.view), self._update.view, self._n)

    def _count_moves(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, Played | Moved):
                self._may_answer = event.seat != self.seat

    def _must_wait(self, update: Update) -> bool:
        if not self.relaxed or update.phase != "race":
            return False
        return not self._may_answer and not update.stuck[1 - self.seat]


def request_for(action: actions.RaceAction | actions.Choose, view: View, n: int) -> Request:
    match action:
        case actions.Play(seat, stack, pile):
            return messages.Play(n, stack, view.sides[seat].stacks[stack].up[-1], pile)
        case actions.Move(seat, stack, to):
            return messages.Move(n, stack, view.sides[seat].stacks[stack].up[-1], to)
        case actions.Turn(_, stack):
            return messages.Turn(n, stack)
        case actions.Choose(_, pile):
            return messages.Choose(n, pile)
