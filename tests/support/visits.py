"""What the server's tests have their visitors do, over real sockets."""

from sqlalchemy import func, select

from spit.server.play.matchmaker import PAIR_EVERY_MS
from spit.store import schema
from tests.support.client import Client, new_game

DAY_MS = 24 * 3600_000


async def text_of(http, path, **options):
    return await (await http.get(path, **options)).text()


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
    return [
        await Client.sit(v, {"game": f["game"], "key": f["key"]}, **options)
        for v, f in zip(visitors, found, strict=True)
    ]


def rows(site):
    with site.database.transaction() as db:
        counts = {
            name: db.scalar(select(func.count()).select_from(table))
            for name, table in schema.metadata.tables.items()
        }
    return {name: count for name, count in counts.items() if count}


def secret_of(http):
    return next(c.value for c in http.session.cookie_jar if c.key == "spit_guest")


def files_holding(folder, text):
    return [file.name for file in folder.iterdir() if text.encode() in file.read_bytes()]
