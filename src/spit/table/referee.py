"""The verdict on a play, a turn, a move or a choice of pile."""

from functools import cache

from spit.records.record import Note
from spit.rules import actions
from spit.rules.actions import Refusal
from spit.rules.cards import Card
from spit.table.game import Game
from spit.table.lag import Lag
from spit.table.messages import Choose, Code, Event, Move, Play, Refused, Request, Turn
from spit.table.races import RecentTops
from spit.table.seat import Seat

# Actions are cached to save memory: there are only eighty, and every game's log shares them.
_play, _turn, _move = cache(actions.Play), cache(actions.Turn), cache(actions.Move)


class Referee:
    def __init__(self, game: Game, seats: tuple[Seat, Seat], lag: Lag) -> None:
        self._game = game
        self._seats = seats
        self._lag = lag
        self._rules = game.position.rules
        self._recent = RecentTops(self._rules, lag)
        self._slapped: tuple[int, float] | None = None
        """Who last took a pile under the slap rule, and when."""
        self._uncovered_at: dict[Card, float] = {}
        """When each card was turned up, kept for `check_lag` until a request names the card."""

    def check_lag(self, seat: int, request: Request, now: float) -> None:
        """Compares a request with the seat's measured lag, to catch a seat that fakes it.

        A request that names an update or a new card proves that the news went there and back.
        """
        self._lag.heard(seat, request.seen, now)
        if isinstance(request, (Play, Move)) and request.card in self._uncovered_at:
            self._lag.seats[seat].answered(now - self._uncovered_at.pop(request.card))

    def turn_up(self, seat: int, now: float, ms: int) -> tuple[Event, ...]:
        """Turns every card that `seat` has uncovered, unless they do that by hand."""
        events: tuple[Event, ...] = ()
        if self._seats[seat].turns_by_hand:
            return events
        player = self._game.position.players[seat]
        for index, stack in enumerate(player.stacks):
            if not stack.up and (stack.down or player.draw):
                turned = self._game.act(_turn(seat, index), ms)
                if not isinstance(turned, Refusal):
                    events += turned
                    card = self._game.position.players[seat].stacks[index].up[-1]
                    self._uncovered_at[card] = now
        return events

    def judge(
        self, seat: int, request: Play | Turn | Move | Choose, now: float, ms: int
    ) -> tuple[Event, ...] | Refused:
        """Applies a request and gives what happened, or refuses it. `ms` is the game's time."""
        position = self._game.position
        if _last_stack_named(request) >= self._rules.stack_count:
            return Refused(request.n, Code.NO_SUCH_STACK)
        if isinstance(request, (Play, Move)) and position.racing:
            up = position.players[seat].stacks[request.stack].up
            if up and up[-1] != request.card:
                return Refused(request.n, Code.STALE_CARD)
        action = (
            actions.End(1 - seat, "left") if self._game.is_overlong else self._action(seat, request)
        )
        events = self._game.act(action, ms)
        if isinstance(events, Refusal):
            if isinstance(request, Play) and events is Refusal.DOES_NOT_FIT:
                return self._misfit(seat, request, now, ms)
            return Refused(request.n, Code(events))
        if isinstance(action, actions.Play):
            self._recent.covered(position.piles[action.pile][-1], seat, now)
            if gap_ms := self._rules.least_gap_ms[seat]:
                self._seats[seat].rest_until(now + gap_ms)
        elif isinstance(action, actions.Choose) and self._rules.either_chooses:
            self._slapped = (seat, now)
        return events + self.turn_up(seat, now, ms)

    def out_of_phase(self, seat: int, request: Request, now: float) -> Refused:
        """Refuses a request of another phase. A slap that came just too late is a lost race."""
        if isinstance(request, Choose) and self._slapped:
            by, at = self._slapped
            if by != seat and self._recent.is_recent(at, now):
                return Refused(request.n, Code.LOST_RACE, late_ms=round(now - at))
        is_over = self._game.position.winner is not None
        return Refused(request.n, Code.GAME_OVER if is_over else Code.WRONG_PHASE)

    def is_hopeless(self, seat: int, play: Play) -> bool:
        """Whether the card fits neither pile, nor a card that the seat has on its way to one."""
        tops = list(self._game.position.tops)
        for waiting in self._seats[seat].waiting:
            if isinstance(waiting, Play) and play.pile is not None and waiting.pile == play.pile:
                tops.append(waiting.card)
        return not any(self._rules.fits(play.card, top) for top in tops)

    def _action(self, seat: int, request: Play | Turn | Move | Choose) -> actions.Action:
        match request:
            case Play():
                card, pile = request.card, request.pile
                if pile is None:
                    (first, second), fits = self._game.position.tops, self._rules.fits
                    pile = int(first is None or (not fits(card, first) and fits(card, second)))
                return _play(seat, request.stack, pile)
            case Move():
                return _move(seat, request.stack, request.to)
            case Turn():
                return _turn(seat, request.stack)
            case Choose():
                return actions.Choose(seat, request.pile)

    def _misfit(self, seat: int, play: Play, now: float, ms: int) -> Refused:
        """Refuses a card that does not fit: as a lost race if it just did, or as a wrong tap."""
        gone = self._recent.fitted(play.card, seat, now)
        if gone is None:
            self._game.note(Note(ms, "wrong-tap", seat, play.stack))
            slowed_ms = self._seats[seat].slow_down(now)
            return Refused(play.n, Code.DOES_NOT_FIT, slowed_ms=slowed_ms)
        self._recent.sent_back(play.card, seat, gone.at if gone.only_for == seat else now)
        if gone.by == seat:
            return Refused(play.n, Code.LOST_RACE)
        late_ms = round(now - gone.at)
        self._game.note(Note(ms, "lost-race", seat, play.stack, late_ms))
        return Refused(play.n, Code.LOST_RACE, late_ms=late_ms)


def _last_stack_named(request: Play | Turn | Move | Choose) -> int:
    if isinstance(request, Choose):
        return 0
    return max(request.stack, request.to) if isinstance(request, Move) else request.stack
