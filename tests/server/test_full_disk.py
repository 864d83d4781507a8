"""A real server that can write no more. A limit of 0 on its files' size stands in for the disk."""

import re
import resource
import sqlite3
import subprocess
import time
from contextlib import closing
from functools import partial
from html import unescape

from aiohttp import ClientSession
from sqlalchemy import insert

from spit.lobby.secret import hashed
from spit.store import players, schema
from spit.store.database import Database
from tests.support.history import played, store_game
from tests.support.process import SPIT, spit

SECRET = "s" * 40
UNLINKED = "/ /api/device /api/device/coach /api/device/drills /privacy/export /leaderboard /me"


def a_challenge_with_an_unseen_answer(data):
    now = int(time.time())
    with closing(Database(data)) as database, database.transaction() as db:
        devices = (hashed(SECRET), "a friend's")
        challenge, game = (store_game(db, device, played(0), now) for device in devices)
        owner, player = (players.by_cookie(db, device).id for device in devices)
        answer = {"challenge": challenge, "player": player, "game": game, "owner": owner}
        db.execute(insert(schema.answers).values(**answer, seen=False, answered_at=now))
    return challenge


async def statuses_of_all_pages(http, paths):
    """Follows every link from these paths."""
    statuses = {}
    while paths:
        async with http.get(path := paths.pop()) as answer:
            statuses[path] = answer.status
            page = await answer.text() if answer.content_type == "text/html" else ""
        links = re.findall(r'<a [^>]*href="(/(?!hi/)[^"?#]*)', page)
        paths |= {unescape(link) for link in links} - statuses.keys()
    return statuses


async def test_every_page_opens_and_the_log_says_that_the_disk_is_full(tmp_path):
    challenge = a_challenge_with_an_unseen_answer(tmp_path)
    command = [*SPIT, "serve", "--port", "0", "--data", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:  # noqa: ASYNC220
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
            async with ClientSession(url, cookies={"spit_guest": SECRET}) as http:
                paths = {*UNLINKED.split(), f"/challenge/{challenge}"}
                statuses = await statuses_of_all_pages(http, paths)
                assert (await http.post("/api/games", json={})).status == 503
                resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
                assert (await http.post("/api/games", json={})).status == 201
        finally:
            server.terminate()
        assert "the disk is full" in server.stderr.read()
    assert {"/stats", "/daily", "/privacy", f"/games/{challenge}"} <= statuses.keys()
    assert {path: status for path, status in statuses.items() if status != 200} == {}


def test_a_stopped_site_is_backed_up_with_no_room_for_sqlites_own_32_kb(tmp_path):
    with closing(sqlite3.connect(tmp_path / "spit.sqlite3")) as small:
        small.executescript("PRAGMA journal_mode = WAL; CREATE TABLE kept AS SELECT 'whole'")
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (30_000, 30_000))
    done = spit("backup", tmp_path / "copy", "--data", tmp_path, preexec_fn=limit)
    assert (done.returncode, done.stderr[:19]) == (0, "The backup is whole")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT * FROM kept").fetchall() == [("whole",)]
