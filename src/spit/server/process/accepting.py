"""Accepting connections. The event loops' own servers do not cope with a failure to accept.

On Windows, asyncio closes the port for good if a client resets before it is accepted (CPython issue
93821). Out of files, uvloop hangs up on everyone and says nothing.
"""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from aiohttp import web

from spit.server import limits
from spit.server.process.connections import Connections, HttpConnection
from spit.server.tasks import Tasks

_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_PAUSE_S = 0.01


@asynccontextmanager
async def accepting(
    app: web.Application, listeners: Sequence[socket.socket], connections: Connections
) -> AsyncIterator[None]:
    """Serves the app on the listeners. At the end it closes them, and then shuts the app down."""
    app.middlewares.insert(0, connections.note_requests)
    app.on_response_prepare.append(connections.note_upgrades)
    # No access log: it would hold every visitor's address.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    assert runner.server
    loops = [asyncio.create_task(_accept(each, runner.server, connections)) for each in listeners]
    try:
        yield
    finally:
        for loop in loops:
            loop.cancel()
        await asyncio.wait(loops)
        await runner.cleanup()


async def _accept(
    listener: socket.socket, http: Callable[[], asyncio.Protocol], connections: Connections
) -> None:
    loop, starting = asyncio.get_running_loop(), Tasks()

    async def start(accepted: socket.socket, host: str) -> None:
        try:
            await loop.connect_accepted_socket(
                lambda: HttpConnection(connections, http(), host), accepted
            )
        except OSError:  # the client has gone already
            accepted.close()

    with listener:
        listener.setblocking(False)
        while True:
            try:
                accepted, (host, *_) = await loop.sock_accept(listener)
            except OSError as error:
                if error.errno in _SHORTAGES:
                    limits.ran_out(f"A connection could not be accepted: {error.strerror}.")
                    connections.drop_one()
                await asyncio.sleep(_PAUSE_S)
            else:
                starting.start(start(accepted, host))
                await asyncio.sleep(0)  # so that a burst is counted as it comes
