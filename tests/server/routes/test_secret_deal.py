"""Today's daily deal is replayed with no word of a card that stayed face down."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from bs4 import BeautifulSoup

from spit.records.logged import logged
from spit.records.read import read_value
from spit.records.replay import replay
from spit.rules.view import view_of
from spit.server.site import SITE
from spit.store import games
from tests.support.dailies import daily_with_a_card, daily_won, next_day
from tests.support.history import load_game
from tests.support.host import PerfectNetwork
from tests.support.visits import resign, text_of


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture(params=["given up", "won"])
async def player(request, http, clock):
    if request.param == "won":
        return await daily_won(http, clock)
    client = await daily_with_a_card(http, clock)
    await resign(client)
    return client


def stored_record(http, game):
    with http.app[SITE].database.transaction() as db:
        return load_game(db, game).record


def views_of(record):
    ends = range(len(record.actions) + 1)
    return [view_of(replay(replace(record, actions=record.actions[:n])).position) for n in ends]


async def test_the_page_is_the_same_wherever_the_unseen_cards_lay(http, clock, player):
    """What was seen is taken from the socket, so this owes nothing to the code that hides."""
    seen = set(re.findall(r'"([2-9TJQKA][CDHS])"', "".join(player.texts)))
    record, path = stored_record(http, player.game), f"/games/{player.game}"
    unseen = [card for card in record.opening.pack if card not in seen]
    assert len(unseen) > 5

    async def page_with_the_unseen_shuffled(seed):
        others = Random(seed).sample(unseen, len(unseen))
        pack = tuple(card if card in seen else others.pop() for card in record.opening.pack)
        with http.app[SITE].database.transaction() as db:
            dealt = replace(record, opening=record.opening._replace(pack=pack))
            games.change(db, player.game, opening=logged(dealt).opening)
        return await text_of(http, path)

    pages = {await text_of(http, path), *[await page_with_the_unseen_shuffled(n) for n in range(3)]}
    assert len(pages) == 1
    sent = read_value(json.loads(BeautifulSoup(pages.pop(), "html.parser").find(id="record").text))
    assert views_of(sent) == views_of(record)

    next_day(clock, 2)
    assert await page_with_the_unseen_shuffled(0) != await page_with_the_unseen_shuffled(1)
