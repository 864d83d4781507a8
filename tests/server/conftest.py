from random import Random

import pytest
from aiohttp import ClientSession, CookieJar

from spit.server.app import make_app
from spit.server.config import Config
from spit.server.site import SITE
from spit.server.world import World
from tests.support.client import Client, new_game
from tests.support.clock import ManualClock
from tests.support.workers import OnTheSpot


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def network_clock():
    return ManualClock()


@pytest.fixture
def serve(aiohttp_client, tmp_path, clock, network_clock):
    async def start(deal=World.deal, worker=OnTheSpot, **settings):
        world = World(clock, network_clock, lambda: Random(1), deal, worker)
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


@pytest.fixture
def friends(http, stranger):
    """Seats a host and a friend, and gives their clients."""

    async def seat(**options):
        host = await Client.sit(http, await new_game(http, kind="friend"), **options)
        await host.catch_up()
        visitor = stranger(http)
        ticket = await (await visitor.post("/api/join", json={"code": host.company["code"]})).json()
        friend = await Client.sit(visitor, ticket, **options)
        host.http, friend.http, host.game = http, visitor, ticket["game"]
        return host, friend

    return seat
