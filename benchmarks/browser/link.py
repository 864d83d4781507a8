"""A slow network between the browser and a server on loopback, which also logs the traffic."""

import asyncio
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf

PACKET_BYTES = 1460


@dataclass
class Exchange:
    """One HTTP request and its response."""

    is_workers: bool
    """Whether it fetches the service worker, or the service worker made it."""
    size: int = 0
    """The bytes of the response, with its headers."""


class Link:
    """All connections share the bandwidth towards the browser, and each costs a round trip."""

    def __init__(self, server_port, round_trip_ms, bits_per_second):
        self.exchanges = []
        self.url = None
        self._server_port = server_port
        self._one_way_s = round_trip_ms / 2000
        self._bytes_per_second = bits_per_second / 8
        self._wire = asyncio.Lock()
        self._connections = set()

    async def open(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/"

    async def close(self):
        self._listener.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections)

    async def _connect(self, from_browser, to_browser):
        self._connections.add(asyncio.current_task())
        exchange = None

        async def note_request(packet):
            nonlocal exchange
            if b" HTTP/1.1\r\n" in packet:
                exchange = Exchange(is_workers=b"service-worker.js" in packet)
                self.exchanges.append(exchange)

        async def take_turn_on_wire(packet):
            exchange.size += len(packet)
            if self._bytes_per_second < inf:
                async with self._wire:
                    await asyncio.sleep(len(packet) / self._bytes_per_second)

        with suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.sleep(2 * self._one_way_s)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            try:
                await asyncio.gather(
                    self._carry(from_browser, to_server, note_request),
                    self._carry(from_server, to_browser, take_turn_on_wire),
                )
            finally:
                to_server.close()
        to_browser.close()

    async def _carry(self, reader, writer, before_sending):
        loop, in_flight = asyncio.get_running_loop(), []

        def arrive():
            # Timers that fall due together may fire in any order, and the bytes must not.
            packet = in_flight.pop(0)
            if not writer.is_closing():
                writer.write(packet)

        while packet := await reader.read(4 * PACKET_BYTES):
            await before_sending(packet)
            in_flight.append(packet)
            loop.call_later(self._one_way_s, arrive)
        await asyncio.sleep(self._one_way_s + 0.005)
        writer.close()


@contextmanager
def link_to(host, round_trip_ms, bits_per_second=inf):
    link = Link(host.port, round_trip_ms, bits_per_second)
    host.call(link.open)
    try:
        yield link
    finally:
        host.call(link.close)
