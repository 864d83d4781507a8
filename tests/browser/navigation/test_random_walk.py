"""A seeded walk never leaves the site unasked, loses a game, or ends with no way home."""

import pytest

from tests.support.soak import soak
from tests.support.walk import NOTE_MOVES, Walk

STEPS = 40


def wander(walk):
    try:
        for _ in range(STEPS):
            walk.step()
        walk.go_home()
    finally:
        print(*walk.trail, sep="\n")
    assert {"back", "start"} < walk.seen.keys()


@pytest.mark.parametrize("seed", [1, *soak(*range(2, 9))])
def test_on_the_site(arrive, host, seed):
    player = arrive("phone", path=None, script=NOTE_MOVES)
    wander(Walk(player, host.url, seed, friend=arrive(path=None)))


@pytest.mark.parametrize("seed", [1, *soak(*range(2, 5))])
def test_in_the_export(arrive, files, seed):
    wander(Walk(arrive("phone", path=None, script=NOTE_MOVES), files.url, seed))


@pytest.mark.soak
@pytest.mark.parametrize("seed", [9, 10])
def test_in_the_installed_app(arrive, host, seed):
    """Its pages come from the service worker, and so know nothing of the player at first."""
    player = arrive("phone", path=None, script=NOTE_MOVES, options={"service_workers": "allow"})
    player.visit().page.wait_for_function("() => navigator.serviceWorker.controller")
    player.page.goto("about:blank")
    wander(Walk(player, host.url, seed, friend=arrive(path=None)))
