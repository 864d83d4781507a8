"""One player's game, judged: their weaknesses, and the moments that cost most."""

from collections.abc import Iterable, Sequence
from statistics import median

from spit.coach.delays import delays
from spit.coach.findings import Finding, Kind, Moment, Review
from spit.coach.piles import larger_piles
from spit.coach.races import lost_races
from spit.coach.runs import run_faults
from spit.coach.tempo import Tempo
from spit.coach.timeline import steps_of
from spit.coach.waits import Wait, waits_of
from spit.records.record import Record

__all__ = ["Finding", "Kind", "Moment", "Review", "review"]

MOMENTS_SHOWN = 3
_ASSUMED_PACE_MS = 1000


def review(record: Record, seat: int) -> Review:
    steps = list(steps_of(record))
    waits = waits_of(steps, record.notes, seat)
    pace = _usual_ms(waits)
    parts = (
        delays(waits, pace),
        run_faults(waits, pace),
        lost_races(steps, record.notes, seat, pace),
        larger_piles(steps, seat, pace),
    )
    findings = sorted((f for found, _ in parts for f in found), key=lambda f: -f.cost_ms)
    return Review(tuple(findings), _costliest(m for _, moments in parts for m in moments))


def _usual_ms(waits: Sequence[Wait]) -> float:
    """The player's median time for an action. A mean would grow with the delays to be found."""
    tempo = Tempo(waits)
    if tempo.is_known:
        return tempo.median
    return median([_ASSUMED_PACE_MS, *(wait.ms / wait.effort for wait in waits if wait.done)])


def _costliest(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    chosen: list[Moment] = []
    for moment in sorted(moments, key=lambda m: (-m.cost_ms, m.index)):
        if len(chosen) < MOMENTS_SHOWN and all(moment.ms != other.ms for other in chosen):
            chosen.append(moment)
    return tuple(chosen)
