"""Opening the port, and serving until told to stop."""

import asyncio
import errno
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from spit.server.app import make_app
from spit.server.collector import collect_garbage
from spit.server.config import Config, StartError


def listen(host: str, port: int, *, or_any_port: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            cause = str(getattr(error, "strerror", error)).split(" (while")[0]
            raise StartError(f"cannot listen on {host}, port {port}: {cause}") from None
        if or_any_port:
            return listen(host, 0)
        raise StartError(
            f"port {port} is already in use. Stop what is using it, or pick another with --port."
        ) from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(config: Config, listener: socket.socket, announce: Callable[[], None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(config, listener, announce))


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _serve(config: Config, listener: socket.socket, announce: Callable[[], None]) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C, which arrives as an exception
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    # No access log: it would hold every visitor's address.
    runner = web.AppRunner(await make_app(config), access_log=None, shutdown_timeout=2)
    await runner.setup()
    collector = asyncio.create_task(collect_garbage())
    try:
        await web.SockSite(runner, listener, backlog=1024).start()
        announce()
        await stop.wait()
    finally:
        collector.cancel()
        await runner.cleanup()
