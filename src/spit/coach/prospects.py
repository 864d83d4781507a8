"""What each open play leads to."""

from typing import NamedTuple

from spit.bots.runs import face_up, longest_run
from spit.coach.lines import TooWide, most_shed, showing, step_of
from spit.coach.waits import Wait
from spit.rules.actions import Play
from spit.rules.view import View

OPENED_CARD_WORTH = 0.5
"""The cost of a card opened to the opponent, in one's own cards. They may miss it, or be late."""
BURIED_CARD_WORTH = 0.3


class Prospect(NamedTuple):
    """What a play leads to, counted from face-up cards alone."""

    run: int
    """This card and the most that can be shed after it, on both piles."""
    their_run: int
    """The run that the opponent can play on this card."""
    opened: int
    """How much longer that is than the run they had on the card it covers."""
    digs: int
    """The face-down cards in the stack that it uncovers."""

    @property
    def worth(self) -> float:
        return self.run - OPENED_CARD_WORTH * self.opened + BURIED_CARD_WORTH * self.digs


def prospects_in(wait: Wait) -> dict[Play, Prospect]:
    try:
        return {play: prospect(wait.view, play) for play in wait.choices if isinstance(play, Play)}
    except TooWide:
        return {}


def prospect(view: View, play: Play) -> Prospect:
    side, rules = view.sides[play.seat], view.rules
    stack = side.stacks[play.stack]
    theirs = face_up(view.sides[1 - play.seat])
    card, covered = stack.up[-1], view.piles[play.pile].top
    run = 1 + most_shed(showing(view, play.seat).after(step_of(view, play)))
    their_run = longest_run(theirs, card, rules)
    opened = their_run - longest_run(theirs, covered, rules)
    return Prospect(run, their_run, opened, stack.down if len(stack.up) == 1 else 0)
