"""A quick, seeded share of benchmarks/fairness.py."""

from statistics import mean

from spit.sim.network import Link, Network
from spit.sim.series import Series, play_series

NEAR, FAR, MOBILE = Link(20), Link(170), Link(110, 60)


def outcomes(games, *links, **network):
    return list(play_series(Series(games, 1, (20, 20), network=Network(links, **network))))


def test_lag_decides_games_unless_it_is_evened_out():
    assert mean(game.winner == 0 for game in outcomes(60, NEAR, FAR, evens_out=False)) > 0.75
    evened = outcomes(100, NEAR, FAR) + outcomes(100, NEAR, MOBILE)
    assert 0.42 < mean(game.winner == 0 for game in evened) < 0.58
    assert not any(any(game.distrusted) for game in evened)


def test_a_seat_that_delays_its_pongs_is_caught():
    games = outcomes(20, Link(20, pong_delay_ms=150), NEAR)
    assert {game.distrusted for game in games} == {(True, False)}


def test_the_checks_hold_through_jitter_drops_and_repeated_messages():
    games = outcomes(120, Link(20, 30), Link(60, 200), breaks=True)
    assert len(games) == 120
    assert not any(any(game.distrusted) for game in games)
