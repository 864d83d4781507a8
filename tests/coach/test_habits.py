"""The coach across games."""

from functools import cache
from random import Random

import pytest

from spit.coach.habits import costliest_habit, drill_for
from spit.coach.timeline import steps_of
from tests.support import brute_force
from tests.support.coaching import evidence_in
from tests.support.learners import against_computer
from tests.support.weaknesses import CutsRunsShort, OverlooksMerges, SlowAtTheWrap, Sound


@cache
def game_of(player, number):
    seed = f"habits/{player.__name__}/{number}"
    record = against_computer(player(0, 8, Random(f"{seed}/player")), 8, seed).record
    return record, evidence_in(record, 0)


def games_of(player, count):
    return [game_of(player, number)[1] for number in range(count)]


@pytest.mark.parametrize(
    ("player", "drill"),
    [(CutsRunsShort, "own"), (OverlooksMerges, "merge"), (SlowAtTheWrap, "wrap")],
)
def test_a_habit_is_named_with_what_practises_it(player, drill):
    habit = costliest_habit(games_of(player, 5))
    assert (habit.kind, habit.ranks, habit.games) == (player.weakness, player.ranks, 5)
    assert habit.cost > 0
    assert drill_for(habit.kind, habit.ranks) == drill


def test_thin_evidence_says_nothing():
    assert costliest_habit([]) is None
    assert costliest_habit(games_of(CutsRunsShort, 2)) is None
    assert costliest_habit(games_of(Sound, 6)) is None
    assert costliest_habit(games_of(CutsRunsShort, 1) + games_of(Sound, 5)) is None


def test_a_habit_that_is_being_mended_is_seen_to_cost_less():
    assert costliest_habit(games_of(CutsRunsShort, 5)).lately is None
    habit = costliest_habit(games_of(Sound, 2) + games_of(CutsRunsShort, 5))
    assert habit.lately < habit.cost < habit.earlier


def test_a_missed_run_is_one_that_the_play_made_did_cut_short():
    record, evidence = game_of(CutsRunsShort, 0)
    steps = list(steps_of(record))
    assert evidence.missed
    for run in evidence.missed:
        table, done = (tuple(("?", *up) for up in run.stacks), run.tops), steps[run.at].action
        after = brute_force.plays(table)[done.stack, done.pile]
        assert 1 + brute_force.most_shed(after) < brute_force.most_shed(table)
