"""The one way in: an action gives a new position or a refusal."""

from spit.rules import race, rounds
from spit.rules.actions import Action, Choose, End, ForcedSpit, Move, Play, Refusal, Spit, Turn
from spit.rules.position import Position


def apply(position: Position, action: Action) -> Position | Refusal:
    if position.winner is not None:
        return Refusal.GAME_OVER
    match action:
        case Play():
            return race.play(position, action) if position.racing else Refusal.WRONG_PHASE
        case Turn():
            return race.turn(position, action) if position.racing else Refusal.WRONG_PHASE
        case Move():
            return race.move(position, action) if position.racing else Refusal.WRONG_PHASE
        case Spit():
            return rounds.spit(position, forced=False)
        case ForcedSpit():
            return rounds.spit(position, forced=True)
        case Choose():
            return rounds.choose(position, action)
        case End():
            return position._replace(winner=action.winner, chooser=None)
