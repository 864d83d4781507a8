"""A quick share of `python -m benchmarks.crowds --tournaments`, and proof that it can fail."""

import pytest

from spit.lobby import tournament_games
from spit.tournament import running, standings
from tests.support.crowd.run import Crowds
from tests.support.crowd.tournament import InATournament
from tests.support.soak import soak


@pytest.fixture(scope="module")
def crowds():
    with Crowds() as all_of_them:
        yield all_of_them


@pytest.mark.parametrize("seed", [1, 2, 3, *soak(4, 5, 6)])
def test_every_tournament_ends_with_standings_that_equal_its_games(crowds, seed):
    story = crowds.run(seed, crowd=InATournament)
    assert story.faults == [], f"see python -m benchmarks.crowds --tournaments --trace {seed}"
    assert any(what.startswith("ended") for what in story.counts)


@pytest.mark.parametrize(
    ("promise", "module", "name", "fault"),
    [
        ("points", standings, "WIN", 3),
        ("points", tournament_games, "seats_that_played", lambda _: set()),
        ("deadline", running, "_finish", lambda _: None),
    ],
)
def test_a_planted_fault_is_found(crowds, monkeypatch, promise, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    stories = (crowds.run(seed, crowd=InATournament) for seed in range(1, 21))
    assert any(promise in dict(story.faults) for story in stories)
