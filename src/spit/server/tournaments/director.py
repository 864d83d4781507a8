"""The one place at which a tournament runs: it keeps the clock, and knows who is connected."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from spit.clock import Timer, seconds
from spit.errors import RequestError
from spit.server.site import Site
from spit.server.tournaments.followers import Follower, Followers
from spit.server.tournaments.presence import Presence
from spit.server.tournaments.tick import Tick, TickResult, run_tick
from spit.store.errors import NotOwner, StoreError
from spit.store.tournaments import Stored
from spit.table.messages import Code
from spit.tournament.state import TournamentClock

TICK_EVERY_MS = 1000
LONGEST_STEP_MS = 5000
"""A longer gap between two ticks is the server's own, so it is not counted."""
PATIENCE_AFTER_A_GAP_MS = 60_000
FIND_TABLES_EVERY_MS = 5000
STAYS_UNATTENDED_MS = 10_000
PROMPT_UP_TO = 40
"""With more entrants than this, changes wait for the next tick, and are told together."""
FINISHED_TICKS_A_SECOND = 20
"""All the finished tournaments share so many. They only look for changes made on other nodes."""


class Director:
    def __init__(
        self,
        site: Site,
        stored: Stored,
        presence: Presence,
        on_close: Callable[[], object],
        count_finished: Callable[[], int],
    ) -> None:
        self.followers = Followers()
        self._site, self._stored, self._on_close = site, stored, on_close
        self._presence, self._count_finished = presence, count_finished
        self._rests_left = 0
        """How many ticks it sits out, once it is over."""
        self._clock = self._patient(stored.tournament.clock)
        self._ticked_at = self._attended_at = site.clock.now()
        self._tables_found_at = self._ticked_at - FIND_TABLES_EVERY_MS
        self._returned: set[str] = set()
        self._one_at_a_time = asyncio.Lock()
        self._is_queued = self._is_closed = False
        self._timer: Timer | None = None
        self._on_timer()

    @property
    def is_over(self) -> bool:
        return self._stored.tournament.stage == "over"

    def add(self, follower: Follower) -> None:
        if self._is_closed:
            follower.connection.close()
            return
        self.followers.all.add(follower)
        if follower.player and not follower.only_watches:
            self._returned.add(follower.player)
        self.prompt()

    def remove(self, follower: Follower) -> None:
        self.followers.all.discard(follower)
        self.prompt()

    def prompt(self) -> None:
        """Has a change told at once, unless the tournament is large and a tick is coming."""
        if self.is_over or len(self._stored.tournament.entrants) <= PROMPT_UP_TO:
            self._tick_soon()

    def close(self, why: Code | None = None) -> None:
        """With no reason, the sockets are meant to connect again."""
        if not self._is_closed:
            self._is_closed = True
            if self._timer:
                self._timer.cancel()
            self.followers.dismiss(why)
            self._on_close()

    def _on_timer(self) -> None:
        clock = self._site.clock
        self._timer = clock.call_at(clock.now() + TICK_EVERY_MS, self._on_timer)
        if self._rests_left and self.followers.all:
            self._rests_left -= 1
        else:
            if self.is_over:
                self._rests_left = self._count_finished() // FINISHED_TICKS_A_SECOND
            self._tick_soon()

    def _tick_soon(self) -> None:
        if not (self._is_queued or self._is_closed):
            self._is_queued = True
            self._site.tasks.start(self._tick())

    async def _tick(self) -> None:
        async with self._one_at_a_time:
            self._is_queued = False
            site, now = self._site, self._site.clock.now()
            if not site.ownership.enforce(now) or self._is_closed:
                return
            passed_ms, returned = round(now - self._ticked_at), set(self._returned)
            if passed_ms > LONGEST_STEP_MS:
                passed_ms, self._clock = 0, self._patient(self._clock)
            # The clock begins with the tick that finds the tournament running.
            passed_ms *= self._stored.tournament.stage == "running"
            here = (
                self.followers.players,
                returned,
                self._presence.of(self._stored.id),
                site.tables.capacity.room,
                seconds(site.clock),
            )
            tick = Tick(self._stored.epoch, self._clock, passed_ms, *here)
            try:
                result = await site.database.write(
                    run_tick, self._stored.id, tick, site.tables.deal
                )
            except NotOwner:
                self.close()
            except StoreError:
                pass  # the journal logs an outage, and the next tick tries again
            else:
                self._ticked_at, self._returned = now, self._returned - returned
                await self._follow(result, now)

    async def _follow(self, result: TickResult | None, now: float) -> None:
        if result is None or self._is_closed:
            self.close(Code.NO_SUCH_GAME)
            return
        self._stored, self._clock = result.stored, result.stored.tournament.clock
        self.followers.follow(result)
        if now - self._tables_found_at >= FIND_TABLES_EVERY_MS:
            self._tables_found_at = now
            await self._find_tables()
        tournament = result.stored.tournament
        has_players = tournament.stage == "running" and result.connected
        if self.followers.all or has_players or tournament.runs_unattended:
            self._attended_at = now
        elif now - self._attended_at >= STAYS_UNATTENDED_MS:
            self.close()

    async def _find_tables(self) -> None:
        """Loads the games that a restart has left with no table, so that their timeouts run."""
        for pairing in self._stored.tournament.playing:
            if pairing.game and pairing.game not in self._site.tables:
                with suppress(RequestError, StoreError):
                    await self._site.tables.find(pairing.game)

    @staticmethod
    def _patient(clock: TournamentClock) -> TournamentClock:
        """A tournament that has begun gives its players time to find their way back."""
        return TournamentClock(clock.ms, clock.ms and clock.ms + PATIENCE_AFTER_A_GAP_MS)
