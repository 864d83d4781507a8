"""What must hold of a tournament. It reads the database with plain SQL, and scores it anew."""

import json
from collections import Counter

from tests.support.crowd.checks import Checks

GAMES = """
    SELECT games.*, (SELECT player FROM seats WHERE game = games.id AND seat = winner) AS victor
    FROM games WHERE tournament IS NOT NULL"""
ENTRANTS = "SELECT content FROM entrants ORDER BY number"
RESULTS = "SELECT game, winner, first, second FROM pairings ORDER BY number"


class TournamentChecks(Checks):
    def at_the_end(self, standings, reports):
        """It may wait for its players only while none of those who have a game to come is there."""
        for number, sight in enumerate(report["sight"] for report in reports):
            if sight is None or sight["trouble"] or sight["standings"] is None:
                self._note("agreement", number, f"cannot see the tournament: {sight}")
            elif standings["stage"] != "over":
                if (
                    sight["row"]
                    and sight["row"]["doing"] != "done"
                    and standings["stage"] != "lobby"
                ):
                    self._note("deadline", number, f"is still waiting: {sight}")
            elif sight["isInAGame"] or _scores(sight["standings"]) != _scores(standings):
                self._note("agreement", number, f"sees {sight} and not {standings}")

    def the_next_day(self, standings, reports):
        if standings["stage"] not in ("lobby", "over"):
            self.faults.add(("deadline", "the tournament has not ended"))
        games = {row["id"]: dict(row) for row in self._db.execute(GAMES)}
        players = [json.loads(content)["player"] for (content,) in self._db.execute(ENTRANTS)]
        played = [(pair, game, winner) for game, winner, *pair in self._db.execute(RESULTS)]
        counted = sorted((game, players[winner]) for _, game, winner in played if game)
        decided = sorted((id, g["victor"]) for id, g in games.items() if not g["called_off"])
        if counted != decided:
            self.faults.add(("points", f"{counted} were counted, and {decided} played"))
        self._check_points(standings, played)
        for number, report in enumerate(reports):
            for how in report["unasked"]:
                self._note("asking", number, how)
            for id, winner in report["told"].items():
                if id in games and not games[id]["called_off"] and games[id]["winner"] != winner:
                    self._note("outcome", number, f"was shown another winner of {id}")

    def _check_points(self, standings, played):
        format = standings["terms"]["format"]
        points, wins, games, streaks = Counter(), Counter(), Counter(), Counter()
        for pair, _, winner in (each for each in played if each[2] is not None):
            points[winner] += 4 if format == "timed" and streaks[winner] >= 2 else 2
            wins[winner] += 1
            for number in pair:
                games[number] += 1
                streaks[number] = streaks[number] + 1 if number == winner else 0
        for number, *shown in _scores(standings):
            if shown != [points[number], wins[number], games[number]]:
                self.faults.add(("points", f"entrant {number} has {shown} after {played}"))
        meetings = Counter(frozenset(pair) for pair, _, _ in played)
        if format != "timed" and max(meetings.values(), default=0) > 1:
            self.faults.add(("points", f"two have met twice in {played}"))
        if format == "knockout" and max((games - wins).values(), default=0) > 1:
            self.faults.add(("points", f"someone has lost twice in {played}"))


def _scores(standings):
    return [
        [row[key] for key in ("number", "points", "wins", "games")] for row in standings["players"]
    ]
