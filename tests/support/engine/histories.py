"""Seeded games and histories of them, to compare the pace and auto level."""

from random import Random

import msgspec

from spit.bots.levels import HIGHEST, LOWEST
from spit.coach.auto_level import GAMES_REMEMBERED, PastGame, next_level
from spit.records.write import record_value
from tests.support.coaching import evidence_in, highlights, measures
from tests.support.engine.port import ENGINE, compare


def history(number):
    """The games have all, some or none of their paces, which reach past both ends of the ladder."""
    random = Random(number)
    level, measured = random.uniform(LOWEST, HIGHEST), random.choice((0, 0.5, 1))
    usual_ms = random.choice((200, 600, 1200, 2500, 6000))
    return [
        PastGame(
            round(min(max(random.gauss(level, 2), LOWEST), HIGHEST), 1),
            won=random.random() < 0.5,
            pace_ms=round(usual_ms * random.uniform(0.7, 1.3))
            if random.random() < measured
            else None,
            on_auto=random.random() < 0.5,
        )
        for _ in range(number % (GAMES_REMEMBERED + 10))
    ]


def compare_auto_level(numbers, engine=ENGINE):
    """Gives the levels."""
    histories = {number: history(number) for number in numbers}
    cases = {n: (("coach/auto-level", "nextLevel", h), next_level(h)) for n, h in histories.items()}
    compare("call", cases, engine)
    return [level for _, level in cases.values()]


def compare_pace(records, engine=ENGINE):
    """Gives the paces of those without a handicap, which are all that auto level reads."""
    cases = {
        f"game {number}, seat {seat}": (
            ("coach/tempo", "paceOf", record_value(record), seat),
            measures(record, seat).pace_ms,
        )
        for number, record in enumerate(records)
        if record.rules.is_even
        for seat in (0, 1)
    }
    compare("call", cases, engine)
    return [pace for _, pace in cases.values()]


def compare_highlights(records, engine=ENGINE):
    cases = {
        f"game {number}, seat {seat}": (
            ("coach/highlights", "highlightsOf", record_value(record), seat),
            msgspec.to_builtins(highlights(record, seat)),
        )
        for number, record in enumerate(records)
        for seat in (0, 1)
    }
    compare("call", cases, engine)
    return [found for _, found in cases.values()]


def compare_missed_runs(records, engine=ENGINE):
    """Gives each game's."""
    cases = {
        f"game {number}": (
            ("drills/missed-runs", "missedRuns", "id", record_value(record)),
            [
                {"stacks": run.stacks, "tops": run.tops, "about": f"id/{run.at}"}
                for run in evidence_in(record, 0).missed
            ],
        )
        for number, record in enumerate(records)
    }
    compare("call", cases, engine)
    return [runs for _, runs in cases.values()]
