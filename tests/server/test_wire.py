import pytest
from hypothesis import given
from hypothesis import strategies as st

from spit.server.sockets import wire
from spit.server.sockets.wire import BINARY, FRAGMENT, PING, TEXT, BadFrame, FrameReader


def sent(kind, payload, final=True, mask=b"\x01\xfe\x00\x80"):
    size = len(payload)
    length = bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2) if size < 2**16 else None
    length = length or b"\x7f" + size.to_bytes(8)
    masked = bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
    return bytes([kind | 0x80 * final, length[0] | 0x80]) + length[1:] + mask + masked


def read(*chunks):
    reader = FrameReader()
    return [each for chunk in chunks for each in reader.read(chunk) if each[0] != FRAGMENT]


def test_the_example_of_the_standard():
    assert read(bytes.fromhex("818537fa213d7f9f4d5158")) == [(TEXT, b"Hello")]
    assert wire.frame(TEXT, b"Hello") == bytes.fromhex("810548656c6c6f")


payloads = st.binary(max_size=8) | st.sampled_from([125, 126, 300]).map(lambda size: b"\0x" * size)
messages = st.tuples(st.sampled_from([TEXT, BINARY]), st.lists(payloads, min_size=1, max_size=3))


@given(st.lists(messages, max_size=4), st.integers(1, 400))
def test_messages_come_whole_however_they_are_cut_up(messages, chunk):
    stream, expected = b"", []
    for kind, parts in messages:
        for at, part in enumerate(parts):
            stream += sent(PING, b"?") + sent(FRAGMENT if at else kind, part, at == len(parts) - 1)
            expected.append((PING, b"?"))
        expected.append((kind, b"".join(parts)))
    assert read(*(stream[at : at + chunk] for at in range(0, len(stream), chunk))) == expected


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16, wire.LARGEST_MESSAGE_BYTES])
def test_every_form_of_length(size):
    assert read(sent(TEXT, b"x" * size)) == [(TEXT, b"x" * size)]


BAD = {
    "not masked": (b"\x81\x01x", 1002),
    "compressed": (sent(TEXT | 0x40, b"x"), 1002),
    "unknown kind": (sent(3, b"x"), 1002),
    "a part of nothing": (sent(FRAGMENT, b"x"), 1002),
    "a message inside another": (sent(TEXT, b"x", final=False) + sent(TEXT, b"y"), 1002),
    "a ping in parts": (sent(PING, b"x", final=False), 1002),
    "a long ping": (sent(PING, b"x" * 126), 1002),
    "too big, from its head alone": (b"\x81\xff" + b"\xff" * 8, 1009),
    "too big in parts": (sent(TEXT, b"", False) + sent(FRAGMENT, b"x" * 125, False) * 1049, 1009),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_frame_is_refused_with_its_close_code(name):
    data, close_code = BAD[name]
    with pytest.raises(BadFrame) as refusal:
        read(data)
    assert refusal.value.close_code == close_code
