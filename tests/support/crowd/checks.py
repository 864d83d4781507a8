"""What must hold of a crowd. It reads the database with plain SQL, and shares no server code."""

import sqlite3
from hashlib import sha256

IN_TWO_GAMES = """
    SELECT player FROM seats JOIN games ON games.id = game
    WHERE ended_at IS NULL GROUP BY player HAVING count(*) > 1"""
SEATS = """
    SELECT * FROM seats JOIN games ON games.id = game
    JOIN devices ON devices.player = seats.player WHERE secret_hash = ?"""
RATING = """
    SELECT rating FROM players JOIN devices ON player = players.id WHERE secret_hash = ?"""


class Checks:
    def __init__(self, database, links):
        self.faults = set()
        """Each is the promise that was broken, and how."""
        self._db = sqlite3.connect(database)
        self._db.row_factory = sqlite3.Row
        self._links = links

    def close(self):
        self._db.close()

    def after_write(self):
        if self._db.execute(IN_TWO_GAMES).fetchone():
            self.faults.add(("two games", "someone is in two games"))

    def when_calm(self, reports):
        """Nobody has acted for minutes, so only invitations are open and every page has heard."""
        for number, report in enumerate(reports):
            seats, sight = self._seats(number), report["sight"]
            going = {id for id, seat in seats.items() if seat["ended_at"] is None}
            for how in report["unasked"]:
                self._note("asking", number, how)
            for wait in report["endless"]:
                self._note("deadline", number, f"was shown {wait} with no end")
            if sight is None or (sight["panel"] == "notice" and not sight["game"]):
                continue
            if sight["trouble"]:
                self._note("agreement", number, f"is still {sight['trouble']}")
            if sight["isOffering"]:
                self._note("deadline", number, "is still offering")
            shown = {sight["game"]} if sight["game"] and not sight["isOver"] else set()
            if shown and sight["panel"] not in ("invite", "away"):
                self._note("deadline", number, "is still in a game")
            # An invitation may wait for the next load, if it is another tab's, or its request
            # came after the page had given up on it, or the page has been sent to look elsewhere.
            is_elsewhere = sight["isLookingOn"] or going.isdisjoint(sight["satAt"])
            can_wait = not shown and is_elsewhere and all(seats[id]["code"] for id in going)
            if shown != going and not can_wait and going != {sight["waitsAt"]}:
                self._note("agreement", number, f"sees {sight} but is in {going}")

    def after_the_longest_search(self, reports):
        for number, report in enumerate(reports):
            if report["sight"] and report["sight"]["isSeeking"]:
                self._note("deadline", number, "is still seeking")

    def the_next_day(self, reports):
        """Everyone has opened the site again."""
        for number, report in enumerate(reports):
            seats = self._seats(number)
            if self._links[number].is_two_guests:
                self._note("agreement", number, "became two guests")
            for id, seat in seats.items():
                if seat["ended_at"] is None:
                    self._note("deadline", number, f"is still in {id}")
                elif not seat.get("called_off") and report["told"].get(id) != seat["winner"]:
                    self._note("outcome", number, f"was not told who won {id}")
                if seat["rating_after"] is not None and id not in report["playedIn"]:
                    self._note("rating", number, f"played no card in {id}, which was rated")
            for id in report["told"].keys() - seats.keys():
                self._note("agreement", number, f"was told of {id}, and had no seat there")
            if not all("grantedAt" in wish for wish in report["wishes"]):
                self._note("agreement", number, "has a wish that never reached the server")
            ratings = [seat["rating_after"] for seat in seats.values()]
            for (rating,) in self._db.execute(RATING, [self._device(number)]):
                if rating not in (1500, *ratings):
                    self._note("rating", number, "has a rating that no game gave")

    def endings(self):
        """How each game ended, to show what the crowd got up to."""
        games = map(dict, self._db.execute("SELECT * FROM games WHERE ended_at IS NOT NULL"))
        return [game.get("called_off") or game["reason"] for game in games]

    def _seats(self, number):
        return {row["game"]: dict(row) for row in self._db.execute(SEATS, [self._device(number)])}

    def _device(self, number):
        return sha256((self._links[number].cookie or "").partition("=")[2].encode()).hexdigest()

    def _note(self, promise, number, how):
        self.faults.add((promise, f"visitor {number} {how}"))
