"""A game's actions, kept in a tenth of the room that a list of them would take."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from spit.records.record import Timed
from spit.rules.actions import Action


class ActionLog(Sequence[Timed]):
    __slots__ = ("_actions", "_times")

    def __init__(self, timed: Iterable[Timed] = ()) -> None:
        self._times = array("q")
        self._actions: list[Action] = []
        for ms, action in timed:
            self.add(ms, action)

    def add(self, ms: int, action: Action) -> None:
        self._times.append(ms)
        self._actions.append(action)

    def __len__(self) -> int:
        return len(self._actions)

    def __iter__(self) -> Iterator[Timed]:
        return map(Timed, self._times, self._actions)

    @overload
    def __getitem__(self, index: int) -> Timed: ...
    @overload
    def __getitem__(self, index: slice) -> list[Timed]: ...
    def __getitem__(self, index: int | slice) -> Timed | list[Timed]:
        if isinstance(index, slice):
            return list(map(Timed, self._times[index], self._actions[index]))
        return Timed(self._times[index], self._actions[index])
