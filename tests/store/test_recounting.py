"""What format 0009 did not keep is worked out from its games, on SQLite and on PostgreSQL."""

from sqlalchemy import insert

from spit.lobby import friendship
from spit.store import friends, history, migrations, players
from tests.support.formats import back_to


def add_player(db, tables, id, played, streak=0, best_streak=0):
    """Each game is its kind, whether it was won, and optionally its cards and level."""
    rating = {"rating": 1500, "deviation": 350, "volatility": 0.06, "barred": False}
    counts = {"finished": len(played), "streak": streak, "best_streak": best_streak}
    db.execute(insert(tables["players"]), {"id": id, "created_at": 0, **counts, **rating})
    for number, (kind, won, *terms) in enumerate(played, 1):
        opening, level = terms or ("", 1)
        game = {"id": f"{id}{number}", "kind": kind, "opening": opening, "relaxed": False}
        game["setup"] = f'{{"kind":"{kind}","level":{level}.0,"rules":"spit"}}'
        ending = {"started_at": 0, "ended_at": 0, "winner": int(not won), "reason": "rounds"}
        db.execute(insert(tables["games"]), game | ending)
        seat = {"game": game["id"], "seat": 0, "player": id, "key_hash": "", "number": number}
        db.execute(insert(tables["seats"]), seat | {"cards": 15, "race_ms": 30_000})


def test_stored_tournament_games_join_the_totals_and_the_streak(db):
    tables = back_to(db, "0009")
    won, lost = ("tournament-round", True), ("tournament", False)
    add_player(db, tables, "winner", [("computer", False), won, ("daily", False), won])
    add_player(db, tables, "loser", [("computer", True), lost], streak=1, best_streak=7)
    add_player(db, tables, "veteran", [("friend", True), won], streak=5, best_streak=5)
    add_player(db, tables, "absent", [("computer", True)], streak=3, best_streak=4)
    migrations.bring_up_to_date(db, "the old database")
    found = {}
    for player in (players.by_id(db, id) for id in ("winner", "loser", "veteran", "absent")):
        totals = [(row.games, row.wins, row.best_speed) for row in history.by_level(db, player.id)]
        found[player.id] = (totals, player.streak, player.best_streak)
    assert found == {
        "winner": ([(2, 2, 30)], 2, 2),
        "loser": ([(1, 0, 30)], 0, 7),
        "veteran": ([(1, 1, 30)], 6, 6),
        "absent": ([], 3, 4),
    }


def test_a_stored_try_is_told_from_a_past_deal(db):
    tables = back_to(db, "0009")
    add_player(db, tables, "asha", [("computer", True, "hers", 4), ("challenge", True, "hers", 4)])
    tries = [("challenge", True, "hers", 4)] * 2 + [("challenge", True, "gone", 14)]
    deals = [("daily", True, "monday", 4), ("challenge", True, "monday", 4)]
    add_player(db, tables, "ravi", tries + deals)
    first = {"challenge": "asha1", "owner": "asha", "player": "ravi", "game": "ravi1"}
    db.execute(insert(tables["answers"]), first | {"seen": True, "answered_at": 0})
    migrations.bring_up_to_date(db, "the old database")
    listed = {
        id: [past.challenge for past in reversed(history.finished(db, id, 10))]
        for id in ("asha", "ravi")
    }
    assert listed == {"asha": [None, "asha1"], "ravi": ["asha1", "asha1", "deleted", None, None]}


def test_daily_friends_carry_over_with_the_score_of_their_games(db):
    tables = back_to(db, "0009")
    add_player(db, tables, "asha", [("friend", n % 3 > 0) for n in range(7)] + [("computer", True)])
    add_player(db, tables, "dev", [])
    for number in range(1, 8):
        seat = {"game": f"asha{number}", "seat": 1, "key_hash": "", "number": number}
        db.execute(insert(tables["seats"]), seat | {"player": "dev"})
    for player, friend in (("asha", "dev"), ("dev", "asha")):
        db.execute(insert(tables["friends"]), {"player": player, "friend": friend, "since": 0})
    migrations.bring_up_to_date(db, "the old database")
    pair = friends.pair_of(db, "asha", "dev")
    assert (pair.wins, pair.losses, pair.results) == (4, 3, "wlwwl")
    assert friends.pair_of(db, "dev", "asha") == pair.turned()
    assert pair.share_times and not pair.are_friends
    pair = friendship.give_order(db, "asha", "dev", "add", 1)
    assert pair.share_times and not pair.are_friends
    assert friendship.give_order(db, "dev", "asha", "add", 1).are_friends
