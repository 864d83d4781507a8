"""Taking idle tables out of memory. A kept game is loaded again when someone asks for it."""

from collections.abc import Collection
from math import inf

from spit.clock import Clock
from spit.server.live.journal import Journal
from spit.server.live.table import LiveTable
from spit.table.messages import Code

SWEEP_EVERY_MS = 60_000
KEEP_MS = 60 * 60_000
KEEP_UNATTENDED_MS = 5 * 60_000
KEEP_UNATTENDED_WHEN_FULL_MS = 10_000
_SWEEP_WHEN_FULL_EVERY_MS = 1000


class Sweeper:
    def __init__(self, tables: Collection[LiveTable], journal: Journal, clock: Clock) -> None:
        self._tables = tables
        self._journal = journal
        self._clock = clock
        self._swept_hard_at = -inf
        self._timer = clock.call_at(clock.now() + SWEEP_EVERY_MS, self._sweep_regularly)

    def sweep_hard(self) -> None:
        """Frees the tables that were left only seconds ago. It runs once a second at most."""
        now = self._clock.now()
        if now - self._swept_hard_at >= _SWEEP_WHEN_FULL_EVERY_MS:
            self._swept_hard_at = now
            self._sweep(KEEP_UNATTENDED_WHEN_FULL_MS)

    def stop(self) -> None:
        self._timer.cancel()

    def _sweep_regularly(self) -> None:
        self._timer = self._clock.call_at(self._clock.now() + SWEEP_EVERY_MS, self._sweep_regularly)
        self._sweep(KEEP_UNATTENDED_MS)

    def _sweep(self, unattended_ms: float) -> None:
        now = self._clock.now()
        for live in list(self._tables):
            if live.audience.seated:
                keep_ms: float = KEEP_MS
            else:  # a table that is counting down to a forfeit stays long enough to reach it
                keep_ms = unattended_ms if live.room.next_wakeup == inf else KEEP_UNATTENDED_MS
            if now - live.last_used > keep_ms and not self._journal.has_unsaved(live):
                live.close(Code.IDLE if live.is_kept else Code.NO_SUCH_GAME)
