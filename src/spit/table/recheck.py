"""Checking a finished game that was run elsewhere, by playing it again here."""

from spit.records.record import Record, RecordError
from spit.rules.actions import Action, End, ForcedSpit, Refusal
from spit.table.game import Game
from spit.table.messages import Result, Setup
from spit.table.room import COMPUTER_SEAT


def result_of(record: Record, setup: Setup) -> Result:
    """How a game at one screen ended. Raises `RecordError` unless a table could have logged it."""
    game = Game(Record(record.opening), setup)
    for index, (ms, action) in enumerate(record.actions):
        if index < len(game.actions):  # the table has ended a short match by itself
            if game.actions[index].action != action:
                raise RecordError(f"actions[{index}] does not end the match as its cards do")
        elif not _can_be_chosen(action, setup):
            raise RecordError(f"actions[{index}] cannot happen in a game of this kind")
        elif isinstance(refusal := game.act(action, ms), Refusal):
            raise RecordError(f"actions[{index}] is refused: {refusal}")
    result = game.result if record.actions else None
    if result is None or len(game.actions) > len(record.actions):
        raise RecordError("the record stops before the end of the game")
    return result


def _can_be_chosen(action: Action, setup: Setup) -> bool:
    """Whether a seat can bring it about. There are no timeouts, and the computer never resigns."""
    if isinstance(action, End):
        is_a_person = action.winner == COMPUTER_SEAT or not setup.traits.has_computer
        return action.reason == "resigned" and is_a_person
    return not isinstance(action, ForcedSpit)
