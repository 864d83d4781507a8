"""These tests run real processes on the real clock, since a fault in one cannot be injected."""

import asyncio

import pytest

from tests.support.nodes import running_cluster
from tests.support.playing import Duel, invite


@pytest.fixture
def cluster(tmp_path, postgres):
    with running_cluster(tmp_path, postgres) as running:
        yield running


@pytest.fixture
async def in_play():
    """Opens games on a node, and plays them through `url` until each is well under way."""
    duels = []

    async def start(node, url, count=1):
        new = [Duel(url, await invite(node.url, url)) for _ in range(count)]
        duels.extend(new)
        await asyncio.gather(*(duel.plays_on(4) for duel in new))
        return new

    yield start
    for duel in duels:
        await duel.leave()
