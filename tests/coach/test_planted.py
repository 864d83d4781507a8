"""A small share of benchmarks/coach.py."""

from random import Random

import pytest

from spit.coach.review import review
from tests.support.learners import against_computer
from tests.support.weaknesses import WITH_WEAKNESS, WITHOUT_WEAKNESS


def findings(player):
    """What the coach names in each of 30 games."""
    for index, level in enumerate((3, 10, 17) * 10):
        seed, seat = f"test/{player.__name__}/{index}", index % 2
        game = against_computer(player(seat, level, Random(f"{seed}/player")), level, seed)
        yield [(finding.kind, finding.ranks) for finding in review(game.record, seat).findings]


@pytest.mark.soak
def test_the_planted_weakness_is_named_first_in_nine_games_of_ten():
    """Catches one weakness that is found in only 50% of games, and all of them falling to 82%.

    Either is caught at least 97 times in 100. At the measured rates, of 90% to 97%, false alarms
    are under 1 in 1,000.
    """
    right = {
        player.__name__: sum(
            named[:1] == [(player.weakness, player.ranks)] for named in findings(player)
        )
        for player in WITH_WEAKNESS
    }
    assert min(right.values()) >= 21, right
    assert sum(right.values()) >= 0.88 * 30 * len(right), right


@pytest.mark.soak
def test_hardly_any_weakness_is_invented():
    """Catches a finding in 15% of games, 95 times in 100. False alarms at 1%: 1 in 2,900."""
    invented = [named for player in WITHOUT_WEAKNESS for named in findings(player) if named]
    assert len(invented) <= 4, invented
