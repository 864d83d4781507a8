"""What keeps a class from waiting for a page. benchmarks/site has the times."""

import asyncio
from itertools import combinations

from spit.lobby.appearance import Reader
from spit.store import challenges, games, players, tournaments
from spit.tournament import running
from tests.support.costs import statements
from tests.support.history import played, store_game
from tests.support.tournaments import entered
from tests.support.visits import text_of


async def test_a_challenges_page_takes_as_many_statements_however_many_have_tried(http, site):
    with site.database.transaction() as db:
        challenge, owner = store_game(db, "owner", played(0), 0), players.ensure(db, "owner", 0)

    async def statements_after(newcomers):
        with site.database.transaction() as db:
            for cookie in newcomers:
                game, player = store_game(db, cookie, played(0), 0), players.ensure(db, cookie, 0)
                games.change(db, game, challenge=challenge)
                challenges.answer(db, challenge, owner.id, player.id, game, 0)
        with statements() as sent:
            assert Reader("en").nickname_of(player) in await text_of(
                http, f"/challenge/{challenge}"
            )
        return len(sent)

    assert await statements_after("a") == await statements_after("bcdef")


async def test_a_class_opens_the_largest_tournament_with_no_time_passing(http, site):
    tournament = entered("round-robin", 200)
    for pair in combinations(range(200), 2):
        running.seat(tournament, pair, "game")
        running.settle(tournament, tournament.playing[0], pair[0], played=True)
    tournament.organisers = []
    for entrant in tournament.entrants:
        entrant.player = None
    with site.database.transaction() as db:
        tournaments.create(db, tournaments.Stored("largest", None, 0, tournament), 0)
    pupils = asyncio.gather(*(http.get("/tournaments/largest") for _ in range(40)))
    assert {answer.status for answer in await asyncio.wait_for(pupils, 60)} == {200}


async def test_an_order_that_concerns_no_entrant_touches_none(http):
    id = (await (await http.post("/api/tournaments")).json())["id"]
    with statements() as sent:
        assert (await http.post(f"/api/tournaments/{id}/pause")).status == 200
    assert sent and not [sql for sql, _ in sent if "entries" in sql or "entrants" in sql]
