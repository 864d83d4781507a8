"""A call reaches a page on one node, from a table, a tournament or a seeker on another."""

import asyncio

import pytest
from aiohttp import ClientSession, CookieJar

from tests.support.calls import Page, seek
from tests.support.client import Client, new_game
from tests.support.entrants import Entrant
from tests.support.nodes import running_cluster
from tests.support.playing import eventually


@pytest.fixture(scope="module")
def shared(tmp_path_factory, postgres):
    with running_cluster(tmp_path_factory.mktemp("cluster"), postgres) as running:
        yield running


@pytest.fixture
async def browser():
    """Makes one player's sessions: one for each of these nodes, with the same cookies."""
    sessions = []

    def make(*nodes):
        jar = CookieJar(unsafe=True)
        sessions.extend(ClientSession(node.url, cookie_jar=jar) for node in nodes)
        return sessions[-len(nodes) :]

    yield make
    for session in sessions:
        await session.close()


async def invitation_at(http):
    ticket = await new_game(http, kind="friend")
    host = await Client.sit(http, ticket)
    code = (await host.next("company"))["code"]
    await host.socket.close()
    return ticket, code


async def test_an_invitation_calls_its_host_on_another_node(shared, browser):
    (near, far), (visitor,) = browser(*shared.nodes), browser(shared)
    ticket, code = await invitation_at(near)
    page = await Page.open(far)
    friend = await Client.sit(
        visitor, await (await visitor.post("/api/join", json={"code": code})).json()
    )
    call = await page.called()
    assert (call["cause"], call["game"]) == ("invitation", ticket["game"])
    await friend.socket.close()
    await page.hung_up()
    await near.post("/api/wishes", json={"what": "leave", "id": ticket["game"]})
    await page.released()


async def test_a_search_on_two_nodes_is_one_seeker_and_spares_its_own_socket(shared, browser):
    def seekers():
        return [node.metric("seekers") for node in shared.nodes]

    mine = browser(*shared.nodes)
    screen = await seek(mine[0], "mine")
    pages = [await Page.open(each) for each in mine]
    await eventually(lambda: seekers() == [1, 0])
    await screen.send("sync")
    await screen.next("seeking")
    await screen.socket.close()
    await eventually(lambda: sum(seekers()) == 1)

    other = await seek(*browser(shared.nodes[1]))
    game = (await other.next("next"))["game"]
    calls = [await page.called() for page in pages]
    assert [(call["cause"], call["game"]) for call in calls] == [("match", game)] * 2
    seat = await Client.sit(mine[1], {"game": game})
    for page in pages:
        await page.hung_up()
    await seat.send("resign")


async def entrants_on(node, code, browser):
    pages = []
    for name in "ABCD":
        (http,) = browser(node)
        await http.post("/api/tournaments/join", json={"code": code, "name": name})
        pages.append(await Page.open(http))
        pages[-1].http = http
    return pages


async def test_entrants_on_one_node_are_present_to_a_director_on_another(shared, browser):
    (http,) = browser(shared.nodes[0])
    made = await (await http.post("/api/tournaments", json={"name": "Class 8"})).json()
    organiser = await Entrant(http, made["id"]).connect()
    pages = await entrants_on(shared.nodes[1], made["code"], browser)
    await organiser.ask("start")
    assert [(await page.called())["title"] for page in pages] == ["Class 8"] * 4
    await organiser.ask("end")
    for page in pages:
        await page.hung_up()


@pytest.mark.soak
async def test_calls_outlive_the_node_of_their_tables_and_tournament(cluster, browser):
    doomed, survivor = cluster.nodes
    (http,) = browser(doomed)
    made = await (await http.post("/api/tournaments", json={"format": "knockout"})).json()
    organiser = await Entrant(http, made["id"]).connect()
    pages = await entrants_on(survivor, made["code"], browser)
    await organiser.ask("start")
    games = [(await page.called())["game"] for page in pages]
    doomed.process.kill()
    for page in pages:  # a table that is taken up waits longer
        await page.told(lambda told: told["call"] and told["call"]["total_ms"] == 60_000)
    losers = dict(zip(games, pages, strict=True))
    for game, page in losers.items():
        await page.http.post("/api/wishes", json={"what": "resign", "id": game})
    for page in (each for each in pages if each not in losers.values()):
        await page.told(lambda told: told["call"] and told["call"]["game"] not in games)


@pytest.mark.soak
async def test_nginx_leaves_a_quiet_socket_open(shared, browser):
    (http,) = browser(shared)
    await invitation_at(http)
    page = await Page.open(http, autoping=False)
    assert (await asyncio.wait_for(page.socket.receive(), 40)).type.name == "PING"
