from random import Random

import pytest
from aiohttp import ClientSession, CookieJar

from spit.server.app import make_app
from spit.server.config import Config
from spit.server.site import SITE
from spit.server.world import World
from tests.support.clock import ManualClock


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def network_clock():
    return ManualClock()


@pytest.fixture
def serve(aiohttp_client, tmp_path, clock, network_clock):
    async def start(deal=World.deal, **settings):
        world = World(clock, network_clock, lambda: Random(1), deal)
        return await aiohttp_client(await make_app(Config(tmp_path, **settings), world))

    return start


@pytest.fixture
async def http(serve):
    return await serve()


@pytest.fixture
def site(http):
    return http.app[SITE]


@pytest.fixture
async def stranger():
    """Makes another visitor to a server, with cookies of their own."""
    sessions = []

    def make(http):
        sessions.append(ClientSession(http.make_url("/"), cookie_jar=CookieJar(unsafe=True)))
        return sessions[-1]

    yield make
    for session in sessions:
        await session.close()
