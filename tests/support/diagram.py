"""Positions in a notation that a person can read.

    seat 0: 7H | (2D 3D) 9C | 4S 4H | - | -; deck 8S 8D
    seat 1: KC | - | - | - | -; deck 9S
    piles: 6H | … 5S
    round 2, chooser 0

Cards run bottom to top, brackets are face down, "-" is empty, and "…" is every card not named.
In Speed, a seat's line goes on with its draw pile: "; draw 2C 3C".
"""

import re

from spit.rules.house import rules_named
from spit.rules.position import Player, Position, Stack

CARD = r"\b(?:[A2-9TJQK][CDHS]|X[BR])\b"


def position(diagram, rules="spit"):
    rules = rules_named(rules)
    rest = " ".join(card for card in rules.pack if card not in re.findall(CARD, diagram))
    text = diagram.replace("…", rest)
    first, second = re.search(r"piles:(.*)", text)[1].split("|")
    facts = {key: int(value) for key, value in re.findall(r"(round|chooser|winner) (\d+)", text)}
    found = Position(
        facts.get("round", 1),
        tuple(_player(re.search(rf"seat {seat}:(.*)", text)[1]) for seat in (0, 1)),
        (_cards(first), _cards(second)),
        facts.get("chooser"),
        facts.get("winner"),
        rules,
        "5eed" * 8 if rules.shuffles else "",
    )
    assert sorted(found.cards) == sorted(rules.pack), "the diagram must hold each card once"
    assert all(len(player.stacks) == rules.stack_count for player in found.players)
    return found


def _player(line):
    stacks, _, deck = line.partition(";")
    parts = [stack.rpartition(")") for stack in stacks.split("|")]
    deck, _, draw = deck.partition("draw")
    return Player(
        tuple(Stack(_cards(down), _cards(up)) for down, _, up in parts), _cards(deck), _cards(draw)
    )


def _cards(text):
    return tuple(re.findall(CARD, text))
