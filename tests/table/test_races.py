from random import Random

from spit.rules import legal_moves
from spit.rules.deal import shuffled
from spit.table.messages import Choose, Move, Ready, Refused
from spit.table.races import MOMENT_MS
from spit.table.seat import FORGIVEN_AFTER_MS, MAX_WAITING, SLOWDOWN_MS
from tests.support.tables import Sitting

RACE = """
    seat 0: 7H | 8H | KH | 2H | -; deck 8S 8D
    seat 1: 7C | 5C | JC | QC | 4C; deck 9S 9D
    piles: 6H | … 3H"""


def test_a_lost_race_costs_nothing_and_says_by_how_much():
    game = Sitting(RACE)
    game.play(1, 0, "7C", 0)
    game.wait(40)
    assert game.play(0, 0, "7H", 0) == Refused(2, "lost_race", slowed_ms=0, late_ms=40)
    assert game.play(0, 3, "2H", 1).accepted == (0, 3)
    assert game.table.game.notes == [(40, "lost-race", 0, 0, 40)]


def test_the_second_card_of_a_race_lands_if_it_fits():
    game = Sitting(RACE)
    game.play(1, 0, "7C", 0)
    assert game.play(0, 1, "8H", 0).view.piles[0].top == "8H"


def test_the_rest_of_a_run_that_lost_its_race_costs_nothing_either():
    game = Sitting(RACE)
    game.play(1, 1, "5C", 0)
    assert game.play(0, 0, "7H", 0).code == "lost_race"
    assert game.play(0, 1, "8H", 0) == Refused(3, "lost_race")


def test_a_card_that_fitted_long_ago_is_a_wrong_tap():
    game = Sitting(RACE)
    game.play(1, 1, "5C", 0)
    game.wait(MOMENT_MS + 1)
    assert game.play(0, 0, "7H").slowed_ms == SLOWDOWN_MS


def test_a_wrong_tap_holds_the_next_move_back():
    game = Sitting(RACE)
    assert game.play(0, 2, "KH") == Refused(1, "does_not_fit", slowed_ms=SLOWDOWN_MS)
    assert game.play(0, 0, "7H", 0) is None
    game.wait(SLOWDOWN_MS - 1)
    assert game.position.tops[0] == "6H"
    game.wait(1)
    assert game.position.tops[0] == "7H"


def test_further_wrong_taps_cost_more_until_they_are_forgiven():
    game = Sitting(RACE)
    costs = []
    for pause in (0, 100, 1000, 2000, 2401 + FORGIVEN_AFTER_MS):
        game.wait(pause)
        costs.append(game.play(0, 2, "KH").slowed_ms)
    assert costs == [400, 800, 1600, 2400, 400]


def test_only_so_many_moves_may_wait():
    game = Sitting(RACE)
    game.play(0, 2, "KH")
    answers = [game.play(0, 0, "7H", 0) for _ in range(MAX_WAITING + 1)]
    assert answers[:-1] == [None] * MAX_WAITING
    assert answers[-1].code == "too_fast"


def test_hammering_every_stack_loses_to_looking():
    """The same player, taking two seconds a look, or tapping ten times a second."""
    looking = sum(wins(seed, rest_ms=None) for seed in range(30))
    for rest_ms in (0, 1000, 2500):
        assert sum(wins(seed, rest_ms) for seed in range(30)) <= 0.7 * looking


def wins(seed, rest_ms):
    game = Sitting(shuffled(Random(seed)), level=5, rounds=3, seed=seed)
    while game.phase != "over":
        assert game.now < 3_600_000, "the game hangs"
        if game.phase == "ready":
            game.ask(0, Ready)
        elif game.position.chooser == 0:
            game.ask(0, Choose, int(len(game.position.piles[1]) < len(game.position.piles[0])))
        # Once the computer is waiting, even a hammerer has to look, or nothing would move.
        looks = rest_ms is None or game.update.stuck[1]
        game.wait(1500 if looks else rest_ms)
        for stack in range(5):
            if game.phase == "race":
                tap(game, stack, blindly=not looks)
            game.wait(100)
    return game.position.winner == 0


def tap(game, stack, blindly):
    """What the page makes of a tap: a play if one fits, else a merge, else a wrong play."""
    view = game.update.view
    up = view.sides[0].stacks[stack].up
    fitting = [play for play in legal_moves.plays(view, 0) if play.stack == stack]
    moves = [move for move in legal_moves.uncovering_moves(view, 0) if move.stack == stack]
    if moves and not fitting:
        game.ask(0, Move, stack, up[-1], moves[0].to)
    elif fitting or (up and blindly):
        game.play(0, stack, up[-1])
