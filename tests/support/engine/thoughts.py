"""What the computer makes of a run of views, to compare it. thoughts.js is the other half."""

from random import Random

from spit.bots.memory import Memory
from spit.bots.strategy import best_move, move_scores, play_scores
from spit.rules import legal_moves
from spit.rules.view import covered, view_of
from tests.support.engine.port import ENGINE, compare

_MOST_VIEWS = 400


def thoughts(game):
    """The question and the Python's answer, for a playout. Some of its views are missed."""
    random = Random(game.name)
    seat, misses = random.randrange(2), random.choice((0, 0, 0.02))
    views = []
    for position in game.positions[:_MOST_VIEWS]:
        if random.random() >= misses:
            views.append(view_of(position, seat))
        if random.random() < misses:
            views.append(covered(view_of(position, seat)))
    memory = Memory()
    return {"seat": seat, "views": views}, [_thought(view, seat, memory) for view in views]


def compare_computer(games, engine=ENGINE):
    cases = {game.name: thoughts(game) for game in games}
    compare("thoughts", cases, engine)
    return cases.values()


def _thought(view, seat, memory):
    memory.see(view)
    plays, moves = legal_moves.plays(view, seat), legal_moves.uncovering_moves(view, seat)
    return {
        "known": [memory.stacks(view, each) for each in (0, 1)],
        "may_choose": legal_moves.may_choose(view, seat),
        "turns": [turn.stack for turn in legal_moves.turns(view, seat)],
        "plays": [(play.stack, play.pile) for play in plays],
        "moves": [(move.stack, move.to) for move in moves],
        "play_scores": play_scores(view, plays, memory) if plays else [],
        "move_scores": move_scores(view, moves, memory) if moves else [],
        "best_move": moves.index(best_move(view, moves, memory)) if moves else None,
    }
