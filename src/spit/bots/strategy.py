"""Which action to take, when the computer thinks ahead.

The weights were fitted by playing games. A weight of 1 is worth one more card in a run.
See docs/players/solo.md.
"""

from random import Random

from spit.bots.memory import Memory
from spit.bots.runs import Stacks, longest_run, without_top
from spit.rules.actions import Move, Play
from spit.rules.house import rules_named
from spit.rules.view import SideView, View

REACH = 4
"""How many cards of a run are counted. More gains little, since the opponent cuts in first."""

RUN_ON_THE_OTHER_PILE = 0.4
BLOCKS_THEM = 3.5
FEEDS_THEM = -1.3
FEEDS_ONLY_THEM = -2.4
UNCOVERS = 0.9
EACH_CARD_IT_COULD_SERVE = -3.1
EACH_TWIN = 2.5
UNEVEN_PILES = 1.9
CLEAR_LEAD = 3
TIE_BREAK = 0.01
"""The most that chance adds to a play's worth."""

MOVE_GIVES_A_PLAY = 2.7
MOVE_EACH_CARD_BELOW = -1.0


def best_play(view: View, choices: list[Play], memory: Memory, random: Random) -> Play:
    scores = [score + TIE_BREAK * random.random() for score in play_scores(view, choices, memory)]
    return choices[scores.index(max(scores))]


def play_scores(view: View, choices: list[Play], memory: Memory) -> list[float]:
    seat = choices[0].seat
    mine, theirs = memory.stacks(view, seat), memory.stacks(view, 1 - seat)
    unevenness = UNEVEN_PILES * _liking_for_uneven_piles(view, seat)

    def worth(play: Play) -> float:
        thicker = _within_one(view.piles[play.pile].thickness - view.piles[1 - play.pile].thickness)
        return _play_worth(view, play, mine, theirs) + unevenness * thicker

    return [worth(play) for play in choices]


def best_move(view: View, choices: list[Move], memory: Memory) -> Move:
    """Uncover a card that is known to fit, or else the stack that is nearest to empty."""
    scores = move_scores(view, choices, memory)
    return choices[scores.index(max(scores))]


def move_scores(view: View, choices: list[Move], memory: Memory) -> list[tuple[float, bool]]:
    """Each move's gain, and whether it is a merge, which breaks a tie."""
    seat = choices[0].seat
    mine = memory.stacks(view, seat)

    def worth(move: Move) -> tuple[float, bool]:
        stacks = view.sides[seat].stacks
        source, after = stacks[move.stack], without_top(mine, move.stack)
        run = max(longest_run(after, pile.top, view.rules, REACH) for pile in view.piles)
        below = source.down + len(source.up) - 1
        gain = run + MOVE_GIVES_A_PLAY * bool(run) + MOVE_EACH_CARD_BELOW * below
        return gain, bool(stacks[move.to].up)

    return [worth(move) for move in choices]


def thinner_pile(view: View, eye_error: float, random: Random) -> int:
    """The pile that looks thinner. It is judged by eye, so close piles are sometimes mixed up."""
    first, second = (pile.thickness * random.gauss(1, eye_error) for pile in view.piles)
    return int(second < first)


def _play_worth(view: View, play: Play, mine: Stacks, theirs: Stacks) -> float:
    rules, stack = view.rules, view.sides[play.seat].stacks[play.stack]
    card, rest = stack.up[-1], without_top(mine, play.stack)
    run = longest_run(rest, card, rules, REACH)
    other_run = longest_run(rest, view.piles[1 - play.pile].top, rules, REACH)
    worth = run + RUN_ON_THE_OTHER_PILE * other_run
    if stack.down and len(stack.up) == 1:
        worth += UNCOVERS
    if longest_run(theirs, view.piles[play.pile].top, rules, 1):
        worth += BLOCKS_THEM
    if longest_run(theirs, card, rules, 1):
        worth += FEEDS_THEM if run else FEEDS_THEM + FEEDS_ONLY_THEM
    # A card that others fit on is a stepping stone for later, unless there is another like it.
    takes = rules_named(rules).takes[card]
    for cards in rest:
        for other in cards:
            worth += EACH_CARD_IT_COULD_SERVE * (other in takes)
            worth += EACH_TWIN * (other[0] == card[0])
    return worth


def _liking_for_uneven_piles(view: View, seat: int) -> float:
    """How much `seat` wants to add to the thicker pile, from -1 to 1.

    The finisher takes the thinner pile, so uneven piles suit whoever leads.
    """
    rules = rules_named(view.rules)
    if not rules.in_rounds or rules.either_chooses or not all(pile.top for pile in view.piles):
        return 0
    return _within_one((_stacked(view.sides[1 - seat]) - _stacked(view.sides[seat])) / CLEAR_LEAD)


def _stacked(side: SideView) -> int:
    return sum([stack.down + len(stack.up) for stack in side.stacks])


def _within_one(number: float) -> float:
    return max(-1, min(number, 1))
