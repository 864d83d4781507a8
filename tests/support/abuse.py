"""Sockets that misbehave at a table of their own."""

from contextlib import suppress

from aiohttp import ClientSession

from tests.support.client import Client, new_game

SYNC = b'{"type":"sync"}'
SYNC_FRAME = bytes([0x81, 0x80 | len(SYNC)]) + bytes(4) + SYNC


async def abuse(url, how, **options):
    """Returns once the server has dropped the socket."""
    async with ClientSession(url, **options) as http:
        client = await Client.sit(http, await new_game(http))
        with suppress(ConnectionError):
            await how(client.socket._writer.transport)
            await client.closed()


async def flood(transport):
    transport.write(SYNC_FRAME * 2000)


async def garbage(transport):
    transport.write(bytes(range(256)) * 100)


def never_reading(until):
    async def never_read(transport):
        transport.pause_reading()
        transport.write(SYNC_FRAME)
        await until()
        transport.resume_reading()

    return never_read
