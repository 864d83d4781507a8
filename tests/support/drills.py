"""What the page's puzzles and sprints are like, by measures that share no code with them."""

from bisect import bisect_left
from statistics import mean

from tests.support import brute_force

THEMES = ("any", "wrap", "merge", "both")
PUZZLE_LEVELS = range(1, 11)


def table_of(puzzle):
    return tuple(("?", *stack) for stack in puzzle["stacks"]), tuple(puzzle["tops"])


def faults_in(puzzle, theme):
    """What is wrong with a puzzle, by the brute force."""
    table, shed = table_of(puzzle), puzzle["shed"]
    stacks, tops = table
    line = [(step["card"], step["stack"], step["pile"], step["to"]) for step in puzzle["line"]]
    cards = [card for stack in puzzle["stacks"] for card in stack] + puzzle["tops"]
    without_the_theme = {
        "any": lambda: [0],
        "wrap": lambda: [brute_force.most_shed(table, "spit+no-wrap")],
        "both": lambda: [brute_force.most_shed((stacks, (top, None))) for top in tops],
        "merge": lambda: [1 + brute_force.most_shed(t) for t in brute_force.plays(table).values()],
    }
    faults = {
        "a card is there twice": len(set(cards)) < len(cards),
        "the task is not the most": brute_force.most_shed(table) != shed,
        "the line does not solve it": brute_force.shed_by(line, table) != shed,
        "the theme is not needed": shed in without_the_theme[theme](),
    }
    return [fault for fault, is_so in faults.items() if is_so]


def luck_of(puzzle):
    return brute_force.chance_by_tapping(table_of(puzzle), puzzle["shed"])


def share_outscored(faster, slower):
    """How often a score of the first beats one of the second, over all pairs. A tie is no win."""
    slower = sorted(slower)
    return mean(bisect_left(slower, score) / len(slower) for score in faster)
