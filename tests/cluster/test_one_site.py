import asyncio
import re
import ssl
from collections import Counter
from contextlib import closing
from urllib.request import urlopen

import pytest
from aiohttp import ClientSession, CookieJar, TCPConnector, WSMsgType

from spit.lobby import site_words
from spit.records.write import record_text
from spit.store.database import Database
from spit.table.messages import VERSION
from tests.support.client import Client, new_game
from tests.support.history import played
from tests.support.nodes import running_cluster
from tests.support.playing import eventually, invite, matched
from tests.support.process import spit
from tests.support.uploads import open_file


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres):
    with running_cluster(tmp_path_factory.mktemp("cluster"), postgres) as running:
        yield running


def tables(cluster):
    return [node.metric("tables") for node in cluster.nodes]


async def test_a_link_works_through_any_node_and_its_table_has_one_owner(cluster):
    (owner, other), before = cluster.nodes, tables(cluster)
    tickets = await invite(owner.url, other.url)
    async with ClientSession(other.url) as far, ClientSession(cluster.url) as proxied:
        host, friend = await Client.sit(far, tickets[0]), await Client.sit(proxied, tickets[1])
        assert (await host.catch_up())["view"] == (await friend.catch_up())["view"]
        assert [person["present"] for person in host.company["people"]] == [True, True]
    assert tables(cluster) == [before[0] + 1, before[1]]


async def test_nginx_takes_a_socket_straight_to_the_owner(cluster):
    ticket, _ = await invite(cluster.nodes[0].url, cluster.url)
    async with ClientSession(cluster.url) as http:
        watchers = [Client(await http.ws_connect(f"/ws?game={ticket['game']}")) for _ in range(4)]
        for watcher in watchers:
            await watcher.send("join", version=VERSION, game=ticket["game"], watch=True)
            await watcher.next("welcome")
        await eventually(lambda: not any(n.metric("relayed_sockets") for n in cluster.nodes))
        assert (await watchers[0].catch_up())["phase"] == "paused"


async def test_under_https_the_cookie_is_secure_and_opens_the_seat(cluster):
    url, trust = (
        cluster.nginx.secure_url,
        ssl.create_default_context(cafile=cluster.nginx.certificate),
    )
    browser = {"cookie_jar": CookieJar(unsafe=True), "headers": {"Origin": url}}
    async with ClientSession(url, connector=TCPConnector(ssl=trust), **browser) as http:
        answer = await http.post("/api/games", json={"kind": "friend"})
        assert answer.cookies["spit_guest"]["secure"]
        host = await Client.sit(http, {"game": (await answer.json())["game"]})
        assert (await host.next("company"))["code"]


@pytest.mark.parametrize("through", ["nginx", "the other node"])
async def test_lag_is_measured_to_the_player(cluster, through):
    owner, other = cluster.nodes
    ticket, _ = await invite(owner.url, owner.url)
    async with ClientSession(cluster.url if through == "nginx" else other.url) as http:
        socket = await http.ws_connect(f"/ws?game={ticket['game']}", autoping=False)
        await socket.send_json({"type": "join", "version": VERSION, **ticket})
        async for frame in socket:
            if frame.type is WSMsgType.PING:
                await asyncio.sleep(0.15)
                await socket.pong(frame.data)
            elif ms := frame.json().get("people", [{}])[0].get("round_trip_ms"):
                break
    assert ms >= 150


async def test_quick_match_spans_nodes_and_gives_each_seeker_one_game(cluster):
    first, second = (node.url for node in cluster.nodes)
    assert len(set(await matched(first, second))) == 1
    crowd = await matched(*[first] * 7, *[second] * 5, *[cluster.url] * 4)
    assert set(Counter(crowd).values()) == {2}


async def test_a_node_counts_those_who_wait_at_another(cluster):
    here, there = (ClientSession(node.url) for node in cluster.nodes)
    async with here, there, here.ws_connect("/ws/match") as socket, asyncio.timeout(30):
        await socket.receive_json()
        while (await (await there.get("/api/waiting")).json())["waiting"] != 1:
            await asyncio.sleep(0.1)  # any faster, and the node takes it for a flood
            await socket.send_json({"type": "sync"})
            await socket.receive_json()


@pytest.mark.soak
async def test_two_nodes_keep_the_blocked_apart_and_pair_each_with_someone_else(cluster):
    jars = [CookieJar(unsafe=True) for _ in cluster.nodes]
    here, there = (
        ClientSession(n.url, cookie_jar=jar) for n, jar in zip(cluster.nodes, jars, strict=True)
    )
    async with here, there, asyncio.timeout(60):

        async def seek(http):
            return Client(await http.ws_connect("/ws/match"))

        (game,) = {
            (await each.next("next"))["game"] for each in [await seek(here), await seek(there)]
        }
        await here.post("/api/friends", json={"order": "block", "game": game})
        await here.post("/api/wishes", json={"what": "leave", "id": game})
        await there.post("/api/wishes", json={"what": "leave", "id": game})

        apart = [await seek(here), await seek(there)]
        finding = asyncio.gather(*(each.next("next") for each in apart))
        async with ClientSession(cluster.nodes[1].url, cookie_jar=jars[0]) as moved:
            while (seen := await (await moved.get("/api/waiting")).json())["waiting"] != 1:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        assert seen["here"] >= 1
        assert not finding.done()
        first = await matched(cluster.nodes[0].url)
        second = await matched(cluster.nodes[1].url)
        assert {each["game"] for each in await finding} == {*first, *second}


