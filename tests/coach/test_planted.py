"""A small share of benchmarks/coach.py. Its bounds are loose because its games are few."""

from random import Random

import pytest

from spit.coach.review import review
from tests.support.learners import against_computer
from tests.support.weaknesses import WITH_WEAKNESS, WITHOUT_WEAKNESS


def findings(player):
    for index, level in enumerate((3, 10, 17) * 2):
        seed, seat = f"test/{player.__name__}/{index}", index % 2
        game = against_computer(player(seat, level, Random(f"{seed}/player")), level, seed)
        yield [(finding.kind, finding.ranks) for finding in review(game.record, seat).findings]


@pytest.mark.parametrize("player", WITH_WEAKNESS)
def test_the_planted_weakness_is_named_first(player):
    firsts = [named[0] for named in findings(player) if named]
    assert len(firsts) >= 4
    assert set(firsts) == {(player.weakness, player.ranks)}


@pytest.mark.parametrize("player", WITHOUT_WEAKNESS)
def test_no_weakness_is_invented(player):
    assert not any(findings(player))
