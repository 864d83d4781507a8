"""How much it takes to call something a habit."""

from dataclasses import replace
from math import exp, log
from random import Random

import pytest
from msgspec import structs

from spit.coach.chance import log_mean
from spit.coach.delays import slowdown_log_odds
from spit.coach.piles import larger_piles
from spit.coach.runs import feeding, prospects_in
from spit.coach.timeline import Step, steps_of
from spit.coach.waits import waits_of
from spit.records.record import Record, Timed
from spit.rules.actions import Choose, Play
from spit.rules.view import CARDS_PER_THICKNESS
from tests.support.diagram import position

START = position("""
    seat 0: 5C | 7H | - | - | -; deck …
    seat 1: 8C | 9C | TC | - | -
    piles: 6H | 2S
""")
CAREFUL, GENEROUS = Play(0, 0, 0), Play(0, 1, 0)


def wait_for(play, ms=1000):
    (wait,) = waits_of(list(steps_of(Record(START, [Timed(ms, play)]))), (), 0)
    return wait


def feeds(*plays):
    return feeding([(wait, prospects_in(wait)) for wait in map(wait_for, plays)], []).is_clear


def test_one_generous_play_is_a_slip_and_two_are_a_habit():
    assert not feeds(GENEROUS)
    assert feeds(GENEROUS, GENEROUS)


def test_careful_plays_speak_for_the_player():
    assert not feeds(GENEROUS, GENEROUS, *[CAREFUL] * 4)


def test_a_play_picked_at_an_unknown_time_is_no_evidence():
    wait = replace(wait_for(GENEROUS), sure=False)
    assert not feeding([(wait, prospects_in(wait))] * 5, []).is_clear


def takes_larger(*thicknesses):
    steps = []
    for pair in thicknesses:
        piles = tuple(("2C",) * CARDS_PER_THICKNESS * thickness for thickness in pair)
        before = structs.replace(START, piles=piles, chooser=0)
        steps.append(Step(len(steps), 0, 0, Choose(0, 0), before, before))
    return larger_piles(steps, 0, 1000)[0][0].is_clear


def test_piles_that_look_alike_count_for_little():
    assert takes_larger((7, 5))
    assert not takes_larger((6, 5))
    assert takes_larger((6, 5), (6, 5))


def test_a_plainly_right_pile_speaks_for_the_player():
    assert not takes_larger((7, 5), (2, 9))


def slowdown(times, spread):
    random = Random(1)
    others = [wait_for(CAREFUL, round(1000 * exp(random.gauss(0, spread)))) for _ in range(80)]
    return slowdown_log_odds([(wait_for(CAREFUL, ms), 1) for ms in times], others)


def test_a_few_slow_waits_tell_more_about_a_steady_player():
    assert slowdown([2500] * 4, 0.2) > log(10_000) > slowdown([2500] * 4, 0.6)


def test_one_long_wait_is_a_lapse():
    assert slowdown([10**9], 0.2) < log(1000)
    assert slowdown([1000, 1000, 1000, 5000], 0.2) < 0


def test_huge_odds_do_not_overflow():
    assert log_mean([5000, 5000]) == pytest.approx(5000)
