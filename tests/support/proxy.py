"""TCP proxies on loopback: one that delays everything, and one that fails on demand."""

import asyncio
import threading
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


class FaultyProxy:
    """One browser's way to a server. It has a thread of its own, for tests that do not await."""

    def __init__(self, target_port):
        self.target_port = target_port
        self.drops_upgrades = False
        self._is_cut, self._flowing, self._writers = False, asyncio.Event(), set()
        self._flowing.set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"

    def stall(self):
        """Holds everything back, until `mend` lets it through or `cut` loses it."""
        self._run(self._change(is_cut=False, flows=False))

    def cut(self):
        """Breaks every connection, and refuses new ones."""
        self._run(self._change(is_cut=True, flows=True))

    def mend(self):
        self._run(self._change(is_cut=False, flows=True))

    def close(self):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(10)

    async def _change(self, is_cut, flows):
        self._is_cut = is_cut
        for writer in self._writers if is_cut else ():
            writer.transport.abort()
        self._flowing.set() if flows else self._flowing.clear()

    async def _close(self):
        self._server.close()
        await self._change(is_cut=True, flows=True)
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)

    async def _connect(self, near_reader, near):
        with suppress(OSError):
            far_reader, far = await asyncio.open_connection("127.0.0.1", self.target_port)
            self._writers |= {near, far}
            if not self._is_cut:
                await asyncio.gather(self._relay(near_reader, far), self._relay(far_reader, near))
            self._writers -= {near, far}
            far.close()
        near.close()

    async def _relay(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if self.drops_upgrades:
                    data = data.replace(b"Upgrade: websocket\r\n", b"")
                if not writer.is_closing():
                    writer.write(data)
        await self._flowing.wait()
        writer.close()
