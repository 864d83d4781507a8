from tests.support.engine.histories import compare_auto_level


def test_the_same_history_gives_the_same_level():
    levels = compare_auto_level(range(300))
    assert len(set(levels)) > 100
