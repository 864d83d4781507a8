"""The WebSocket route: decoding what a seat says and handing it to its table."""

import secrets

import msgspec
from aiohttp import WSMessage, WSMsgType, web

from spit.server import cookies, limits
from spit.server.connection import Connection
from spit.server.games import refusal
from spit.server.live import LiveTable
from spit.server.site import SITE, Site
from spit.table import messages
from spit.table.messages import MAX_MESSAGE_BYTES, ClientMessage, Code, Error, Join
from spit.table.room import PLAYER_SEAT

JOIN_WITHIN_MS = 10_000
# Up to this size a message is refused with a code. Beyond it, the socket closes with 1009.
_LARGEST_FRAME_BYTES = 128 * 1024

routes = web.RouteTableDef()
_decode = msgspec.json.Decoder(ClientMessage).decode


@routes.get("/ws")
async def socket_route(request: web.Request) -> web.StreamResponse:
    site, address = request.app[SITE], request.remote
    if site.sockets_by_address[address] >= limits.SOCKETS_PER_ADDRESS:
        return refusal(429, "too_many_sockets")
    socket = web.WebSocketResponse(
        compress=False, autoping=False, max_msg_size=_LARGEST_FRAME_BYTES, timeout=1
    )
    await socket.prepare(request)
    if request.transport is None:
        return socket
    connection = Connection(socket, request.transport, site.network_clock)
    visitor = Visitor(site, connection, cookies.guest_of(request))
    site.connections.add(connection)
    site.sockets_by_address[address] += 1
    try:
        async for frame in socket:
            visitor.hear(frame)
    finally:
        site.connections.discard(connection)
        site.sockets_by_address[address] -= 1
        if not site.sockets_by_address[address]:
            del site.sockets_by_address[address]
        visitor.leave()
    return socket


class Visitor:
    def __init__(self, site: Site, connection: Connection, guest: str | None) -> None:
        self._site = site
        self._connection = connection
        self._guest = guest
        self._live: LiveTable | None = None
        now = site.network_clock.now()
        self._allowance = limits.Bucket(limits.MESSAGES, now)
        self._join_deadline = site.network_clock.call_at(
            now + JOIN_WITHIN_MS, lambda: connection.close(Code.JOIN_FIRST)
        )

    def hear(self, frame: WSMessage) -> None:
        connection = self._connection
        if connection.closing:
            return
        if not self._allowance.allows(self._site.network_clock.now()):
            connection.close(Code.TOO_FAST, "too many messages")
            self._stand_up()
        elif frame.type is WSMsgType.TEXT:
            self._read(frame.data.encode())
        elif frame.type is WSMsgType.PONG:
            connection.hear_pong(bytes(frame.data))
        elif frame.type is WSMsgType.PING:
            connection.answer_ping(bytes(frame.data))
        elif frame.type is WSMsgType.BINARY:
            connection.send(Error(Code.MALFORMED, "messages are text"))

    def leave(self) -> None:
        self._join_deadline.cancel()
        self._connection.release()
        self._stand_up()

    def _stand_up(self) -> None:
        if self._live:
            self._live.detach(PLAYER_SEAT, self._connection)

    def _read(self, text: bytes) -> None:
        if len(text) > MAX_MESSAGE_BYTES:
            self._connection.send(Error(Code.TOO_LARGE, f"the limit is {MAX_MESSAGE_BYTES} bytes"))
            return
        try:
            message = _decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            self._connection.send(Error(Code.MALFORMED, str(error)[:200]))
            return
        if isinstance(message, Join):
            self._join(message)
        elif self._live:
            self._live.receive(PLAYER_SEAT, message)
        else:
            self._connection.send(Error(Code.JOIN_FIRST))

    def _join(self, join: Join) -> None:
        live = self._site.tables.get(join.game)
        if self._live:
            self._connection.send(Error(Code.ALREADY_JOINED))
        elif join.version != messages.VERSION:
            self._connection.close(Code.WRONG_VERSION, f"this server speaks {messages.VERSION}")
        elif live and (
            self._guest == live.owner or secrets.compare_digest(join.key or "", live.key)
        ):
            self._join_deadline.cancel()
            self._live = live
            live.attach(PLAYER_SEAT, self._connection)
        else:
            self._connection.close(Code.NO_SUCH_GAME)
