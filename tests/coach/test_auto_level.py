from statistics import mean

import pytest

from spit.bots.levels import skill_at
from spit.coach.auto_level import PastGame, next_level
from tests.support.learners import Learner, career


def pace(level):
    return round(skill_at(level).pace_ms)


def test_a_new_player_starts_at_the_bottom():
    assert next_level([]) == 1


def test_one_game_finds_the_pace():
    assert next_level([PastGame(1, True, pace(14))]) == 14


def test_a_new_highest_win_climbs_a_rung_and_a_second_win_there_need_not():
    win, loss = (PastGame(8, won, pace(7), on_auto=True) for won in (True, False))
    assert next_level([loss, win]) == 9
    assert next_level([win, loss, win]) == 8


def test_results_overrule_the_pace():
    assert next_level([PastGame(13, True, pace(10))] * 8) > 13
    assert next_level([PastGame(7, False, pace(10))] * 8) < 7


def test_it_never_rises_after_a_loss_nor_falls_after_a_win():
    assert next_level([PastGame(5, False, pace(14), on_auto=True)]) == 5
    fluke, usual = PastGame(14, True, pace(5), on_auto=True), PastGame(6, False, pace(5))
    assert next_level([fluke, *[usual] * 6, fluke]) == 14
    assert next_level([PastGame(5, False, pace(14))]) > 5, "a hand-picked level is no bound"


def test_results_alone_will_do():
    assert next_level([PastGame(8, False, None)]) < 8 < next_level([PastGame(8, True, None)])


def test_an_easy_win_at_a_hand_picked_level_changes_little():
    even = [PastGame(10, index % 2 == 0, pace(10)) for index in range(10)]
    assert next_level([*even, PastGame(2, True, pace(10))]) == 10


@pytest.mark.parametrize(
    ("game", "level"), [(PastGame(20, True, 1), 20), (PastGame(1, False, 10**9), 1)]
)
def test_it_stays_on_the_ladder(game, level):
    assert next_level([game] * 100) == level


@pytest.mark.soak
def test_simulated_players_meet_their_own_level():
    """These few games cannot pin a win rate to 40-60%; benchmarks/auto_level.py plays enough."""
    wins = []
    for learner in (Learner(3, gain=0.25), Learner(16)):
        careers = (career(learner, 25, f"test {number}") for number in range(3))
        settled = [each for games in careers for each in list(enumerate(games))[5:]]
        gaps = [game.level - learner.level - learner.gain * index for index, game in settled]
        assert mean(gaps) == pytest.approx(0, abs=0.5)
        wins += [game.won for _, game in settled]
    assert 0.3 <= mean(wins) <= 0.7
