"""Our framing, held to RFC 6455's examples and to the `websockets` library."""

from random import Random

import pytest
from aiohttp import WSMsgType
from hypothesis import given
from hypothesis import strategies as st
from websockets.protocol import Protocol, Side

from spit.server.sockets import framing
from spit.server.sockets.framing import (
    BINARY,
    CLOSE,
    CONTINUATION,
    LARGEST_MESSAGE_BYTES,
    PING,
    PONG,
    TEXT,
    BadFrame,
    FrameReader,
)
from tests.support.client import Client, new_game


def sent(opcode, payload, final=True, mask=b"\x01\xfe\x00\x80"):
    size = len(payload)
    length = bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2) if size < 2**16 else None
    length = length or b"\x7f" + size.to_bytes(8)
    masked = bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
    return bytes([opcode | 0x80 * final, length[0] | 0x80]) + length[1:] + mask + masked


def read(*chunks):
    reader = FrameReader()
    return [each for chunk in chunks for each in reader.read(chunk) if each[0] != CONTINUATION]


def test_the_example_of_the_standard():
    assert read(bytes.fromhex("818537fa213d7f9f4d5158")) == [(TEXT, b"Hello")]
    assert framing.frame(TEXT, b"Hello") == bytes.fromhex("810548656c6c6f")


payloads = st.text(max_size=8) | st.sampled_from([125, 126, 300]).map(lambda size: "\0x" * size)
parts = st.lists(payloads.map(str.encode), min_size=1, max_size=3)


@given(st.lists(st.tuples(st.sampled_from([TEXT, BINARY]), parts), max_size=4), st.integers(1, 400))
def test_messages_come_whole_however_they_are_cut_up(messages, chunk):
    stream, expected = b"", []
    for opcode, parts in messages:
        for at, part in enumerate(parts):
            is_last = at == len(parts) - 1
            stream += sent(PING, b"?") + sent(CONTINUATION if at else opcode, part, is_last)
            expected.append((PING, b"?"))
        expected.append((opcode, b"".join(parts)))
    assert read(*(stream[at : at + chunk] for at in range(0, len(stream), chunk))) == expected


def test_a_letter_may_be_split_between_fragments():
    letter = "प".encode()
    assert read(sent(TEXT, letter[:1], False) + sent(CONTINUATION, letter[1:])) == [(TEXT, letter)]


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16, LARGEST_MESSAGE_BYTES])
def test_every_form_of_length_is_read_and_written_as_the_library_does(size):
    client, server, text = Protocol(Side.CLIENT), Protocol(Side.SERVER), b"x" * size
    client.send_text(text)
    server.send_text(text)
    assert read(*client.data_to_send()) == [(TEXT, text)]
    assert [framing.frame(TEXT, text)] == server.data_to_send()


BAD = {
    "not masked": (b"\x81\x01x", 1002),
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
        assert frame.type is WSMsgType.TEXT
    assert frame.data == b"there?"
    await client.socket.close(code=4000, message="अलविदा".encode())
    assert client.socket.close_code == 1000


def our_reading(stream):
    """The messages before the first close or fault, and the code of that fault."""
    found = []
    try:
        for opcode, payload in FrameReader().read(stream):
            found += [(opcode, payload)] * (opcode != CONTINUATION)
            if opcode == CLOSE:
                break
    except BadFrame as error:
        return found, error.close_code
    return found, None


def the_librarys_reading(stream):
    """The same from `websockets`, which leaves joining fragments and decoding to its caller."""
    library, found, begun = Protocol(Side.SERVER, max_size=LARGEST_MESSAGE_BYTES), [], []
    library.receive_data(stream)
    for frame in library.events_received():
        if frame.opcode in (PING, PONG, CLOSE):
            found.append((frame.opcode, frame.data))
            continue
        begun.append(frame)
        if frame.fin:
            opcode, payload, begun = begun[0].opcode, b"".join(each.data for each in begun), []
            if opcode == TEXT and payload.decode(errors="replace").encode() != payload:
                return found, 1007
            found.append((opcode, payload))
    # The library also refuses a close between two fragments, which section 5.4 allows.
    if library.close_rcvd and library.parser_exc:
        return [*found, (CLOSE, library.close_rcvd)], None
    return found, library.close_sent.code if library.parser_exc else None


def any_frame(random):
    opcode = random.choice([TEXT, TEXT, BINARY, CONTINUATION, PING, PONG, CLOSE])
    opcode = random.randrange(128) if random.random() < 0.03 else opcode
    payload = random.choice([b"", b"x", b"x" * 123, b"x" * 126, "प".encode(), b"\xe0", b"\xa4\xaa"])
    if opcode == CLOSE and random.random() < 0.8:
        code = random.choice([random.randrange(998, 1018), 2999, 3000, 4999, 5000])
        payload = code.to_bytes(2) + payload
    return sent(opcode, payload, random.random() < 0.8, random.randbytes(4))


def test_random_frames_get_the_verdicts_that_the_library_gives():
    def without_close_reasons(reading):
        messages, code = reading
        return [(opcode, opcode != CLOSE and payload) for opcode, payload in messages], code

    random, codes = Random(0), set()
    for _ in range(5000):
        stream = b"".join(any_frame(random) for _ in range(random.randint(1, 4)))
        ours = without_close_reasons(our_reading(stream))
        assert ours == without_close_reasons(the_librarys_reading(stream)), stream
        codes.add(ours[1])
    assert codes == {None, 1002, 1007}
