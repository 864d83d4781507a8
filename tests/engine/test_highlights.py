from spit.sim.game import play_game
from tests.support.engine.histories import compare_highlights
from tests.support.engine.sittings import sitting
from tests.support.rule_sets import EVERY_RULE_SET


def test_the_same_game_gives_the_same_highlights():
    whole = [play_game(rules, (3, 14), rules).record for rules in EVERY_RULE_SET[::40]]
    found = compare_highlights(whole + [sitting("computer", n).game.record for n in range(20)])
    assert len({each["cards_a_minute"] for each in found}) > 10
    assert len({each["longest_run"] for each in found}) > 5
