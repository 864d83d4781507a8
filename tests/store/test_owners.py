from contextlib import closing
from dataclasses import replace

import pytest

from spit.jobs.storing import closing_of
from spit.records.record import Record
from spit.server.live import transactions
from spit.server.live.snapshots import Ending, Progress
from spit.store import games, nodes
from spit.store.database import Database
from spit.store.errors import NotOwner
from spit.store.games import Batch, StoredGame
from spit.store.nodes import Node
from spit.table.messages import Setup
from tests.support.history import load_game, played


def test_once_a_game_is_taken_over_its_former_owner_can_write_nothing(tmp_path, postgres):
    game = played(0)
    held = StoredGame("g", Setup(), Record(game.record.opening), 0, owner="old")
    with closing(Database(tmp_path, postgres.new_database())) as base, base.transaction() as db:
        for id in ("old", "new"):
            nodes.report(db, Node(id, f"{id}:1", "secret"))
        games.create(db, held)
        assert nodes.claim(db, "g", "new").id == "old"
        assert not nodes.strike_off(db, "old", silent_for_ms=60_000)
        assert nodes.strike_off(db, "old", silent_for_ms=0)
        assert nodes.claim(db, "g", "new") is None

        late = Progress(Batch("g", 0, game.record.actions[:5], ()), held.epoch, False)
        assert transactions.append(db, [late], again=False) == {("g", held.epoch)}
        with pytest.raises(NotOwner):
            ending = Ending(replace(held, record=game.record), game.result, (), 1)
            transactions.finish(db, ending, closing_of(game.record, held.setup))
        with pytest.raises(NotOwner):
            games.discard(db, held)
        stored = load_game(db, "g")
        assert (len(stored.record.actions), stored.ended_at) == (0, None)
