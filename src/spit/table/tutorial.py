"""The cards of the tutorial. web/scripts/hud/tutorial.js teaches with them."""

from spit.rules.cards import PACK
from spit.rules.position import Player, Position, Stack

# The learner's own pile gets only their two spits, so it is the thin one and wins the next round.
_LEARNER = Player(
    (
        Stack((), ("KS",)),
        Stack((), ("AH",)),
        Stack(("5H",), ("2C",)),
        Stack(("6D",), ("5S",)),
        Stack(("4S",), ("4D",)),
    ),
    deck=("JD", "TC"),
)
_COMPUTER_SHOWS = ("6C", "8H", "7S", "4C", "8D")
_FIRST_SPIT, _SECOND_SPIT, _LAST_SPIT = "QH", "3S", "QC"
_DEALT_BEFORE_LAST_SPIT = 15 - 10  # five stacks, less the ten cards of the thick pile


def tutorial_start() -> Position:
    placed = {*_LEARNER.cards, *_COMPUTER_SHOWS, _FIRST_SPIT, _SECOND_SPIT, _LAST_SPIT}
    rest = tuple(card for card in PACK if card not in placed)
    stacks = tuple(Stack((), (card,)) for card in _COMPUTER_SHOWS)
    over, under = rest[:_DEALT_BEFORE_LAST_SPIT], rest[_DEALT_BEFORE_LAST_SPIT:]
    deck = (*under, _LAST_SPIT, *over, _SECOND_SPIT, _FIRST_SPIT)
    return Position(1, (_LEARNER, Player(stacks, deck)))
