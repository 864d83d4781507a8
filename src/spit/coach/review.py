"""One player's game, judged: their weaknesses, and the moments that cost most."""

from collections.abc import Iterable, Sequence
from statistics import median

from spit.coach.delays import delays
from spit.coach.findings import Finding, Moment, Review, Sign
from spit.coach.piles import larger_piles
from spit.coach.races import lost_races
from spit.coach.runs import run_faults
from spit.coach.tempo import Tempo
from spit.coach.timeline import Step, steps_of
from spit.coach.waits import Wait, waits_of
from spit.records.record import Record

MOMENTS_SHOWN = 3
_ASSUMED_PACE_MS = 1000


def review(record: Record, seat: int) -> Review:
    return review_of(*examine(list(steps_of(record)), record, seat))


def review_of(signs: Sequence[Sign], moments: Sequence[Moment]) -> Review:
    findings = [
        Finding(sign.kind, sign.cost_ms, len(sign.moments), sign.ranks, example)
        for sign in signs
        if sign.is_clear and (example := sign.example)
    ]
    return Review(tuple(sorted(findings, key=lambda f: -f.cost_ms)), _costliest(moments))


def examine(steps: Sequence[Step], record: Record, seat: int) -> tuple[list[Sign], list[Moment]]:
    """The evidence on every habit, and every moment that is worth showing."""
    waits = waits_of(steps, record.notes, seat)
    pace = _usual_ms(waits)
    parts = (
        delays(waits, pace),
        run_faults(waits, pace),
        lost_races(steps, record.notes, seat, pace),
        larger_piles(steps, seat, pace),
    )
    return [s for signs, _ in parts for s in signs], [m for _, moments in parts for m in moments]


def _usual_ms(waits: Sequence[Wait]) -> float:
    """The player's median time for an action. A mean would grow with the delays to be found."""
    tempo = Tempo(waits)
    if tempo.is_known:
        return tempo.median
    return median([_ASSUMED_PACE_MS, *(wait.ms / wait.effort for wait in waits if wait.done)])


def _costliest(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    chosen: list[Moment] = []
    for moment in sorted(moments, key=lambda m: (-m.cost_ms, m.index)):
        if len(chosen) < MOMENTS_SHOWN and not any(_repeats(moment, other) for other in chosen):
            chosen.append(moment)
    return tuple(chosen)


def _repeats(moment: Moment, other: Moment) -> bool:
    """Whether the two fall together, or pass over the same better line."""
    is_same_line = bool(moment.line) and (moment.round, moment.line) == (other.round, other.line)
    return is_same_line or moment.ms == other.ms or moment.index == other.index
