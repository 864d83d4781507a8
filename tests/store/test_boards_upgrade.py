"""The boards are right as soon as format 0013 is reached, on SQLite and on PostgreSQL."""

from collections import Counter
from datetime import UTC, datetime

from sqlalchemy import insert

from spit.lobby import boards
from spit.store import migrations, players
from tests.support.formats import back_to

MONDAY = datetime(2030, 1, 14, tzinfo=UTC)
START = int(MONDAY.timestamp())


def test_the_week_and_todays_times_are_taken_from_the_stored_games(db):
    tables, finished = back_to(db, "0012"), Counter()
    counts = {"created_at": 0, "finished": 0, "streak": 0, "best_streak": 0, "barred": False}
    for id in ("a", "b", "c", "bot"):
        db.execute(insert(tables["players"]), {"id": id, **counts, **players.FIRST_RATING})

    def add_game(seated, at=START, reaction_ms=600):
        """The first of them wins."""
        id = str(finished.total())
        game = {"id": id, "kind": "", "setup": "", "opening": "", "relaxed": False, "winner": 0}
        db.execute(insert(tables["games"]), game | {"started_at": at, "ended_at": at})
        for seat, player in enumerate(seated):
            finished[player] += 1
            row = {"game": id, "seat": seat, "player": player, "key_hash": "", "cards": 30}
            row |= {"number": finished[player], "reaction_ms": reaction_ms}
            db.execute(insert(tables["seats"]), row | {"bot": "Robo" if player == "bot" else None})
        return id

    add_game("ca", at=START - 1)
    add_game("cb", reaction_ms=90)
    for seated in ("ab", "ab", "ac", "ba", ["b", "bot"], ["bot", "c"], "cc"):
        add_game(seated)
    for player, reaction_ms in (("a", 90), ("b", 600), ("bot", 600)):
        row = {"player": player, "day": "2030-01-14", "streak": 1, "ms": 40_000}
        db.execute(
            insert(tables["daily_tries"]), row | {"game": add_game([player], START, reaction_ms)}
        )
    migrations.bring_up_to_date(db, "the old database")
    found = boards.for_everyone(db, None, MONDAY.date(), START + 6 * 86_400)
    assert [(each.player.id, each.value) for each in found.weekly] == [("a", 2), ("b", 1)]
    assert [each.player.id for each in found.daily] == ["b"]
