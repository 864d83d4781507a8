import re
from pathlib import Path

import spit
from spit.table.kinds import KINDS, Traits
from tests.support.client import Client, new_game
from tests.support.diagram import position
from tests.support.positions import WINNING_CARD
from tests.support.visits import result_of


async def test_a_new_kind_of_game_is_one_row(serve, monkeypatch):
    monkeypatch.setitem(KINDS, "drill", Traits(kept=True, counted=True, one_round=True))
    http = await serve(deal=lambda *_: position(WINNING_CARD))
    ticket = await new_game(http, kind="drill", level=3)
    client = await Client.sit(http, ticket)
    assert (client.welcome["setup"]["kind"], client.welcome["traits"]["one_round"]) == (
        "drill",
        True,
    )
    await client.ask("play", stack=0, card="7H", pile=1)
    assert (await result_of(client))["winner"] == 0
    assert "<dt>Wins</dt><dd>1</dd>" in await (await http.get("/stats")).text()
    assert (await http.get(f"/games/{ticket['game']}")).status == 200


async def test_the_welcome_spells_out_the_rules(http):
    ticket = await new_game(http, rules="no-wrap+speed+least-gap=1:500")
    assert (await Client.sit(http, ticket)).welcome["rules"] == {
        "name": "speed+no-wrap+least-gap=1:500",
        "game": "speed",
        "house": ["no-wrap"],
        "fitting": {"own_rank": False, "king_joins_ace": False, "other_colour_only": False},
        "stack_count": 5,
        "in_rounds": False,
        "in_hand": True,
        "either_chooses": False,
        "extra_cards": [0, 0],
        "least_gap_ms": [0, 500],
    }


async def test_a_kind_with_a_route_of_its_own_cannot_be_asked_for(http):
    for kind in ("match", "practice"):
        response = await http.post("/api/games", json={"kind": kind})
        assert (response.status, (await response.json())["code"]) == (400, "malformed")


def test_no_code_compares_a_kind_by_name():
    comparison = re.compile(rf"""kind\s*(?:[=!]==?|(?:not )?in)\W*["'](?:{"|".join(KINDS)})["']""")
    sources = [
        p for p in Path(spit.__file__).parent.rglob("*") if p.suffix in (".py", ".js", ".html")
    ]
    assert comparison.search('setup.kind in ("friend", "match")')
    assert [path.name for path in sources if comparison.search(path.read_text("utf-8"))] == []
