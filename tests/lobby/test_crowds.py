"""A quick share of `python -m benchmarks.crowds`, and proof that its checks can fail."""

import pytest

from spit.lobby import calling, endings, moves
from spit.server.play import rematch
from spit.store import friends, outcomes
from tests.support.crowd.friends import AmongFriends
from tests.support.crowd.run import Crowds
from tests.support.soak import soak


@pytest.fixture(scope="module")
def crowds():
    with Crowds() as running:
        yield running


@pytest.mark.parametrize("seed", [1, 59, *soak(*range(2, 18), 62, 136)])
def test_nobody_loses_anything_but_to_play(crowds, seed):
    story = crowds.run(seed)
    assert story.faults == [], f"see python -m benchmarks.crowds --trace {seed}"
    assert any(what.startswith("ended") for what in story.counts)


@pytest.mark.soak
def test_a_seed_tells_the_same_story_again(crowds):
    assert crowds.run(1) == crowds.run(1)


@pytest.mark.parametrize(
    ("promise", "module", "name", "fault", "pinned"),
    [
        ("two games", moves, "require_free", lambda *_: [], 1),
        ("deadline", rematch, "withdraw", lambda *_: None, 2),
        ("rating", endings, "seats_that_played", lambda _: {0, 1}, 1),
        ("outcome", outcomes, "mark_untold", lambda *_: None, 2),
    ],
)
def test_a_planted_fault_is_found(crowds, monkeypatch, promise, module, name, fault, pinned):
    """The pinned seed finds it at once. Others are tried if the crowd has changed its ways."""
    monkeypatch.setattr(module, name, fault)
    assert any(promise in dict(crowds.run(seed).faults) for seed in (pinned, *range(1, 31)))


@pytest.mark.parametrize("seed", [1, *soak(*range(2, 14))])
def test_among_friends_every_call_ends_and_each_score_equals_its_games(crowds, seed):
    story = crowds.run(seed, crowd=AmongFriends)
    assert story.faults == [], f"see python -m benchmarks.crowds --friends --trace {seed}"
    assert story.counts["calls: answered"]


@pytest.mark.parametrize(
    ("promise", "module", "name", "fault", "pinned"),
    [
        ("score", friends, "count_result", lambda *_: None, 1),
        pytest.param("call", calling, "lapse_calls", lambda *_: None, 1, marks=pytest.mark.soak),
        pytest.param("block", friends.Pair, "are_apart", False, 7, marks=pytest.mark.soak),
    ],
)
def test_a_fault_planted_among_friends_is_found(
    crowds, monkeypatch, promise, module, name, fault, pinned
):
    monkeypatch.setattr(module, name, fault)
    stories = (crowds.run(seed, crowd=AmongFriends) for seed in (pinned, *range(1, 61)))
    assert any(promise in dict(story.faults) for story in stories)
