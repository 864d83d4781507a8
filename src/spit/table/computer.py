"""A bot in a seat. It hears and says the same messages as the page."""

from math import inf

from spit.bots.bot import Bot
from spit.rules import actions
from spit.rules.house import rules_named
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
        self._spoke_at = self._rests_until = -inf
        self._spoke_on: View | None = None

    def hear(self, message: ServerMessage, now: float) -> None:
        """Takes in a message from the table, and makes up its mind anew."""
        accepted = isinstance(message, Update) and message.accepted == (self.seat, self._n)
        if isinstance(message, Update):
            self._update = message
            if self._bot:
                self._bot.see(message.view)
            self._awaiting_verdict &= not accepted
            if accepted and message.events and isinstance(message.events[0], Played):
                gap_ms = rules_named(message.view.rules).least_gap_ms[self.seat]
                self._rests_until = self._spoke_at + gap_ms
            if self.relaxed:
                self._count_moves(message)
        elif isinstance(message, Refused) and message.n == self._n:
            self._awaiting_verdict = False
        elif isinstance(message, Welcome):
            self._n = max(self._n, message.last_n)
            self._awaiting_verdict = False
            self._update = None
        self.think(now)
        if accepted and now > self._spoke_at:
            self._credit_the_wait(now)
            self._keep_the_gap()

    def think(self, now: float) -> None:
        """Decides what to do next, and sets `next_wakeup` to when."""
        self.next_wakeup = inf
        update, bot = self._update, self._bot
        if update is None:
            return
        if bot and (update.phase not in ("race", "choose") or self._must_wait(update)):
            bot.look_away()
        elif bot and not self._awaiting_verdict:
            bot.look(update.view, now)
            self.next_wakeup = bot.intent.due if bot.intent else inf
            self._keep_the_gap()
        if update.phase == "ready" and not update.ready[self.seat] and not self._awaiting_verdict:
            self.next_wakeup = now

    def speak(self, now: float) -> Request:
        """Gives the request that is due. It then waits for that request's verdict."""
        assert self._update is not None
        self._spoke_at, self._spoke_on = now, self._update.view
        self._n += 1
        self._awaiting_verdict = True
        self.next_wakeup = inf
        if self._update.phase == "ready" or self._bot is None:
            return messages.Ready(self._n, seen=self._update.seq)
        return request_for(self._bot.act(self._update.view), self._update, self._n)

    def _credit_the_wait(self, now: float) -> None:
        """Takes the wait for a verdict off the next move, if that card already showed.

        A person's page moves a card at once, so they wait only for a card that gets uncovered.
        """
        bot, update, before = self._bot, self._update, self._spoke_on
        if not (bot and bot.intent and update and before) or update.phase != "race":
            return
        action = bot.intent.action
        if isinstance(action, actions.Play | actions.Move):
            card = update.view.sides[self.seat].stacks[action.stack].up[-1]
            if any(card in stack.up for stack in before.sides[self.seat].stacks):
                self.next_wakeup = max(now, bot.intent.due - (now - self._spoke_at))
                bot.intent = bot.intent._replace(due=self.next_wakeup)

    def _keep_the_gap(self) -> None:
        """Delays a play until a handicap allows it, so that it can still change its mind."""
        intent = self._bot and self._bot.intent
        if intent and isinstance(intent.action, actions.Play):
            self.next_wakeup = max(self.next_wakeup, self._rests_until)

    def _count_moves(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, Played | Moved):
                self._may_answer = event.seat != self.seat

    def _must_wait(self, update: Update) -> bool:
        if not self.relaxed or update.phase != "race":
            return False
        return not self._may_answer and not update.stuck[1 - self.seat]


def request_for(action: actions.RaceAction | actions.Choose, update: Update, n: int) -> Request:
    """An action as the request that a seat would send for it."""
    view, seen = update.view, update.seq
    match action:
        case actions.Play(seat, stack, pile):
            return messages.Play(n, stack, view.sides[seat].stacks[stack].up[-1], pile, seen=seen)
        case actions.Move(seat, stack, to):
            return messages.Move(n, stack, view.sides[seat].stacks[stack].up[-1], to, seen=seen)
        case actions.Turn(_, stack):
            return messages.Turn(n, stack, seen=seen)
        case actions.Choose(_, pile):
            return messages.Choose(n, pile, seen=seen)
