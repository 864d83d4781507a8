"""What one address that asks for the costliest things does to the tables and to another player."""

import asyncio
import json
from collections import Counter
from itertools import count
from statistics import median
from time import perf_counter

import aiohttp

from benchmarks.server import servers
from benchmarks.server.crowd import NotDelivered, crowd_on
from benchmarks.server.player import Player
from benchmarks.server.seat import source_address
from spit.records.write import record_text, record_value
from spit.server.play.device_games import MAX_ACTIONS
from tests.support.long_games import long_record
from tests.support.uploads import new_id, open_file, upload_of

SUMMARIES = 30


class Glutton:
    """Each game of theirs is new to the server, so that it is no help to have seen one before."""

    def __init__(self, http):
        self.answers, self._http, self._serial = Counter(), http, count()
        self._file = record_text(long_record(99_000))
        game = upload_of() | {"record": record_value(long_record(MAX_ACTIONS))}
        self._game = json.dumps(game)

    async def ask_without_pause(self):
        await asyncio.gather(self._open_files(), self._send_games(), self._export())

    async def _open_files(self):
        while True:
            await self._note("replay", open_file(self._http, self._anew(self._file).encode()))

    async def _send_games(self):
        while True:
            id, game = new_id(), self._anew(self._game)
            if await self._note("game", self._http.put(f"/api/device/games/{id}", data=game)):
                await self._note("summary", self._http.get(f"/api/games/{id}/summary"))
                await self._note("replay", self._http.get(f"/games/{id}?seat=1"))

    async def _export(self):
        while True:
            await self._note("export", self._http.get("/privacy/export"))

    def _anew(self, text):
        return text.replace('"round": 1', f'"round": {1 + next(self._serial) % 5000}', 1)

    async def _note(self, what, request):
        async with await request as answer:
            async for _ in answer.content.iter_any():
                pass
        self.answers[f"{what} {answer.status}"] += 1
        return answer.ok


async def gorge(tables, seconds, settle_s, lag_ms):
    with servers.spit() as server:
        async with (
            crowd_on(server, Player, lag_ms) as crowd,
            _visitor(server, 2 * tables) as player,
            _visitor(server, 2 * tables + 1, auto_decompress=False) as http,
        ):
            glutton, ids = Glutton(http), [new_id() for _ in range(2 * SUMMARIES)]
            for number, id in enumerate(ids):
                path = f"/api/device/games/{id}"
                await player.put(path, json=upload_of(number), raise_for_status=True)
            await http.put(f"/api/device/games/{new_id()}", json=upload_of())
            await crowd.grow_to(tables)
            await asyncio.sleep(settle_s)
            quiet = await _read(crowd, player, ids[::2], seconds)
            asking = asyncio.create_task(glutton.ask_without_pause())
            busy = await _read(crowd, player, ids[1::2], seconds)
            if asking.done():
                raise NotDelivered(asking.exception())
            asking.cancel()
            await crowd.stop_and_check()
    print("| | The tables' p99 | A summary | Most memory |\n|---|---|---|---|")
    for name, (p99_ms, summary_ms, mib) in (("quiet", quiet), ("busy", busy)):
        print(f"| {name} | {p99_ms:.1f} ms | {summary_ms:.0f} ms | {mib:.0f} MiB |")
    print(f"\nBusy over quiet: p99 {busy[0] / quiet[0]:.2f}, summary {busy[1] / quiet[1]:.2f}")
    print(f"The busy address was answered: {dict(glutton.answers)}")


async def _read(crowd, player, ids, seconds):
    reading, summaries_ms, most_kib = asyncio.create_task(crowd.measure(seconds)), [], 0
    for id in ids:
        next_one = asyncio.create_task(asyncio.sleep(seconds / len(ids)))
        began = perf_counter()
        await (await player.get(f"/api/games/{id}/summary", raise_for_status=True)).read()
        summaries_ms.append(1000 * (perf_counter() - began))
        most_kib = max(most_kib, crowd.server.memory_kib())
        await next_one
    return (await reading).p99_ms, median(summaries_ms), most_kib / 1024


def _visitor(server, number, **options):
    connector = aiohttp.TCPConnector(local_addr=(source_address(number), 0))
    jar = aiohttp.CookieJar(unsafe=True)
    return aiohttp.ClientSession(server.url, connector=connector, cookie_jar=jar, **options)
