"""A game's actions, kept in a tenth of the room that a list of them would take."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from spit.records.record import Timed
from spit.rules.actions import Action, Play


class ActionLog(Sequence[Timed]):
    """Copying one, or sending it to another process, takes no loop in Python."""

    __slots__ = ("_actions", "_times", "seats_that_played")

    def __init__(self, timed: Iterable[Timed] = ()) -> None:
        self._times = array("q")
        self._actions: list[Action] = []
        self.seats_that_played: set[int] = set()
        if isinstance(timed, ActionLog):
            self._times += timed._times
            self._actions += timed._actions
            self.seats_that_played |= timed.seats_that_played
        else:
            shared: dict[Action, Action] = {}
            for ms, action in timed:
                self.add(ms, shared.setdefault(action, action))

    def add(self, ms: int, action: Action) -> None:
        self._times.append(ms)
        self._actions.append(action)
        if type(action) is Play:
            self.seats_that_played.add(action.seat)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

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
