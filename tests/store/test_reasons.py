"""Format 0014 gives stored tournament games their reasons, and unnames removed entrants."""

import json

from sqlalchemy import insert, select

from spit.store import migrations, players, schema
from tests.support.formats import back_to


def test_old_results_get_their_reasons_and_the_removed_lose_their_names(db):
    tables = back_to(db, "0013")

    def add(table, **row):
        db.execute(insert(tables[table]), row)

    facts = {"changed_at": 0, "epoch": 0, "name": "", "stage": "over", "runs_unattended": False}
    add("tournaments", id="cup", content="{}", **facts)
    counts = {"created_at": 0, "finished": 0, "streak": 0, "best_streak": 0, "barred": False}
    for number, state in enumerate(("in", "removed")):
        add("players", id=state, **counts, **players.FIRST_RATING)
        entrant = {"player": state, "name": "removed", "state": state}
        add("entrants", tournament="cup", number=number, content=json.dumps(entrant))
    game = {"kind": "tournament", "setup": "{}", "opening": "", "started_at": 0, "relaxed": False}
    for number, reason in enumerate(("cards", "resigned", "left")):
        add("games", id=reason, reason=reason, tournament="cup", **game)
        add("pairings", tournament="cup", number=number, first=0, second=1, game=reason, winner=0)
        for seat, player in enumerate(("in", "removed")):
            add("seats", game=reason, seat=seat, player=player, key_hash="", alias="Typed")
    migrations.bring_up_to_date(db, "the old database")
    whys = db.scalars(select(schema.pairings.c.why).order_by("number")).all()
    assert whys == [None, "resigned", "timed_out"]
    aliases = db.execute(select(schema.seats.c.player, schema.seats.c.alias)).all()
    assert {*aliases} == {("in", "Typed"), ("removed", None)}
