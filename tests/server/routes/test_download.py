"""The download has all that the schema holds of a player, so a new table cannot be forgotten."""

import json
from itertools import count

from sqlalchemy import Boolean, Double, Integer, LargeBinary, insert

from spit.lobby.secret import hashed
from spit.store import held, players, schema, tournaments
from spit.tournament.state import Terms, Tournament
from tests.support.client import new_game
from tests.support.history import played, store_game
from tests.support.visits import secret_of

NOBODYS = {"daily_deals", "daily_times", "host_notes", "nodes", "reports"}
"""The tables that hold nothing of a player."""
WHOLE_ELSEWHERE = {"games", "batches", "logs", "tournaments", "entrants", "pairings"}
"""Those that are handed over as records and results, which their own tests read."""
SECRETS = {"secret_hash", "key_hash", "link_hash"}


def ties_to_a_player(table):
    return [key.parent for key in table.foreign_keys if key.column is schema.players.c.id]


def test_every_table_is_tied_to_a_player_or_known_not_to_be():
    untied = {name for name, table in schema.metadata.tables.items() if not ties_to_a_player(table)}
    assert untied == NOBODYS | WHOLE_ELSEWHERE | {"players"}


def marked_row(db, table, ids, marks):
    """A row with a value of its own in each column, and those values."""
    row, values = {}, {}
    for column in table.c:
        mark = next(marks)
        if column.foreign_keys:
            row[column.name] = ids[next(iter(column.foreign_keys)).column.table.name]
        elif column is schema.seats.c.seat:
            row[column.name] = 1
        elif column.name == "kind":  # a drill's is that of its totals
            row[column.name] = values[column.name] = f"of{ids['players']}"
        elif isinstance(column.type, Boolean):
            row[column.name] = False
        elif isinstance(column.type, LargeBinary):
            row[column.name], values[column.name] = held.packed(str(mark).encode()), mark
        else:
            is_number = isinstance(column.type, Integer | Double)
            value = mark if is_number else str(mark)
            # What is held lapses, and so has to lie in the future.
            row[column.name] = values[column.name] = (
                value * 1000 if column.name == "until" else value
            )
    db.execute(insert(table), row)
    return values


async def test_each_column_of_each_row_about_the_player_is_in_it_and_nobody_elses(http, site):
    await new_game(http)
    marks, planted = count(7_000_001), {}
    with site.database.transaction() as db:
        tournaments.create(db, tournaments.Stored("t", None, 0, Tournament(Terms(), [])), 0)
        for who, device in (("mine", hashed(secret_of(http))), ("theirs", "another device")):
            game = store_game(db, device, played(0), 0)
            ids = {"players": players.by_cookie(db, device).id, "games": game, "tournaments": "t"}
            planted[who] = {
                f"{table.name}.{name}": value
                for table in schema.metadata.sorted_tables
                if ties_to_a_player(table)
                for name, value in marked_row(db, table, ids, marks).items()
            }
    text = await (await http.get("/privacy/export")).text()
    json.loads(text)
    missing = {name for name, value in planted["mine"].items() if str(value) not in text}
    assert {name.partition(".")[2] for name in missing} <= SECRETS, missing
    secret = [value for name, value in planted["mine"].items() if name.partition(".")[2] in SECRETS]
    assert [each for each in (*secret, *planted["theirs"].values()) if str(each) in text] == []
