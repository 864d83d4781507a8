"""A client's socket. It is on picows, so that one core can drive thousands of them."""

import asyncio

from picows import WSListener, WSMsgType, ws_connect

BROWSER_HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-IN,en;q=0.9,hi;q=0.8",
    "Cache-Control": "no-cache",
    "Pragma": "no-cache",
}


class Link(WSListener):
    def __init__(self, hear, kind):
        self.lag_s = 0
        """All that it sends, pongs included, leaves this much later, as if it were far away."""
        self.loop = asyncio.get_running_loop()
        self.closed = self.loop.create_future()
        self.transport = None
        self._hear = hear
        self._kind = kind

    async def open(self, url, source, cookie=None):
        headers = BROWSER_HEADERS | ({"Cookie": cookie} if cookie else {})
        await ws_connect(
            lambda: self,
            url.replace("http", "ws", 1),
            extra_headers=headers,
            enable_auto_pong=False,
            websocket_handshake_timeout=30,
            local_addr=(source, 0),
        )

    def later(self, action, *arguments):
        if self.lag_s:
            self.loop.call_later(self.lag_s, action, *arguments)
        else:
            action(*arguments)

    def send_now(self, payload, kind=None):
        if not self.closed.done():
            self.transport.send(kind or self._kind, payload)

    def close(self):
        if not self.closed.done():
            self.transport.send_close(1000)
            self.transport.disconnect()

    def drop(self):
        if self.transport:
            self.transport.disconnect(graceful=False)

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, transport, frame):
        kind = frame.msg_type
        if kind == self._kind:
            self._hear(frame.get_payload_as_bytes())
        elif kind == WSMsgType.PING:
            self.later(self.send_now, frame.get_payload_as_bytes(), WSMsgType.PONG)
        elif kind == WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport):
        if not self.closed.done():
            self.closed.set_result(None)
