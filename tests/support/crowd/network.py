"""Connections in memory between browsers and the server, over links that delay and lose."""

import asyncio
from collections import deque
from http.client import HTTPResponse
from http.cookies import SimpleCookie
from io import BytesIO
from types import SimpleNamespace

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

HOST = "spit.test"


class Link:
    """One visitor's way to the server, and the cookie that their browser keeps."""

    def __init__(self, address, delay_s):
        self.address, self.delay_s = address, delay_s
        self.cookie = None
        self.is_two_guests = False
        """One guest's cookie has been replaced by another's."""
        self.wires = set()
        self.stalled_until = {"up": 0, "down": 0}
        """What is sent meanwhile comes late."""
        self.dead_until = {"up": 0, "down": 0}
        """What is sent meanwhile never comes, and nor does anything after it on that connection."""

    def cookies(self, written):
        """The header, given the cookies that the page's scripts have written."""
        return "; ".join(filter(None, (self.cookie, written)))

    def note_cookies(self, headers):
        for header in headers:
            if guest := SimpleCookie(header).get("spit_guest"):
                earlier, self.cookie = self.cookie, f"spit_guest={guest.value}"
                self.is_two_guests |= earlier not in (None, self.cookie)


class Wire(asyncio.Transport):
    """A TCP connection. To the server it is a transport; a subclass is the browser's end."""

    def __init__(self, link, process, tell):
        super().__init__({"peername": (link.address, 1), "sockname": ("127.0.0.1", 80)})
        self.link, self.tell = link, tell
        self._process, self._loop = process, asyncio.get_running_loop()
        self._queues = {"up": deque(), "down": deque()}
        self._due = {"up": 0, "down": 0}
        self._broken = set()
        self._protocol, self._is_closed = None, False
        link.wires.add(self)
        self._carry("up", self._accept)

    def send(self, data):
        self._carry("up", lambda: self._is_closed or self._protocol.data_received(data))

    def hang_up(self):
        self.tell = lambda *_: None
        self.link.wires.discard(self)
        self._carry("up", self.close)

    def reset(self):
        """The browser finds the connection broken. The server is not told."""
        self._broken = {"up", "down"}
        self._end()

    def write(self, data):
        if not self._is_closed:
            self._carry("down", lambda data=bytes(data): self.hear(data))

    def writelines(self, chunks):
        self.write(b"".join(chunks))

    def write_eof(self):
        self._carry("down", self._end)

    def close(self):
        if not self._is_closed:
            self._is_closed = True
            self._process.wires.discard(self)
            self._carry("down", self._end)
            if self._protocol:
                lost = lambda: self._protocol.connection_lost(None)  # noqa: E731
                self._loop.call_soon(self._process.run, lost)

    abort = close

    def is_closing(self):
        return self._is_closed

    def set_protocol(self, protocol):
        self._protocol = protocol

    def set_write_buffer_limits(self, high=None, low=None):
        pass

    def _accept(self):
        if not self._process.is_listening:
            self.close()
            return
        self._process.wires.add(self)
        self._protocol = self._process.accept()
        self._protocol.connection_made(self)

    def _end(self):
        self.ended()
        self.hang_up()

    def _carry(self, way, arrive):
        now, link = self._loop.time(), self.link
        if now < link.dead_until[way]:
            self._broken.add(way)
        if way not in self._broken:
            self._due[way] = max(self._due[way], max(now, link.stalled_until[way]) + link.delay_s)
            self._queues[way].append(arrive)
            self._loop.call_at(self._due[way], self._deliver, way)

    def _deliver(self, way):
        arrive = self._queues[way].popleft()
        if way == "up" and self._process.is_listening:
            self._process.run(arrive)
        else:
            arrive() if way == "down" else self.close()


class Request(Wire):
    def __init__(self, link, process, tell, method, path, body, written=""):
        super().__init__(link, process, tell)
        self._received, body = b"", (body or "").encode()
        lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", f"Cookie: {link.cookies(written)}"]
        lines += ["Connection: close", f"Content-Length: {len(body)}", "", ""]
        self.send("\r\n".join(lines).encode() + body)

    def hear(self, data):
        self._received += data

    def ended(self):
        if not self._received or self not in self.link.wires:
            self.tell("failed")
            return
        response = HTTPResponse(SimpleNamespace(makefile=lambda _: BytesIO(self._received)))
        response.begin()
        self.link.note_cookies(response.headers.get_all("Set-Cookie", []))
        self.tell("reply", response.status, response.read().decode(), dict(response.headers))


class Socket(Wire):
    def __init__(self, link, process, tell, path, written):
        super().__init__(link, process, tell)
        self._client = ClientProtocol(parse_uri(f"ws://{HOST}{path}"))
        request = self._client.connect()
        request.headers["Cookie"] = link.cookies(written)
        self._client.send_request(request)
        self._flush()

    def say(self, text):
        if self._client.state.name == "OPEN":
            self._client.send_text(text.encode())
            self._flush()

    def hear(self, data):
        if self not in self.link.wires:
            return
        self._client.receive_data(data)
        for event in self._client.events_received():
            if not isinstance(event, Frame):
                self.link.note_cookies(event.headers.get_all("Set-Cookie"))
                self.tell("open") if event.status_code == 101 else self._end()
            elif event.opcode is Opcode.TEXT:
                self.tell("message", event.data.decode())
        self._flush()

    def ended(self):
        self.tell("closed")

    def _flush(self):
        if data := b"".join(self._client.data_to_send()):
            self.send(data)
