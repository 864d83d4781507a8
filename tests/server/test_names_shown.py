"""Who does see a typed name, and when that changes. test_what_strangers_see.py has who does not."""

import pytest

from spit.lobby.names import read_nickname, worded
from spit.server.process import housekeeping
from spit.store.nicknames import Nickname
from tests.support.calls import Page
from tests.support.client import Client
from tests.support.entrants import Entrant, Meeting, a_card_each
from tests.support.host import PerfectNetwork
from tests.support.town import MARK, Town
from tests.support.visits import matched, nickname_of, text_of

ASHA, RAVI, HINDI = f"{MARK}Asha", f"{MARK}Ravi", {"params": {"lang": "hi"}}


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def town(serve, stranger, clock):
    return Town(await serve(deal=a_card_each), stranger, clock)


@pytest.fixture
async def two(town):
    return await town.person("Asha"), await town.person("Ravi")


async def names_at(client):
    await client.catch_up()
    return {each["name"] for each in client.company["people"] if each}


def watching(http, game, **options):
    return Client.sit(http, {"game": game, "watch": True}, **options)


async def test_two_strangers_see_nicknames_until_both_agree_at_the_result(town, two):
    asha, ravi = two
    hers, his = await matched(two, town.clock, **HINDI)
    assert await names_at(hers) == {ASHA, await nickname_of(ravi, "hi")}
    await town.finish(hers, his, leave=False)
    await town.order(asha, "add", game=hers.game)
    assert await names_at(his) == {RAVI, await nickname_of(asha, "hi")}
    await town.order(ravi, "add", game=hers.game)
    assert await names_at(hers) == await names_at(his) == {ASHA, RAVI}
    assert RAVI in await text_of(asha, "/games?lang=en")


async def test_an_invitations_two_see_names_and_a_watcher_only_a_friends(town, two):
    (asha, ravi), mira = two, await town.person("Mira")
    await town.finish(*await town.invited(asha, mira))
    hers, his = await town.invited(asha, ravi)
    assert await names_at(hers) == await names_at(his) == {ASHA, RAVI}
    friend = await watching(mira, hers.game)
    anyone = await watching(town.stranger(town.http), hers.game, **HINDI)
    assert await names_at(friend) == {ASHA, await nickname_of(ravi)}
    assert await names_at(anyone) == {await nickname_of(each, "hi") for each in two}
    assert ASHA in await text_of(mira, f"/join/{hers.company['code']}")

    await town.order(asha, "block", friend=town.id_of(mira))
    assert await friend.closed() == 1001
    assert ASHA not in await names_at(await watching(mira, hers.game))


async def test_ending_a_friendship_takes_the_name_out_of_the_games_that_they_played(town, two):
    asha, ravi = two
    seats = await town.invited(asha, ravi)
    await town.finish(*seats)
    pages = ("/games", f"/games/{seats[0].game}", "/privacy/export")
    assert [ASHA in await text_of(ravi, page) for page in pages] == [True] * 3
    await town.order(asha, "remove", friend=town.id_of(ravi))
    assert [ASHA in await text_of(ravi, page) for page in pages] == [False] * 3


async def test_a_call_is_worded_for_each_page_that_listens(town, two):
    asha, ravi = two
    hers, _ = await matched(two, town.clock)
    await hers.socket.close()
    for language in ("en", "hi"):
        page = await Page.open(asha, params={"lang": language})
        call = page.first["call"] or await page.called()
        assert call["name"] == await nickname_of(ravi, language)


async def test_a_barred_players_name_leaves_their_friends_pages_and_table(town, two):
    asha, ravi = two
    await town.finish(*await town.invited(asha, ravi))
    hers, _ = await town.invited(asha, ravi)
    town.change(ravi, barred=True)
    for page in ("/", "/friends", "/games", f"/friends/{town.id_of(ravi)}"):
        assert RAVI not in await text_of(asha, page)
    await hers.send("visible", visible=False)  # so that the invitation waits
    await hers.catch_up()
    town.clock.advance(housekeeping.EVERY_MS)
    await town.site.tasks.finish()
    assert await names_at(hers) == {ASHA, await nickname_of(ravi)}


async def test_a_host_can_open_names_to_strangers(serve, stranger, clock):
    town = Town(await serve(open_names=True), stranger, clock)
    hers, _ = await matched([await town.person("Asha"), await town.person("Ravi")], clock)
    assert await names_at(hers) == {ASHA, RAVI}


def listed_to(entrant):
    rows = sorted(entrant.heard["standings"]["players"], key=lambda row: row["number"])
    return [row["name"] for row in rows]


async def test_a_tournaments_names_are_for_those_inside_it_even_if_blocked(town, two):
    asha, ravi = two
    await town.finish(*await town.invited(asha, ravi))
    await town.order(asha, "block", friend=town.id_of(ravi))
    meeting = await Meeting(town.http, town.stranger, town.clock).open(0)
    await meeting.try_to_join(asha)
    meeting.players.append(his := await Entrant(ravi, meeting.id).connect("&lang=hi"))
    await meeting.wait(0)
    assert listed_to(his) == [await nickname_of(asha, "hi")], "the code alone shows no name"
    await meeting.try_to_join(ravi)
    await meeting.wait(0)
    assert listed_to(his) == listed_to(meeting.organiser) == [ASHA, RAVI]

    town.change(asha, barred=True)
    await meeting.wait(1)
    assert listed_to(meeting.organiser) == [await nickname_of(asha), RAVI]
    town.change(asha, barred=False)
    await meeting.organiser.ask("remove", number=1)
    await meeting.wait(0)
    assert listed_to(his) == [await nickname_of(asha, "hi")]


async def test_a_school_has_each_pupils_own_nickname_in_each_language_and_never_twice(town):
    pupils = [await town.person(name) for name in ("Asha", "Ravi", "Mira")]
    for pupil in pupils[:2]:
        town.change(pupil, nickname=Nickname(0, "fox", 27).stored)
    meeting = await Meeting(town.http, town.stranger, town.clock).open(0, nicknames_only=True)
    for pupil in pupils:
        await meeting.try_to_join(pupil)
        meeting.players.append(await Entrant(pupil, meeting.id).connect("&lang=hi"))
    await meeting.start()
    third = await nickname_of(pupils[2])
    assert listed_to(meeting.organiser) == ["Brave Fox 27", "Brave Fox 27 2", third]
    assert meeting.players[2].row["name"] == worded(read_nickname(third), "hi")
    seat = await meeting.in_play()[0][0].sit()
    assert all(map(read_nickname, await names_at(seat)))


async def test_the_organiser_watches_with_names(town):
    meeting = await Meeting(town.http, town.stranger, town.clock).open(3)
    await meeting.start()
    (pair,) = meeting.in_play()
    watcher = await watching(town.http, pair[0].row["game"])
    assert await names_at(watcher) == {each.row["name"] for each in pair}
    assert pair[0].row["name"].startswith("Player")
