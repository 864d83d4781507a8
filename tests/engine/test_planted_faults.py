"""The comparisons can fail: each catches slips that are planted in a copy of the port."""

import shutil
from functools import cache
from pathlib import Path

import pytest

from tests.support.engine.edges import WAITS, around_the_end_of
from tests.support.engine.games import compare_rules, playout
from tests.support.engine.histories import compare_auto_level, compare_pace
from tests.support.engine.port import ENGINE, Mismatch
from tests.support.engine.sittings import compare_table, sitting
from tests.support.engine.thoughts import compare_computer
from tests.support.rule_sets import EVERY_RULE_SET


@cache
def games():
    return [playout(number) for number in range(0, len(EVERY_RULE_SET), 7)]


@cache
def sittings(kind):
    return [sitting(kind, number) for number in range(12)]


COMPARISONS = {
    "rules": lambda engine: compare_rules(games(), engine),
    "table": lambda engine: compare_table(sittings("shared"), engine),
    "edges": lambda engine: compare_table(
        [each for wait in WAITS for each in around_the_end_of(wait)], engine
    ),
    "room": lambda engine: compare_table(sittings("computer"), engine),
    "computer": lambda engine: compare_computer(games()[::3], engine),
    "auto level": lambda engine: compare_auto_level(range(50), engine),
    "pace": lambda engine: compare_pace([s.game.record for s in sittings("computer")], engine),
}

WRONG_EXPORTS = {
    "rules": (
        "rules/cards",
        "fits = (rules, ...cards) =>"
        " real.fits({ ...rules, fitting: { ...rules.fitting, king_joins_ace: true } }, ...cards)",
    ),
    "table": ("rules/view", "pilesCovered = (view) => view"),
    "edges": ("constants", "MOMENT_MS = real.MOMENT_MS - 1"),
    "room": ("bots/levels", "thinkingMs = (...given) => real.thinkingMs(...given) + 1"),
    "computer": ("bots/runs", "longestRun = (...given) => Math.min(real.longestRun(...given), 1)"),
    "auto level": ("constants", "EDGE_DRIFT = 0"),
    "pace": (
        "coach/waits",
        "waitsOf = (...given) =>"
        " [...real.waitsOf(...given)].map((wait) => ({ ...wait, isCutShort: false }))",
    ),
}
"""For each comparison, a module and what takes the place of one of its exports."""

MUTATIONS = [
    ("rules", "rules/race.js", 'return "no_such_pile"', 'return "does_not_fit"'),
    (
        "rules",
        "rules/rounds.js",
        "...cardsOf(player), ...taken[seat]",
        "...taken[seat], ...cardsOf(player)",
    ),
    ("rules", "rules/speed.js", "Math.floor(middle.length / 2)", "Math.ceil(middle.length / 2)"),
    ("rules", "rules/race.js", "up.some(isWanted)", "up.slice(-1).some(isWanted)"),
    ("table", "table/seat.js", "2 * this.#slowdown", "SLOWDOWN_MS + this.#slowdown"),
    ("edges", "table/seat.js", "> FORGIVEN_AFTER_MS", ">= FORGIVEN_AFTER_MS"),
    ("edges", "table/races.js", "<= MOMENT_MS", "< MOMENT_MS"),
    ("table", "table/races.js", "this.#gone.findLast(", "this.#gone.find("),
    ("table", "table/referee.js", "least_gap_ms[seat]", "least_gap_ms[1 - seat]"),
    ("table", "numbers.js", "2 * Math.round(number / 2)", "Math.round(number)"),
    ("room", "table/computer.js", "|| stuck[1 - this.seat]", "|| stuck[this.seat]"),
    ("room", "bots/bot.js", 'if (startled) look = "AFTER_SPIT";', ""),
    ("room", "bots/levels.js", "Math.log2(choices)", "Math.log(choices)"),
    ("computer", "bots/strategy.js", "down && up.length === 1", "down"),
    ("computer", "bots/runs.js", "reach - 1", "reach"),
    ("computer", "bots/memory.js", "down.lastIndexOf(UNKNOWN)", "down.indexOf(UNKNOWN)"),
    ("computer", "rules/legal-moves.js", "source.down - target.down", "target.down - source.down"),
]
"""Slips inside a module, which only a change to its text can plant."""


@pytest.fixture
def engine(tmp_path):
    """A copy of the port, where Node finds its packages."""
    for name in ("package.json", "node_modules"):
        (tmp_path / name).symlink_to(Path(name).resolve())
    return shutil.copytree(ENGINE, tmp_path / "engine")


def assert_caught(comparison, engine):
    with pytest.raises(Mismatch, match=r"differs\n  Python: .*\n  port: "):
        COMPARISONS[comparison](engine)


@pytest.mark.parametrize("comparison", COMPARISONS)
def test_a_faithful_copy_passes_and_a_wrong_export_is_caught(engine, comparison):
    COMPARISONS[comparison](engine)
    module, export = WRONG_EXPORTS[comparison]
    file = engine / f"{module}.js"
    real = f'"./{file.rename(file.with_stem("real")).name}"'
    file.write_text(f"import * as real from {real}; export * from {real}; export const {export};")
    assert_caught(comparison, engine)


@pytest.mark.soak
@pytest.mark.parametrize(("comparison", "file", "right", "wrong"), MUTATIONS)
def test_a_mutation_is_caught(engine, comparison, file, right, wrong):
    source = (engine / file).read_text(encoding="utf-8")
    assert source.count(right) == 1, "the port has changed: plant this fault anew"
    (engine / file).write_text(source.replace(right, wrong), encoding="utf-8")
    assert_caught(comparison, engine)
