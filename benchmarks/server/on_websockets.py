"""The `spit` command with the `websockets` library's framing in place of our own.

It does the least that the benchmark needs, so it shows the library at its cheapest: it neither
joins fragments nor checks text, and one object writes the frames of every socket.
"""

from websockets.protocol import Protocol, Side

from spit.cli import main
from spit.server.sockets import framing

writer, own_frame = Protocol(Side.SERVER), framing.frame
SENDERS = {
    framing.TEXT: writer.send_text,
    framing.PING: writer.send_ping,
    framing.PONG: writer.send_pong,
}


def frame(opcode, payload):
    if opcode == framing.CLOSE:  # it would close the writer that all share
        return own_frame(opcode, payload)
    SENDERS[opcode](payload)
    return writer.data_to_send()[0]


class FrameReader:
    __slots__ = ("_protocol",)

    def __init__(self):
        self._protocol = Protocol(Side.SERVER, max_size=framing.LARGEST_MESSAGE_BYTES)

    def read(self, data):
        self._protocol.receive_data(data)
        self._protocol.data_to_send()
        return [(each.opcode, bytes(each.data)) for each in self._protocol.events_received()]


if __name__ == "__main__":
    framing.frame, framing.FrameReader = frame, FrameReader
    main()
