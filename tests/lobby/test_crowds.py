"""A quick share of `python -m benchmarks.crowds`, and proof that its checks can fail."""

import pytest

from spit.lobby import endings, moves
from spit.server.play import rematch
from spit.store import outcomes
from tests.support.crowd.run import Crowds

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def crowds():
    with Crowds() as running:
        yield running


@pytest.mark.parametrize("seed", [*range(1, 18), 59, 62, 136])
def test_nobody_loses_anything_but_to_play(crowds, seed):
    story = crowds.run(seed)
    assert story.faults == [], f"see python -m benchmarks.crowds --trace {seed}"
    assert any(what.startswith("ended") for what in story.counts)


def test_a_seed_tells_the_same_story_again(crowds):
    assert crowds.run(1) == crowds.run(1)


@pytest.mark.parametrize(
    ("promise", "module", "name", "fault"),
    [
        ("two games", moves, "require_free", lambda *_: []),
        ("deadline", rematch, "_lapse", lambda *_: None),
        ("rating", endings, "seats_that_played", lambda _: {0, 1}),
        ("outcome", outcomes, "await_telling", lambda *_: None),
    ],
)
def test_a_planted_fault_is_found(crowds, monkeypatch, promise, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    assert any(promise in dict(crowds.run(seed).faults) for seed in range(1, 31))
