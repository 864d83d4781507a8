"""Frames as they come on the wire: in parts, broken, or to control the socket."""

import pytest
from aiohttp import WSMsgType

from spit.server.sockets.upgrade import LARGEST_MESSAGE_BYTES
from tests.support.client import Client, new_game

CONTINUATION, TEXT, CLOSE, PING = 0, 1, 8, 9


def sent(opcode, payload, final=True, mask=b"\x01\xfe\x00\x80"):
    size = len(payload)
    length = bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2) if size < 2**16 else None
    length = length or b"\x7f" + size.to_bytes(8)
    masked = bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
    return bytes([opcode | 0x80 * final, length[0] | 0x80]) + length[1:] + mask + masked


async def test_a_message_may_come_in_parts_with_a_letter_split_between_them(http):
    client = await Client.sit(http, await new_game(http))
    text = '{"type": "sync", "pad": "प"}'.encode()
    parts = sent(TEXT, text[:-3], final=False) + sent(PING, b"?") + sent(CONTINUATION, text[-3:])
    client.socket._writer.transport.write(parts)
    assert await client.next("update")


async def test_the_largest_message_is_refused_and_leaves_the_socket_open(http):
    client = await Client.sit(http, await new_game(http))
    await client.socket.send_str("x" * LARGEST_MESSAGE_BYTES)
    assert (await client.next("error"))["code"] == "too_large"
    assert await client.catch_up()


BAD = {
    "compressed": (sent(TEXT | 0x40, b"x"), 1002),
    "an unknown opcode": (sent(3, b"x"), 1002),
    "a part of nothing": (sent(CONTINUATION, b"x"), 1002),
    "a message inside another": (sent(TEXT, b"x", final=False) + sent(TEXT, b"y"), 1002),
    "a ping in parts": (sent(PING, b"x", final=False), 1002),
    "a long ping": (sent(PING, b"x" * 126), 1002),
    "half a close code": (sent(CLOSE, b"\x03"), 1002),
    "a close code that is never sent": (sent(CLOSE, (1005).to_bytes(2)), 1002),
    "a close reason that is not UTF-8": (sent(CLOSE, (1000).to_bytes(2) + b"\xff"), 1007),
    "text that is not UTF-8": (sent(TEXT, b'{"type": "\xff"}'), 1007),
    "a surrogate, in parts": (sent(TEXT, b"\xed", False) + sent(CONTINUATION, b"\xa0\x80"), 1007),
    "too big, from its head alone": (b"\x81\xff" + b"\xff" * 8, 1009),
    "too big in parts": (sent(TEXT, b"x" * 2**17, False) + sent(CONTINUATION, b"x"), 1009),
}


@pytest.mark.parametrize("name", BAD)
async def test_a_bad_frame_closes_a_real_socket_with_its_code(http, name):
    data, close_code = BAD[name]
    client = await Client.sit(http, await new_game(http))
    client.socket._writer.transport.write(data)
    assert await client.closed() == close_code


async def test_a_ping_is_answered_and_a_close_is_returned(http):
    client = await Client.sit(http, await new_game(http), autoping=False)
    await client.socket.ping(b"there?")
    while (frame := await client.socket.receive(timeout=10)).type is not WSMsgType.PONG:
        assert frame.type in (WSMsgType.TEXT, WSMsgType.PING)
    assert frame.data == b"there?"
    await client.socket.close(code=4000, message="अलविदा".encode())
    assert client.socket.close_code == 1000
