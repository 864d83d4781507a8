"""What each action changed on the visible table, for a replay that may not have hidden cards."""

import msgspec

from spit.records.record import Record
from spit.rules.actions import Refusal
from spit.rules.position import SEATS
from spit.rules.view import View, view_of
from spit.table.game import Game
from spit.table.messages import Event


def frames_of(record: Record) -> list[object]:
    """One frame for the start and one after each action, each holding only what changed."""
    game = Game(Record(record.opening))
    view = view_of(game.position, *SEATS)
    frames = [_frame(0, (), None, view)]
    for ms, action in record.actions:
        events = game.act(action, ms)
        if isinstance(events, Refusal):
            break
        before, view = view, view_of(game.position, *SEATS)
        frames.append(_frame(ms, events, before, view))
    return frames


def _frame(ms: int, events: tuple[Event, ...], before: View | None, view: View) -> object:
    stacks = [
        (seat, index, stack)
        for seat, side in enumerate(view.sides)
        for index, stack in enumerate(side.stacks)
        if before is None or stack != before.sides[seat].stacks[index]
    ]
    decks = [(side.deck, side.draw) for side in view.sides]
    return msgspec.to_builtins(
        (ms, events, stacks, decks, view.piles, view.round, view.chooser, view.winner)
    )
