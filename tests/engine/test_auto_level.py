import pytest

from spit.sim.game import play_game
from tests.support.engine.histories import compare_auto_level, compare_pace
from tests.support.engine.sittings import sitting
from tests.support.rule_sets import EVERY_RULE_SET


def test_the_same_history_gives_the_same_level():
    levels = compare_auto_level(range(300))
    assert set(levels) == set(range(1, 21))


@pytest.mark.soak
def test_the_same_game_gives_the_same_pace():
    """The sittings add pauses, lost races and cards that are turned by hand."""
    whole = [play_game(rules, (3, 14), rules).record for rules in EVERY_RULE_SET[::12]]
    paces = compare_pace(whole + [sitting("computer", number).game.record for number in range(120)])
    assert len(set(paces)) > 100
    assert None in paces
