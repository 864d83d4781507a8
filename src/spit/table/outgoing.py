"""What a table sends, and to whom."""

from typing import NamedTuple, TypeAlias

from spit.table.messages import ServerMessage


class Recipients(NamedTuple):
    """The part of a table's audience that a message is for."""

    seats: tuple[int, ...]
    watchers: bool


EVERYONE = Recipients((0, 1), watchers=True)
WATCHERS = Recipients((), watchers=True)
ONLY_SEAT = (Recipients((0,), watchers=False), Recipients((1,), watchers=False))

Outgoing: TypeAlias = tuple[Recipients, ServerMessage]
