"""A quick, seeded share of benchmarks/fairness.py."""

import pytest

from spit.sim.network import Link, Network
from spit.sim.series import Series, play_series

NEAR, FAR, MOBILE = Link(20), Link(170), Link(110, 60)


def outcomes(games, *links, **network):
    return list(play_series(Series(games, 1, (20, 20), network=Network(links, **network))))


def test_lag_decides_games_if_it_is_not_evened_out():
    """The nearer seat wins 94%. Catches a simulated lag that does nothing, 99 times in 100.

    False alarms: under 1 in a million.
    """
    assert sum(game.winner == 0 for game in outcomes(40, NEAR, FAR, evens_out=False)) >= 28


@pytest.mark.parametrize("link", [FAR, MOBILE], ids=["far", "mobile"])
@pytest.mark.soak
def test_lag_that_is_evened_out_favours_nobody(link):
    """Catches a hold of half the difference, which gives the nearer seat 79%, 999 times in 1,000.

    False alarms: under 1 in 1,000 for each link.
    """
    games = outcomes(120, NEAR, link)
    assert 41 <= sum(game.winner == 0 for game in games) <= 79
    assert not any(any(game.distrusted) for game in games)


def test_a_seat_that_delays_its_pongs_is_caught():
    games = outcomes(20, Link(20, pong_delay_ms=150), NEAR)
    assert {game.distrusted for game in games} == {(True, False)}


@pytest.mark.soak
def test_the_checks_hold_through_jitter_drops_and_repeated_messages():
    games = outcomes(120, Link(20, 30), Link(60, 200), breaks=True)
    assert len(games) == 120
    assert not any(any(game.distrusted) for game in games)


@pytest.mark.soak
def test_far_friends_are_evened_out():
    """Catches a cap of 150 ms, which gives the nearer seat 88%, 99 times in 100.

    False alarms: under 1 in 1,000.
    """
    games = outcomes(60, NEAR, Link(300), between_friends=True)
    assert 17 <= sum(game.winner == 0 for game in games) <= 43
    assert not any(any(game.distrusted) for game in games)


def test_within_the_usual_cap_friends_play_the_very_games_of_a_match():
    assert outcomes(4, NEAR, FAR, between_friends=True) == outcomes(4, NEAR, FAR)


def test_a_friend_who_fakes_the_longest_hold_is_caught():
    games = outcomes(4, Link(20, pong_delay_ms=400), NEAR, between_friends=True)
    assert {game.distrusted for game in games} == {(True, False)}


def test_the_checks_hold_for_far_friends_on_a_bad_network():
    games = outcomes(6, Link(20, 30), Link(300, 120), breaks=True, between_friends=True)
    assert not any(any(game.distrusted) for game in games)
