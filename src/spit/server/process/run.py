"""Starting up: waiting for the database, opening the port, and serving until told to stop."""

import asyncio
import errno
import logging
import signal
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from itertools import count
from pathlib import Path

from aiohttp import web

from spit.server.config import StartError
from spit.server.process.accepting import accepting
from spit.server.process.connections import Connections, make_room_for_connections
from spit.server.process.gc_policy import collect_garbage
from spit.server.site import SITE
from spit.store.database import Database
from spit.store.errors import Unreachable

_TRY_DATABASE_EVERY_S = 1

log = logging.getLogger(__name__)


class _PortInUse(StartError):
    pass


def await_database(data: Path, url: str) -> None:
    """Waits for PostgreSQL, but not with a wrong name or password.

    No port is open meanwhile, so a proxy tries another node.
    """
    for attempt in count():
        try:
            Database(data, url).close()
            return
        except Unreachable as error:
            if attempt == 0:
                log.error("%s Waiting for it.", error, extra={"event": "awaiting_database"})
        time.sleep(_TRY_DATABASE_EVERY_S)


def listen(host: str, port: int, *, flag: str = "--port") -> socket.socket:
    """Opens a port. If it is in use, tells the host to change `flag`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            cause = str(getattr(error, "strerror", error)).split(" (while")[0]
            raise StartError(f"cannot listen on {host}, port {port}: {cause}") from None
        raise _PortInUse(
            f"port {port} is already in use. Stop what is using it, or pick another with {flag}."
        ) from None


def listen_on_each(hosts: Sequence[str], port: int, *, or_any_port: bool) -> list[socket.socket]:
    """Opens one port at every address. With `or_any_port`, a free one stands in for a busy one."""
    first = None
    try:
        first = listen(hosts[0], port)
        return [first, *(listen(host, first.getsockname()[1]) for host in hosts[1:])]
    except _PortInUse:
        if first:
            first.close()
        if port and not or_any_port:
            raise
        return listen_on_each(hosts, 0, or_any_port=False)


def address_of(listener: socket.socket) -> str:
    """The URL at which a browser on this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(
    make_app: Callable[[], Awaitable[web.Application]],
    listeners: Sequence[socket.socket],
    announce: Callable[[], None],
    metrics_listener: socket.socket | None = None,
) -> None:
    """Serves until SIGINT or SIGTERM. `announce` is called once requests are being answered."""
    # The longest that a move waits for the interpreter while a database thread holds it.
    sys.setswitchinterval(0.0005)
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(make_app, listeners, announce, metrics_listener))


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _serve(
    make_app: Callable[[], Awaitable[web.Application]],
    listeners: Sequence[socket.socket],
    announce: Callable[[], None],
    metrics_listener: socket.socket | None,
) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which arrives as an exception
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as serving:
        room, app = make_room_for_connections(), await make_app()
        connections = Connections(room, app[SITE].network_clock)
        serving.callback(connections.stop)
        await serving.enter_async_context(accepting(app, listeners, connections))
        if metrics_listener:
            from spit.server.process.metrics import metrics_app

            metrics = accepting(metrics_app(app), [metrics_listener], connections)
            await serving.enter_async_context(metrics)
        serving.callback(asyncio.create_task(collect_garbage(app[SITE].sockets)).cancel)
        # So that the first game to end does not wait for a worker to start.
        serving.callback(asyncio.create_task(app[SITE].workers.warm_up()).cancel)
        announce()
        await stop.wait()
