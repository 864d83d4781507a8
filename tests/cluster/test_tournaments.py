from collections import Counter
from contextlib import AsyncExitStack

from aiohttp import ClientSession, CookieJar

from tests.support.entrants import Entrant
from tests.support.playing import eventually


async def test_a_tournament_outlives_its_node_with_every_point_once(cluster):
    doomed, survivor = cluster.nodes
    async with AsyncExitStack() as stack:

        async def browser(url):
            jar = CookieJar(unsafe=True)
            return await stack.enter_async_context(ClientSession(url, cookie_jar=jar))

        http = await browser(doomed.url)
        made = await (await http.post("/api/tournaments", json={"format": "round-robin"})).json()
        organiser, players = await Entrant(http, made["id"]).connect(), {}
        # Two come through nginx, and two at the other node, which has to relay them.
        for name, url in zip("ABCD", [cluster.url, survivor.url] * 2, strict=True):
            http = await browser(url)
            await http.post("/api/tournaments/join", json={"code": made["code"], "name": name})
            players[name] = await Entrant(http, made["id"]).connect()
        await organiser.ask("start")
        ended, wins = set(), Counter()

        def waiting_games():
            games = {}
            for name, player in players.items():
                if player.tickets and player.tickets[-1]["game"] not in ended:
                    games.setdefault(player.tickets[-1]["game"], []).append(name)
            return [(game, names) for game, names in games.items() if len(names) == 2]

        async def settle_one():
            await eventually(waiting_games)
            game, (winner, loser) = waiting_games()[0]
            seats = [await players[name].sit() for name in (winner, loser)]
            await seats[1].send("resign")
            for seat in seats:
                await seat.next("outcome")
                await seat.socket.close()
            ended.add(game)
            wins[winner] += 1

        await settle_one()
        unfinished = waiting_games()
        doomed.process.kill()
        await eventually(lambda: "node_gone" in survivor.events)
        for player in players.values():
            await player.socket.close()
            player.tickets.clear()
            await player.connect()
        await eventually(waiting_games)
        assert waiting_games() == unfinished
        for _ in range(5):
            await settle_one()
        await eventually(lambda: players["A"].heard["standings"]["stage"] == "over")
        rows = (await (await http.get(f"/tournaments/{made['id']}/standings.json")).json())[
            "players"
        ]
    assert [(row["name"], row["points"], row["games"]) for row in rows] == [
        (name, 2 * wins[name], 3) for name in "ABCD"
    ]
    assert cluster.rows("SELECT count(*) FROM games") == [(6,)]
