"""Telling a lost race from a wrong tap."""

from msgspec import Struct

from spit.rules.cards import Card
from spit.rules.ruleset import Rules
from spit.table.lag import Lag

MOMENT_MS = 900
"""How long a covered card still counts as a pile's top: a reaction time plus a slow connection."""
TOPS_REMEMBERED = 15


class Gone(Struct, gc=False):
    """A card that a seat could believe to be a pile's top until `at`."""

    at: float
    card: Card
    by: int
    only_for: int | None = None


class RecentTops:
    """The cards that were on top of a pile a moment ago."""

    def __init__(self, rules: Rules, lag: Lag) -> None:
        self._rules = rules
        self._lag = lag
        self._gone: list[Gone] = []

    def is_recent(self, at: float, now: float) -> bool:
        """Whether a move that is judged `now` may have been made before news of `at` was seen."""
        return now - at <= MOMENT_MS + self._lag.extra_hold

    def covered(self, top: Card, by: int, now: float) -> None:
        """Notes that seat `by` has played a card on `top`."""
        self._add(Gone(now, top, by))

    def sent_back(self, card: Card, seat: int, now: float) -> None:
        """Notes a card that lost a race. Its page showed it on the pile for a moment."""
        self._add(Gone(now, card, by=seat, only_for=seat))

    def fitted(self, card: Card, seat: int, now: float) -> Gone | None:
        """The recent top that `card` would have fitted, as far as this seat could tell."""
        for gone in reversed(self._gone):
            recent = self.is_recent(gone.at, now)
            if recent and gone.only_for in (None, seat) and self._rules.fits(card, gone.card):
                return gone
        return None

    def _add(self, gone: Gone) -> None:
        del self._gone[:-TOPS_REMEMBERED]
        self._gone.append(gone)
