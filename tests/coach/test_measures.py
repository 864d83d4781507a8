import pytest

from spit.bots.levels import skill_at
from spit.coach.measures import Measures
from spit.jobs.showing import playback_of
from spit.records.logged import logged
from spit.records.record import Record, Timed
from spit.rules.actions import Play, Spit, Turn
from spit.sim.game import play_game
from tests.support.coaching import measures
from tests.support.diagram import position


def test_time_spent_stuck_is_not_racing_and_reactions_start_when_a_play_opens():
    start = position("""
        seat 0: (8C) 7H | QD | - | - | -; deck … KS
        seat 1: 4C | - | - | - | -; deck 9S
        piles: 6H | 2S
    """)
    actions = [
        Timed(1000, Play(0, 0, 0)),
        Timed(1500, Turn(0, 0)),
        Timed(1700, Play(0, 0, 0)),
        Timed(9000, Spit()),
        Timed(9400, Play(0, 1, 0)),
    ]
    assert measures(Record(start, actions), 0) == Measures(3, 2100, 400, None, lead=-43)


@pytest.mark.parametrize("levels", [(2, 2), (10, 10), (19, 19), (18, 2), (8, 12)])
def test_the_pace_is_that_of_the_players_level_whoever_they_play(levels):
    pace_ms = measures(play_game("pace", levels).record, 0).pace_ms
    assert pace_ms == pytest.approx(skill_at(levels[0]).pace_ms, rel=0.1)


def test_holdings_follow_each_deal_to_the_end():
    game = play_game("holdings", (10, 12))
    *deals, last = playback_of(logged(game.record), is_sealed=False).held
    assert len(deals) == game.position.round
    assert all(sum(each.cards) == 52 for each in deals)
    assert (last.at, last.cards[game.position.winner]) == (len(game.actions), 0)
