"""What the server's tests have their visitors do, over real sockets."""

import secrets

import msgspec
from sqlalchemy import func, select

from spit.lobby.secret import hashed
from spit.rules import legal_moves
from spit.server.play.matchmaker import PAIR_EVERY_MS
from spit.store import players, schema
from spit.table.computer import request_for
from spit.table.messages import Update
from tests.support.client import Client, new_game

DAY_MS = 24 * 3600_000


async def text_of(http, path, **options):
    return await (await http.get(path, **options)).text()


async def nickname_of(http, language="en"):
    """What a visitor who has a name or a face is called by strangers."""
    return (await (await http.get(f"/api/device?lang={language}")).json())["me"]["nickname"]


async def begun(http, clock, **wish):
    ticket = await new_game(http, **wish)
    client = await Client.sit(http, ticket)
    client.game = ticket["game"]
    await client.ask("ready")
    clock.advance((await client.catch_up())["countdown_ms"])
    await client.catch_up()
    return client


async def resign(client):
    await client.send("resign")
    while (await client.next("update"))["phase"] != "over":
        pass


async def spit(clock, *clients):
    for client in clients:
        await client.ask("ready")
        update = await client.catch_up()
    clock.advance(update["countdown_ms"])
    for client in clients:
        await client.catch_up()


async def both_play(clock, *clients):
    """Plays on until each has put a card on a pile, after which their game counts."""
    while waiting := [each for each in clients if not await _has_played(each)]:
        for client in clients:
            update, seat = msgspec.convert(await client.catch_up(), Update), client.welcome["seat"]
            moves = legal_moves.plays(update.view, seat)
            moves = moves or legal_moves.uncovering_moves(update.view, seat)
            if update.phase == "ready":
                await client.ask("ready")
            elif update.phase == "race" and moves and client in waiting:
                client.last_n += 1
                request = request_for(moves[0], update, client.last_n)
                await client.socket.send_json(msgspec.to_builtins(request))
            await client.catch_up()
        clock.advance(1000)


async def _has_played(client):
    await client.catch_up()
    return client.company["people"][client.welcome["seat"]]["has_played"]


async def result_of(client):
    while not client.update["result"]:
        await client.next("update")
    return client.update["result"]


async def matched(visitors, clock, **options):
    seekers = [Client(await visitor.ws_connect("/ws/match")) for visitor in visitors]
    for seeker in seekers:
        await seeker.next("seeking")
    clock.advance(10 * PAIR_EVERY_MS)  # long enough to pair a winner with their loser
    found = [await seeker.next("next") for seeker in seekers]
    clients = []
    for visitor, ticket, seeker in zip(visitors, found, seekers, strict=True):
        await seeker.socket.close()
        client = await Client.sit(
            visitor, {"game": ticket["game"], "key": ticket["key"]}, **options
        )
        client.http, client.game = visitor, ticket["game"]
        clients.append(client)
    return clients


def rows(site):
    with site.database.transaction() as db:
        counts = {
            name: db.scalar(select(func.count()).select_from(table))
            for name, table in schema.metadata.tables.items()
        }
    return {name: count for name, count in counts.items() if count}


def plant_seed(http):
    """Does what the page does before it sends anything that is to be stored."""
    http.session.cookie_jar.update_cookies({"spit_seed_1": secrets.token_hex(20)})
    return http


def secret_of(http):
    return next(c.value for c in getattr(http, "session", http).cookie_jar if c.key == "spit_guest")


def id_of(site, http):
    with site.database.transaction() as db:
        return players.by_cookie(db, hashed(secret_of(http))).id


def files_holding(folder, text):
    return [file.name for file in folder.iterdir() if text.encode() in file.read_bytes()]
