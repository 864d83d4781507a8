"""Counting the cards that can be played one after another."""

from functools import lru_cache
from typing import TypeAlias

from spit.rules.cards import Card, Cards
from spit.rules.house import rules_named
from spit.rules.view import SideView

Stacks: TypeAlias = tuple[Cards, ...]
"""The cards that are known of each stack, bottom to top."""

_WHOLE_RUN = 15


def face_up(side: SideView) -> Stacks:
    return tuple([stack.up for stack in side.stacks])


def without_top(stacks: Stacks, index: int) -> Stacks:
    return (*stacks[:index], stacks[index][:-1], *stacks[index + 1 :])


@lru_cache(maxsize=1 << 12)
def longest_run(stacks: Stacks, top: Card | None, rules: str, reach: int = _WHOLE_RUN) -> int:
    """How many cards can go in a row on a pile that shows `top`, counting up to `reach`."""
    if top is None:
        return 0
    wanted, longest = rules_named(rules).takes[top], 0
    for index, stack in enumerate(stacks):
        if longest < reach and stack and stack[-1] in wanted:
            rest = without_top(stacks, index)
            longest = max(longest, 1 + longest_run(rest, stack[-1], rules, reach - 1))
    return longest
