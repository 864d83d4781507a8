"""Positions in a notation that a person can read.

    seat 0: 7H | (2D 3D) 9C | 4S 4H | - | -; deck 8S 8D
    seat 1: KC | - | - | - | -; deck 9S
    piles: 6H | … 5S
    round 2, chooser 0

Cards run bottom to top, brackets are face down, "-" is empty, and "…" is every card not named.
"""

import re

from spit.rules.cards import PACK
from spit.rules.position import Player, Position, Stack

CARD = r"\b[A2-9TJQK][CDHS]\b"


def position(diagram):
    rest = " ".join(card for card in PACK if card not in re.findall(CARD, diagram))
    text = diagram.replace("…", rest)
    first, second = re.search(r"piles:(.*)", text)[1].split("|")
    facts = {key: int(value) for key, value in re.findall(r"(round|chooser|winner) (\d+)", text)}
    found = Position(
        facts.get("round", 1),
        tuple(_player(re.search(rf"seat {seat}:(.*)", text)[1]) for seat in (0, 1)),
        (_cards(first), _cards(second)),
        facts.get("chooser"),
        facts.get("winner"),
    )
    assert sorted(found.cards) == sorted(PACK), "the diagram must hold each card once"
    return found


def _player(line):
    stacks, _, deck = line.partition(";")
    parts = [stack.rpartition(")") for stack in stacks.split("|")]
    assert len(parts) == 5
    return Player(tuple(Stack(_cards(down), _cards(up)) for down, _, up in parts), _cards(deck))


def _cards(text):
    return tuple(re.findall(CARD, text))
