"""What the other nodes have last said of who is at them."""

from typing import Generic, TypeVar

from spit.clock import Clock

BELIEVED_MS = 5000
"""A node's word lapses after so long, in case the node has gone."""

T = TypeVar("T")


class Elsewhere(Generic[T]):
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_node: dict[str, tuple[float, T]] = {}
        """Each word with its end. It is replaced and never changed, so any thread can read it."""

    def hear(self, node: str, word: T) -> None:
        now = self._clock.now()
        lasting = {other: heard for other, heard in self._by_node.items() if heard[0] > now}
        self._by_node = lasting | {node: (now + BELIEVED_MS, word)}

    def believed(self) -> list[T]:
        now = self._clock.now()
        return [word for until, word in self._by_node.values() if until > now]