async def test_a_tutorial_and_a_game_to_resume_are_found_from_the_other_node(cluster):
    jar = CookieJar(unsafe=True)
    here, there = (ClientSession(node.url, cookie_jar=jar) for node in cluster.nodes)
    async with here, there:
        lesson = await Client.sit(there, await new_game(here, kind="tutorial"))
        assert lesson.welcome["setup"]["kind"] == "tutorial"
        ticket = await new_game(here, kind="daily")
        assert (await new_game(there, kind="daily"))["game"] == ticket["game"]
        assert f'"game":"{ticket["game"]}"' in await (await there.get("/")).text()


async def test_what_a_form_sent_to_one_node_is_shown_by_the_other(cluster):
    here, there = (ClientSession(node.url) for node in cluster.nodes)
    async with here, there:
        for sent, shown in (
            (open_file(here, record_text(played(0).record).encode()), 'id="record"'),
            (open_file(here, b"{}"), "the record has no"),
            (here.post("/report", data={"words": "long " * 500}), "long long"),
        ):
            assert shown in await (await there.get((await sent).url.path_qs)).text()


async def test_an_earlier_days_deal_is_closed_through_either_node(cluster):
    jar = CookieJar(unsafe=True)
    here, there = (ClientSession(node.url, cookie_jar=jar) for node in cluster.nodes)
    async with here, there:
        old = (await new_game(here, kind="daily"))["game"]
        # A copy of the game that no node has in memory, dated back, and then taken up by one.
        columns = "kind, setup, opening, started_at, relaxed"
        cluster.rows(
            f"WITH copy AS (INSERT INTO games (id, day, {columns}) SELECT 'earlier', '2020-01-01', "
            f"{columns} FROM games WHERE id = '{old}') "
            f"UPDATE seats SET game = 'earlier' WHERE game = '{old}' RETURNING game"
        )
        await Client.sit(here, {"game": "earlier"})
        assert (await new_game(there, kind="daily"))["game"] not in (old, "earlier")
        assert cluster.rows("SELECT id FROM games WHERE id = 'earlier'") == []


async def test_metrics_and_the_nodes_own_routes_are_not_public(cluster):
    async with ClientSession(cluster.url) as http:
        assert (await http.get("/metrics")).status == 404
        guess = {"X-Spit-Peer": "guess"}
        assert (await http.post("/peer/forgotten/x", headers=guess)).status == 404


async def test_every_node_shows_the_sites_new_name_within_seconds(cluster, tmp_path):
    with closing(Database(tmp_path, cluster.database_url)) as database:
        await database.write(site_words.store, site_words.SiteWords("Green Park"))

    def is_shown(node):
        with urlopen(f"{node.url}/about", timeout=10) as page:
            return b"Green Park" in page.read()

    await eventually(lambda: all(map(is_shown, cluster.nodes)))


async def test_the_hosts_page_works_on_any_node(cluster):
    def new_link():
        return spit("admin", "--database-url", cluster.database_url).stdout

    owner, other = cluster.nodes
    tickets = await invite(owner.url, owner.url)
    async with (
        ClientSession(cookie_jar=CookieJar(unsafe=True)) as admin,
        ClientSession(owner.url) as http,
    ):

        async def games_now():
            page = await (await admin.get(f"{other.url}/admin")).text()
            assert "2 of 2" in page
            return int(re.search(r"With friends</dt><dd><b>(\d+)", page)[1])

        await admin.post(f"{owner.url}/admin/sign-in", json={"secret": new_link()})
        before, seats = await games_now(), [await Client.sit(http, each) for each in tickets]
        for seat in seats:
            await seat.ask("ready")
        while seats[1].update["phase"] != "race":
            await seats[1].next("update")
        assert await games_now() == before + 1

        ((id,),) = cluster.rows(
            f"SELECT player FROM seats WHERE game = '{tickets[0]['game']}' AND seat = 0"
        )
        await admin.post(f"{other.url}/admin/players/{id}/rename", json={"name": "Ravi"})
        await seats[1].catch_up()
        assert seats[1].company["people"][0]["name"] == "Ravi"

        await admin.post(f"{owner.url}/report", data={"words": "A card is stuck"})
        page = await (await admin.get(f"{owner.url}/admin/reports")).text()
        await admin.post(f"{other.url}/admin/{re.search(r'reports/[0-9a-f-]+', page)[0]}/done")
        assert "Reopen" in await (await admin.get(f"{owner.url}/admin/reports")).text()

        new_link()
        for node in cluster.nodes:
            assert (await admin.get(f"{node.url}/admin/reports")).status == 403
