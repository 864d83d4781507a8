"""A node, a real primary and its standby."""

import asyncio
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from aiohttp import ClientSession

from tests.support.nodes import Node
from tests.support.playing import eventually
from tests.support.proxy import FaultyProxy
from tests.support.services import Postgres
from tests.support.standby import Standby


@pytest.fixture
def servers():
    with Postgres() as primary, Standby(primary) as standby:
        yield primary, standby


def url_of(*ports):
    return f"postgresql://spit:hunter2@{','.join(f'127.0.0.1:{port}' for port in ports)}/postgres"


async def test_a_node_that_lands_on_a_standby_says_so_and_finds_the_primary(tmp_path, servers):
    primary, standby = servers
    with (
        closing(FaultyProxy(primary.port)) as address,
        Node(tmp_path, database_url=url_of(urlsplit(address.url).port)) as node,
    ):
        node.await_start()
        address.cut()
        await eventually(lambda: "database_away" in node.events)
        address.target_port = standby.port
        address.mend()
        await eventually(lambda: "read-only" in node.log.read_text())
        address.target_port = primary.port  # open connections stay where they are
        await eventually(lambda: node.metric("ready"))
        async with ClientSession(node.url) as http:
            assert (await http.post("/api/games", json={})).status == 201


@pytest.mark.soak
async def test_with_two_hosts_a_game_goes_on_through_a_failover(tmp_path, servers, in_play):
    primary, standby = servers
    with Node(tmp_path, database_url=url_of(standby.port, primary.port)) as node:
        node.await_start()
        (duel,) = await in_play(node, node.url)
        await asyncio.to_thread(primary.stop)
        await eventually(lambda: "database_away" in node.events)
        await asyncio.to_thread(standby.promote)
        await eventually(lambda: "database_back" in node.events)
        await duel.plays_on()
        assert await duel.finish() == duel.first.plays()
        assert "hunter2" not in node.log.read_text()
