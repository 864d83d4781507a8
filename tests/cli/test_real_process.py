"""Restarts, crashes and backups of a real server, which runs on the real clock."""

import json
from contextlib import closing

import msgspec
from aiohttp import ClientSession, CookieJar

from spit.coach.advice import advise
from spit.records.write import record_text
from spit.rules import legal_moves
from spit.store import players
from spit.store.database import Database, database_file
from spit.table.computer import request_for
from spit.table.messages import Update
from tests.support.client import Client, new_game
from tests.support.history import played
from tests.support.process import SEEDED_SPIT, serving, spit


def server(data):
    return serving("serve", "--port", 0, "--data", data, command=SEEDED_SPIT)


async def in_the_race(*clients):
    for client in clients:
        await client.ask("ready")
    for client in clients:
        while (await client.next("update"))["phase"] != "race":
            pass


async def play_for_a_while(client):
    """Gives the time of the last action that lies a second or more before the latest."""
    times = []
    while not (old := [ms for ms in times if 0 < ms <= times[-1] - 1000]):
        update = msgspec.convert(client.update, Update)
        mine = legal_moves.plays(update.view, 0) or legal_moves.uncovering_moves(update.view, 0)
        if update.phase == "ready" and not update.ready[0]:
            await client.ask("ready")
        elif update.view.chooser == 0:
            await client.ask("choose", pile=0)
        elif update.phase == "race" and update.stuck[1]:
            client.last_n += 1
            await client.socket.send_json(
                msgspec.to_builtins(request_for(mine[0], update, client.last_n))
            )
        if (await client.next("update"))["events"]:
            times.append(client.update["ms"])
    return old[-1]


async def test_after_kill_9_no_shown_result_and_at_most_a_second_of_play_is_lost(tmp_path):
    jar = CookieJar(unsafe=True)
    with server(tmp_path) as (process, url):
        async with ClientSession(url, cookie_jar=jar) as http, ClientSession(url) as other:
            tickets = [await new_game(who, level=20) for who in (http, other)]
            going, ending = [await Client.sit(http, ticket) for ticket in tickets]
            await in_the_race(going, ending)
            a_second_ago = await play_for_a_while(going)
            await ending.send("resign")
            while not (shown := (await ending.next("update"))["result"]):
                pass
            process.kill()

    with server(tmp_path) as (_, url):
        async with ClientSession(url, cookie_jar=jar) as http:
            assert f'"game":"{tickets[0]["game"]}"' in await (await http.get("/")).text()
            going, ending = [await Client.sit(http, ticket) for ticket in tickets]
    assert ending.update["result"] == shown
    assert going.update["phase"] == "paused"
    assert going.update["ms"] >= a_second_ago


async def test_a_game_between_people_survives_a_restart_and_a_backup_restores(tmp_path):
    data, restored = tmp_path / "data", tmp_path / "restored"
    with server(data) as (_, url):
        async with ClientSession(url) as http:
            tickets = [await new_game(http, kind="friend")]
            host = await Client.sit(http, tickets[0])
            await host.catch_up()
            tickets.append(
                await (await http.post("/api/join", json={"code": host.company["code"]})).json()
            )
            await in_the_race(host, await Client.sit(http, tickets[1]))
            before = host.update["view"]
            restored.mkdir()
            assert spit("backup", database_file(restored), "--data", data).returncode == 0
            assert (
                "exists already" in spit("backup", database_file(restored), "--data", data).stderr
            )

    for folder in (data, restored):
        with server(folder) as (_, url):
            async with ClientSession(url) as http:
                host, friend = [await Client.sit(http, ticket) for ticket in tickets]
                update = await friend.catch_up()
        assert update["view"]["sides"][0]["stacks"] == before["sides"][0]["stacks"]
        assert update["phase"] == "countdown" or folder == restored


def test_a_damaged_database_stops_the_server_with_a_plain_message(tmp_path):
    database_file(tmp_path).write_text("not a database" * 99)
    for command in (["serve", "--port", 0], ["backup", tmp_path / "copy"], ["players", "list"]):
        result = spit(*command, "--data", tmp_path)
        assert (result.returncode, "Traceback" in result.stderr) == (1, False)
        assert f"{database_file(tmp_path)} is damaged" in result.stderr


def test_lan_prints_the_address_and_its_qr_code(tmp_path):
    with serving("serve", "--lan", "--host", "127.0.0.2", "--port", 0, "--data", tmp_path) as (
        process,
        url,
    ):
        assert process.stdout.readline() == f"On this network it is at {url}\n"
        assert "█" in process.stdout.readline()


def test_the_host_can_list_rename_and_bar_a_player(tmp_path):
    with closing(Database(tmp_path)) as database, database.transaction() as db:
        id = players.ensure(db, "device", 0).id
        players.change(db, id, nickname="0 fox 27")
        players.change(db, players.ensure(db, "another", 0).id, nickname="0 fox 28")
    for command in (["rename", id, "नवीन\u202e"], ["bar", id]):
        assert spit("players", *command, "--data", tmp_path).returncode == 0
    for words in ("नवी", "brave fox 27", "लोमड़ी 27"):
        listed = spit("players", "list", words, "--data", tmp_path).stdout
        assert listed == f"{id}  नवीन  [rating 1500, 0 games, barred]  Brave Fox 27\n"
    assert "no player has the id" in spit("players", "unbar", "x", "--data", tmp_path).stderr


def test_coach_prints_what_the_page_shows(tmp_path):
    record, file = played(0).record, tmp_path / "game.json"
    file.write_text(record_text(record))
    printed, moments = spit("coach", file, "--lang", "hi").stdout, advise(record, 0, "hi").moments
    assert [moment.text in printed for moment in moments] == [True] * 3
    assert [m["index"] for m in json.loads(spit("coach", file, "--json").stdout)["moments"]] == [
        m.moment.index for m in moments
    ]
    assert spit("coach", tmp_path / "gone.json").returncode == 2
