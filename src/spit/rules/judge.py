"""The one way in: an action gives a new position or a refusal."""

from msgspec.structs import replace

from spit.rules import race, rounds
from spit.rules.actions import Action, Choose, End, ForcedSpit, Move, Play, Refusal, Spit, Turn
from spit.rules.position import Position
from spit.rules.variants import VARIANTS


def apply(position: Position, action: Action) -> Position | Refusal:
    if position.winner is not None:
        return Refusal.GAME_OVER
    match action:
        case Play():
            return _play(position, action) if position.racing else Refusal.WRONG_PHASE
        case Turn():
            return race.turn(position, action) if position.racing else Refusal.WRONG_PHASE
        case Move():
            return race.move(position, action) if position.racing else Refusal.WRONG_PHASE
        case Spit():
            return _spit(position, forced=False)
        case ForcedSpit():
            return _spit(position, forced=True)
        case Choose():
            return rounds.choose(position, action)
        case End():
            return replace(position, winner=action.winner, chooser=None)


def _play(position: Position, action: Play) -> Position | Refusal:
    after = race.play(position, action)
    if isinstance(after, Refusal) or not after.players[action.seat].has_finished:
        return after
    return VARIANTS[position.rules.game].finish(after, action.seat)


def _spit(position: Position, *, forced: bool) -> Position | Refusal:
    if position.chooser is not None:
        return Refusal.WRONG_PHASE
    if position.opened and not forced and not race.both_stuck(position):
        return Refusal.NOT_STUCK
    if position.decks_are_empty:
        return VARIANTS[position.rules.game].out_of_decks(position)
    return race.spit(position)
