"""What must hold in every simulated game."""

import re

import msgspec

from spit.records.replay import replay
from spit.rules.cards import PACK, Card
from spit.rules.position import Position
from spit.table.messages import Refused, Request, Update
from spit.table.table import Outgoing, Table

_SORTED_PACK = sorted(PACK)
_CARD_IN_JSON = re.compile(r'"([A2-9TJQK][CDHS])"')
_encode = msgspec.json.Encoder().encode


class CheckFailed(Exception):
    pass


class Inspector:
    """Stands beside a table and reads everything that goes in and out."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._position = table.game.position
        self._visible = _visible(self._position)
        self._highest = [0, 0]
        self._unanswered: set[tuple[int, int]] = set()

    def arrived(self, seat: int, request: Request) -> None:
        if request.n > self._highest[seat]:
            self._highest[seat] = request.n
            self._unanswered.add((seat, request.n))

    def sent(self, outgoing: list[Outgoing]) -> None:
        allowed = self._visible
        position = self._table.game.position
        if position is not self._position:
            if sorted(position.cards) != _SORTED_PACK:
                raise CheckFailed("the 52 cards do not each exist once")
            self._position, self._visible = position, _visible(position)
            allowed = allowed | self._visible
        for seat, message in outgoing:
            # Reading the encoded text finds a leak in any field, also one added later.
            named = _CARD_IN_JSON.findall(_encode(message).decode())
            if not allowed.issuperset(named):
                raise CheckFailed(f"hidden cards were sent: {sorted(set(named) - allowed)}")
            if isinstance(message, Update) and message.accepted:
                self._answered(message.accepted)
            elif isinstance(message, Refused) and seat is not None:
                self._answered((seat, message.n))

    def finished(self) -> None:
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
    cards = {card for player in position.players for _, up in player.stacks for card in up}
    cards.update(top for top in position.tops if top)
    return cards
