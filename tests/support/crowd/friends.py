"""A crowd of friends, who call and block each other. docs/measurements.md gives the method."""

import asyncio
from itertools import combinations, product
from unittest.mock import patch

from spit.errors import RequestError
from spit.lobby import calling, friendship
from spit.lobby.secret import hashed
from spit.store import players
from spit.store.database import Database
from tests.support.crowd.checks import Checks
from tests.support.crowd.lobby import AtTheLobby
from tests.support.crowd.server import FIRST_DAY

CIRCLE = 4
"""Everyone begins as a friend of the others among so many, so that calls cross. The first circle
has blocked half of the second."""
CALL_ENDS_WITHIN_S = 300 + 65

SCORES = """
    SELECT player, friend, wins, results, (
        SELECT group_concat(letter, '') FROM (
            SELECT iif(winner = mine.seat, 'w', 'l') AS letter FROM games
            JOIN seats mine ON mine.game = games.id AND mine.player = friends.player
            JOIN seats theirs ON theirs.game = games.id AND theirs.player = friends.friend
            WHERE ended_at IS NOT NULL AND called_off IS NULL ORDER BY mine.number)
    ) AS played FROM friends"""
TOGETHER = """
    SELECT games.id, host.player AS host, guest.player AS guest, called, (
        SELECT count(*) FROM friends WHERE stance = 'blocked'
        AND player IN (host.player, guest.player) AND friend IN (host.player, guest.player)
    ) AS blocks FROM games
    JOIN seats host ON host.game = games.id AND host.seat = 0
    JOIN seats guest ON guest.game = games.id AND guest.seat = 1 WHERE ended_at IS NULL"""
RINGING = "SELECT id, started_at FROM games WHERE called IS NOT NULL AND inviting"
CALLED_IN_A_GAME = """
    SELECT call.id FROM games call JOIN seats ON seats.player = call.called
    JOIN games ON games.id = seats.game AND games.ended_at IS NULL AND NOT games.inviting
    WHERE call.inviting"""


class FriendsChecks(Checks):
    def __init__(self, *given):
        super().__init__(*given)
        self.seated, self.answered, self.in_mid_game = set(), set(), set()

    def after_write(self):
        super().after_write()
        for game, host, guest, called, blocks in self._db.execute(TOGETHER).fetchall():
            if blocks and (game, guest) not in self.seated:
                self.faults.add(("block", f"{host} and {guest} were seated at {game}"))
            if called and called != guest:
                self.faults.add(("call", f"{guest} took the seat that was for {called}"))
            self.seated.add((game, guest))
            self.answered.update([game] if called else [])
        self.in_mid_game.update(id for (id,) in self._db.execute(CALLED_IN_A_GAME))

    def once_calls_are_over(self, reports, now):
        for id, started_at in self._db.execute(RINGING):
            if now - started_at > CALL_ENDS_WITHIN_S:
                self.faults.add(("call", f"{id} has not ended"))
        for number, report in enumerate(reports):
            if report["sight"] and report["sight"]["isCalledByFriend"]:
                self._note("call", number, "is still being called")

    def the_next_day(self, reports):
        super().the_next_day(reports)
        scores = {(row["player"], row["friend"]): row for row in self._db.execute(SCORES)}
        for pair, row in scores.items():
            played = row["played"] or ""
            if (row["wins"], row["results"]) != (played.count("w"), played[-5:]):
                self.faults.add(("score", f"{pair} have {tuple(row)[2:]}"))
        for number, report in enumerate(reports):
            for friend in report["sight"]["friends"] if report["sight"] else ():
                played = scores[self._player(number), friend["id"]]["played"] or ""
                if (friend["wins"], friend["losses"]) != (played.count("w"), played.count("l")):
                    self._note("score", number, f"is shown {friend} after {played}")

    def _player(self, number):
        query = "SELECT player FROM devices WHERE secret_hash = ?"
        return self._db.execute(query, [self._device(number)]).fetchone()[0]


class AmongFriends(AtTheLobby):
    checks = FriendsChecks
    visitors = "befriend"

    async def _live(self):
        self._make_friends()
        with patch.object(calling, "call", self._counted(calling.call)):
            story = await super()._live()
        checks = self._checks
        story.counts["calls: answered"] = len(checks.answered)
        story.counts["calls: came in mid-game"] = len(checks.in_mid_game)
        return story

    async def _after_the_calm(self):
        await asyncio.sleep(CALL_ENDS_WITHIN_S)
        now = self._process.date_time().timestamp()
        self._checks.once_calls_are_over(self._order("report"), now)

    def _make_friends(self):
        database, now = Database(self._data), int(FIRST_DAY.timestamp())
        with database.transaction() as db:
            ids = []
            for number, link in enumerate(self._links):
                link.cookie = f"spit_guest={number:032}"
                ids.append(players.ensure(db, hashed(f"{number:032}"), now).id)
            for at in range(0, len(ids), CIRCLE):
                for one, other in combinations(ids[at : at + CIRCLE], 2):
                    friendship.give_order(db, one, other, "add", now)
                    friendship.give_order(db, other, one, "add", now)
            for one, other in product(ids[:CIRCLE], ids[CIRCLE::2]):
                friendship.give_order(db, one, other, "block", now)
        database.close()

    def _counted(self, call):
        def count(*given):
            try:
                placed = call(*given)
            except RequestError as refusal:
                self._counts[f"calls: refused, {refusal.code}"] += 1
                raise
            self._counts[f"calls: {'placed' if isinstance(placed, str) else 'crossed'}"] += 1
            return placed

        return count
