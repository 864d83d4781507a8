"""A TCP proxy on loopback that delays everything, in both directions."""

import asyncio
from contextlib import suppress


async def delaying_proxy(target_port, round_trip_ms):
    loop = asyncio.get_running_loop()

    async def relay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                loop.call_later(
                    round_trip_ms / 2000, pass_on, writer, chunks.setdefault(writer, [])
                )
                chunks[writer].append(data)
        loop.call_later(round_trip_ms / 2000 + 0.005, writer.close)

    def pass_on(writer, waiting):
        # Timers that fall due together may fire in any order, and the bytes must not.
        data = waiting.pop(0)
        if not writer.is_closing():
            writer.write(data)

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", target_port)
        # asyncio logs a traceback for a handler that is cancelled when its loop ends.
        with suppress(asyncio.CancelledError):
            await asyncio.gather(relay(near_reader, far_writer), relay(far_reader, near_writer))

    chunks = {}
    server = await asyncio.start_server(connect, "127.0.0.1", 0)
    return server, server.sockets[0].getsockname()[1]
