"""What must hold in every simulated game."""

import re

import msgspec

from spit.records.replay import replay
from spit.rules.cards import Card
from spit.rules.position import Position
from spit.table.messages import Outgoing, Refused, Request, Update
from spit.table.table import Table

_CARD_IN_JSON = re.compile(r'"([A2-9TJQK][CDHS]|X[BR])"')
_encode = msgspec.json.Encoder().encode


class CheckFailed(Exception):
    pass


class Inspector:
    """Stands beside a table and reads everything that goes in and out."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._position = table.game.position
        self._pack = sorted(self._position.rules.pack)
        self._visible = _visible(self._position)
        self._highest = [0, 0]
        self._unanswered: set[tuple[int, int]] = set()

    def arrived(self, seat: int, request: Request) -> None:
        """Notes a request, which is now owed exactly one verdict."""
        if request.n > self._highest[seat]:
            self._highest[seat] = request.n
            self._unanswered.add((seat, request.n))

    def sent(self, outgoing: list[Outgoing]) -> None:
        """Checks that no card is lost, none that is hidden is named, and no verdict repeats."""
        allowed, before = self._visible, self._position
        position = self._table.game.position
        if position is not self._position:
            if sorted(position.cards) != self._pack:
                raise CheckFailed(f"the {len(self._pack)} cards do not each exist once")
            self._position, self._visible = position, _visible(position)
            allowed = allowed | self._visible
        for recipients, message in outgoing:
            # Reading the encoded text finds a leak in any field, also one added later.
            text = _encode(message).decode()
            named = set(_CARD_IN_JSON.findall(text)) - allowed
            if named and not recipients.watchers:
                (seat,) = recipients.seats
                named -= _face_up(before, seat) | _face_up(position, seat)
            if named:
                raise CheckFailed(f"hidden cards were sent: {sorted(named)}")
            if position.seed and position.seed in text:
                raise CheckFailed("the seed was sent")
            if isinstance(message, Update) and message.accepted and recipients.watchers:
                self._answered(message.accepted)
            elif isinstance(message, Refused):
                (seat,) = recipients.seats
                self._answered((seat, message.n))

    def finished(self) -> None:
        """Checks that the game has ended, owes no verdict, and replays from its record."""
        game = self._table.game
        if game.position.winner is None:
            raise CheckFailed(f"the game did not end (phase {self._table.phase})")
        if self._unanswered:
            raise CheckFailed(f"moves got no verdict: {sorted(self._unanswered)}")
        if replay(game.record) != (game.position, None):
            raise CheckFailed("the record does not replay to the live position")

    def _answered(self, request: tuple[int, int]) -> None:
        if request not in self._unanswered:
            raise CheckFailed(f"move {request} got a second verdict")
        self._unanswered.remove(request)


def _visible(position: Position) -> set[Card]:
    """The cards that everyone can see."""
    cards = {top for top in position.tops if top}
    return (
        cards if position.rules.in_hand else cards | _face_up(position, 0) | _face_up(position, 1)
    )


def _face_up(position: Position, seat: int) -> set[Card]:
    return {card for s in position.players[seat].stacks for card in s.up}
