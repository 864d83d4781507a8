"""A newcomer's first game, in the page's engine. benchmarks/first_game.py plays many more."""

from statistics import mean, median

import pytest

from tests.support.engine.port import ask


def first_games(level, **more):
    case = {"level": level, "rounds": 3, **more}
    return ask("firstGame", [case | {"seed": f"test {number}"} for number in range(40)])


def share_waiting(games):
    return sum(sum(game["waits"]) for game in games) / sum(game["ms"] for game in games)


@pytest.mark.parametrize("level", [5, 12])
def test_the_computer_finds_the_pace_and_nobody_waits(level):
    games = first_games(level)
    assert {game["levels"][0] for game in games} == {1}
    assert level - 2 <= mean(game["levels"][-1] for game in games) < level
    assert share_waiting(games) <= 0.12
    assert median(max(game["waits"]) for game in games) <= 6000


def test_without_either_the_same_player_mostly_waits():
    games = first_games(12, skips=False, findsPace=False)
    assert share_waiting(games) > 0.4
    assert not any(game["levels"] for game in games)


def test_a_slow_player_keeps_the_first_level():
    assert {level for game in first_games(-2) for level in game["levels"]} == {1}
