"""All that the coach has to say of one seat's game, from one look at it."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import current_thread, main_thread
from typing import NamedTuple

from spit.coach.findings import Moment, Review
from spit.coach.habits import Evidence, evidence_from
from spit.coach.highlights import Highlights, Tip, highlights_in, tip_among
from spit.coach.review import examine, review_of
from spit.coach.timeline import steps_of
from spit.records.logged import Logged

MOST_ACTIONS = 20_000
"""A longer game gets no review. docs/measurements.md says how long real ones are."""
LEAST_CPU_S, CPU_S_AN_ACTION = 0.5, 0.0005
"""Nor does one that takes longer than this, as a record made of the widest positions would."""


class Coached(NamedTuple):
    highlights: Highlights
    evidence: Evidence
    review: Review | None
    tip: Tip | None
    examples: tuple[Moment, ...]
    """One of each habit, clear or not. The statistics link to these."""


class _OutOfTime(Exception):
    pass


def coached(log: Logged, seat: int) -> Coached:
    steps = list(steps_of(record := log.read()))
    highlights = highlights_in(steps, record, seat)
    if len(steps) <= MOST_ACTIONS:
        with suppress(_OutOfTime), _for_at_most(LEAST_CPU_S + CPU_S_AN_ACTION * len(steps)):
            signs, moments = examine(steps, record, seat)
            review, evidence = review_of(signs, moments), evidence_from(signs, steps, record, seat)
            examples = tuple(example for sign in signs if (example := sign.example))
            return Coached(
                highlights, evidence, review, tip_among(review.moments, steps, seat), examples
            )
    return Coached(highlights, Evidence(0, [], []), None, None, ())


@contextmanager
def _for_at_most(cpu_s: float) -> Iterator[None]:
    """It needs a signal, so it sets no limit on Windows, or off the main thread."""

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    if not hasattr(signal, "setitimer") or current_thread() is not main_thread():
        yield
        return
    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, cpu_s)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
