"""What can be done with the cards that are showing, found by trying everything.

It checks the coach and the puzzles, so it imports nothing from the package. A table is a pair: the
stacks, each from the bottom up, and the two piles' tops. "?" is a card that lies face down.
"""

from functools import lru_cache

ORDER = "A23456789TJQK"


def fits(card, top, rules="spit"):
    """`rules` is their name, such as "spit+doubles"."""
    if top is None or card == "?":
        return False
    if "X" in (card[0], top[0]):
        return True
    if "alternate" in rules and (card[1] in "DH") == (top[1] in "DH"):
        return False
    ladder = ORDER if "no-wrap" in rules else ORDER + "A"
    pair = card[0] + top[0]
    return pair in ladder or pair[::-1] in ladder or ("doubles" in rules and card[0] == top[0])


def plays(table, rules="spit"):
    """The table after each play, by its stack and pile."""
    stacks, tops = table
    return {
        (at, pile): (_with(stacks, at, stack[:-1]), _with(tops, pile, stack[-1]))
        for at, stack in enumerate(stacks)
        for pile, top in enumerate(tops)
        if stack and fits(stack[-1], top, rules)
    }


def moves(table, rules="spit"):
    """The table after each move to a twin or an empty stack, by the two stacks."""
    stacks, tops = table
    return {
        (at, to): (_with(_with(stacks, at, stack[:-1]), to, (*other, stack[-1])), tops)
        for at, stack in enumerate(stacks)
        for to, other in enumerate(stacks)
        if at != to and stack and stack[-1] != "?" and not rules.startswith("speed")
        if not other or other[-1][0] == stack[-1][0]
    }


def most_shed(table, rules="spit", may_move=True):
    return _most_shed(_plain(table, rules), rules, may_move)


@lru_cache(maxsize=1 << 16)
def _most_shed(table, rules, may_move):
    arrangements, seen, most = [table], {table}, 0
    everything = sum(card != "?" for stack in table[0] for card in stack)
    for arranged in arrangements:
        for after in plays(arranged, rules).values():
            most = max(most, 1 + most_shed(after, rules, may_move))
            if most == everything:
                return most
        for moved in moves(arranged, rules).values() if may_move else ():
            if (moved := _plain(moved, rules)) not in seen:
                seen.add(moved)
                arrangements.append(moved)
    return most


def chance_by_tapping(table, needed):
    """The chance of shedding that many by playing any card that fits, and moving only when stuck.

    The tapper is granted the best moves.
    """
    if needed == 0 or most_shed(table) < needed:
        return float(needed == 0)
    if open_plays := plays(table).values():
        return sum(chance_by_tapping(after, needed - 1) for after in open_plays) / len(open_plays)
    stuck, chances = [table], [0.0]
    for arranged in stuck:
        for moved in moves(arranged).values():
            if plays(moved):
                chances.append(chance_by_tapping(moved, needed))
            elif moved not in stuck:
                stuck.append(moved)
    return max(chances)


def shed_by(line, table, rules="spit"):
    """How many cards a line of (card, stack, pile, to) sheds. Raises KeyError if it is illegal."""
    for card, stack, pile, to in line:
        if table[0][stack][-1:] != (card,):
            raise KeyError(f"{card} is not on top of stack {stack}")
        table = plays(table, rules)[stack, pile] if to is None else moves(table, rules)[stack, to]
    return sum(to is None for *_, to in line)


def _with(items, at, item):
    return (*items[:at], item, *items[at + 1 :])


def _plain(table, rules):
    """The same table with its stacks in order, and no more of a suit than the rules look at."""
    suits = str.maketrans("CDH", "SHH" if "alternate" in rules else "SSS")
    stacks = sorted(tuple(card.translate(suits) for card in stack) for stack in table[0])
    return tuple(stacks), tuple(top and top.translate(suits) for top in table[1])
