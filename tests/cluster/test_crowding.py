"""Visitors are served while a node is frozen, and when they all come at once."""

import asyncio

import pytest
from aiohttp import ClientSession, DummyCookieJar, TCPConnector

from tests.support.playing import eventually

FROZEN_FOR_S = 20


def visitors():
    return ClientSession(connector=TCPConnector(limit=0), cookie_jar=DummyCookieJar())


async def ask(http, number, url, body=None):
    cookie = {"Cookie": f"spit_guest={number:040}"}
    method = "GET" if body is None else "POST"
    async with http.request(method, url, json=body, headers=cookie) as answer:
        return answer.status, await answer.text()


async def test_pages_come_from_the_other_node_and_one_that_wakes_serves_who_waited(cluster):
    sleeper, other = cluster.nodes
    async with visitors() as http:
        await asyncio.gather(*(ask(http, n, f"{sleeper.url}/stats") for n in range(6)))
        sleeper.freeze()
        waiting = asyncio.gather(
            *(ask(http, n, f"{sleeper.url}/stats") for n in range(3)),
            *(ask(http, n, f"{sleeper.url}/api/games", {}) for n in range(3)),
        )
        homes = [f"{cluster.url}/{prefix}" for prefix in ("", "", "hi/")] * 6
        pages = [asyncio.create_task(ask(http, n, url)) for n, url in enumerate(homes)]
        _, hanging = await asyncio.wait(pages, timeout=FROZEN_FOR_S)
        await eventually(lambda: "node_gone" in other.events)
        sleeper.wake()
        statuses = [status for status, _ in (*await waiting, *await asyncio.gather(*pages))]
    assert (statuses, len(hanging)) == ([200] * 3 + [201] * 3 + [200] * 18, 0)


@pytest.mark.soak
async def test_200_join_one_tournament_at_once_over_two_nodes(cluster):
    """tests/store/test_postgres.py has its two causes, collisions and a long queue, in brief."""
    async with visitors() as http:
        made = await (await http.post(f"{cluster.url}/api/tournaments", json={})).json()
        urls = [f"{node.url}/api/tournaments/join" for node in cluster.nodes] * 100
        entry = {"code": made["code"]}
        answers = await asyncio.gather(*(ask(http, n, url, entry) for n, url in enumerate(urls)))
    assert [answer for answer in answers if answer[0] != 200] == []
    assert cluster.rows("SELECT count(*) FROM entries") == [(201,)]
