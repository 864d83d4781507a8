"""Which action to take."""

from functools import lru_cache
from random import Random

from spit.rules.actions import Move, Play
from spit.rules.cards import RANKS
from spit.rules.view import SideView, View


def best_play(view: View, choices: list[Play], random: Random) -> Play:
    """Start the longest run, dig into deep stacks, and leave the opponent little."""
    return max(choices, key=lambda play: _worth(view, play) + random.random() / 100)


def best_move(view: View, choices: list[Move]) -> Move:
    """Uncover the deepest stack in the fewest moves, and keep empty stacks for later."""

    def worth(move: Move) -> tuple[bool, int, bool, int]:
        stacks = view.sides[move.seat].stacks
        source = stacks[move.stack]
        return (source.down > 0, -len(source.up), bool(stacks[move.to].up), source.down)

    return max(choices, key=worth)


def thinner_pile(view: View, eye_error: float, random: Random) -> int:
    """Judged by eye, so close piles are sometimes mixed up."""
    first, second = (pile.thickness * random.gauss(1, eye_error) for pile in view.piles)
    return int(second < first)


def showing_ranks(side: SideView) -> str:
    return "".join(sorted(card[0] for stack in side.stacks for card in stack.up))


@lru_cache(maxsize=1 << 14)
def longest_run(ranks: str, top: str) -> int:
    """How many of `ranks` can be played one after another on a pile that shows rank `top`."""
    runs = [
        1 + longest_run(ranks.replace(rank, "", 1), rank)
        for rank in (RANKS[RANKS.find(top) - 1], RANKS[(RANKS.find(top) + 1) % len(RANKS)])
        if rank in ranks
    ]
    return max(runs, default=0)


def _worth(view: View, play: Play) -> float:
    side = view.sides[play.seat]
    stack = side.stacks[play.stack]
    rank = stack.up[-1][0]
    mine = showing_ranks(side).replace(rank, "", 1)
    theirs = showing_ranks(view.sides[1 - play.seat])
    covered, other = view.piles[play.pile].top, view.piles[1 - play.pile].top
    assert covered is not None
    own_run = max(longest_run(mine, rank), longest_run(mine, other[0]) if other else 0)
    opened = longest_run(theirs, rank) - longest_run(theirs, covered[0])
    digs = stack.down if len(stack.up) == 1 else 0
    return own_run - 0.5 * opened + 0.3 * digs
