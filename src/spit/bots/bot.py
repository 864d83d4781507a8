"""A player that looks at the table, makes up its mind, and acts a moment later."""

from random import Random
from typing import NamedTuple

from spit.bots.levels import Look, Skill, choosing_ms, slapping_ms, thinking_ms
from spit.bots.memory import Memory
from spit.bots.strategy import best_move, best_play, thinner_pile
from spit.rules import legal_moves
from spit.rules.actions import Choose, Move, Play, RaceAction, Turn
from spit.rules.cards import Card
from spit.rules.house import rules_named
from spit.rules.view import View


class Intent(NamedTuple):
    action: RaceAction | Choose
    due: float
    aimed_at: Card | None = None


class Bot:
    """The computer's player. It is shown only views, so it never sees a hidden card."""

    def __init__(self, seat: int, skill: Skill, random: Random) -> None:
        self.seat = seat
        self.skill = skill
        self.intent: Intent | None = None
        self._random = random
        self._memory = Memory()
        self._just_played: Card | None = None
        self._startled = True

    def see(self, view: View) -> None:
        """Remembers a view. Call it with every one, even those that the bot does not act on."""
        if self.skill.foresight:
            self._memory.see(view)

    def look_away(self) -> None:
        """Drops its plan, for a countdown or a pause. Its next look then takes longer."""
        self.intent = None
        self._just_played = None
        self._startled = True

    def look(self, view: View, now: float) -> None:
        if view.chooser is not None:
            self._consider_piles(view, now)
        elif self.intent is None:
            self._consider_race(view, now, Look.FRESH_LOOK)
        elif self._aim_has_changed(view, self.intent):
            self._consider_race(view, now, Look.LOOK_AGAIN)

    def act(self, view: View) -> RaceAction | Choose:
        assert self.intent is not None
        action, self.intent = self.intent.action, None
        if isinstance(action, Play):
            self._just_played = view.sides[self.seat].stacks[action.stack].up[-1]
        elif not isinstance(action, Turn):
            self._just_played = None
        return action

    def pick(self, view: View, plays: list[Play], moves: list[Move]) -> Play | Move:
        choices = len(plays) or len(moves)
        if choices == 1 or self._random.random() >= self.skill.foresight:
            return self._random.choice(plays) if plays else self._random.choice(moves)
        return self.think_ahead(view, plays, moves)

    def think_ahead(self, view: View, plays: list[Play], moves: list[Move]) -> Play | Move:
        if plays:
            return best_play(view, plays, self._memory, self._random)
        return best_move(view, moves, self._memory)

    def pick_pile(self, view: View) -> int:
        return thinner_pile(view, self.skill.eye_error, self._random)

    def _aim_has_changed(self, view: View, intent: Intent) -> bool:
        action = intent.action
        return isinstance(action, Play) and view.piles[action.pile].top != intent.aimed_at

    def _consider_piles(self, view: View, now: float) -> None:
        if not legal_moves.may_choose(view, self.seat):
            self.intent = None
        elif self.intent is None or not isinstance(self.intent.action, Choose):
            choice = Choose(self.seat, self.pick_pile(view))
            if rules_named(view.rules).either_chooses:
                delay = slapping_ms(self.skill.pace_ms, view.chooser == self.seat, self._random)
            else:
                delay = choosing_ms(self._random)
            self.intent = Intent(choice, now + delay)

    def _consider_race(self, view: View, now: float, look: Look) -> None:
        startled, self._startled = self._startled, False
        action: RaceAction
        aimed_at = None
        if turns := legal_moves.turns(view, self.seat):
            action, look, choices = turns[0], Look.TURNING, 1
        else:
            plays = legal_moves.plays(view, self.seat)
            moves = [] if plays else legal_moves.uncovering_moves(view, self.seat)
            choices = len(plays) + len(moves)
            if not choices:
                self.intent = self._just_played = None
                return
            action = self.pick(view, plays, moves)
            if isinstance(action, Play):
                aimed_at = view.piles[action.pile].top
                if aimed_at == self._just_played and look is Look.FRESH_LOOK:
                    look = Look.IN_A_RUN
        look = Look.AFTER_SPIT if startled else look
        delay = thinking_ms(self.skill.pace_ms, look, choices, self._random)
        self.intent = Intent(action, now + delay, aimed_at)
