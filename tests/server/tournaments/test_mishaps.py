"""What an organiser can put right: a removal, a lost cookie on either side, a name, the time."""

import pytest

from spit.lobby.secret import hashed, new_secret
from spit.server.site import SITE
from spit.store import tournaments
from tests.support.entrants import Entrant
from tests.support.visits import text_of


@pytest.fixture
def visit(http, stranger):
    return lambda meeting: Entrant(stranger(http), meeting.id)


async def ask_for_a_place(meeting, phone):
    assert (await phone.ask("ask"))[0] == 200
    meeting.players.append(await phone.connect())
    await meeting.wait(1)
    return phone.heard["you"]["tag"]


async def export_of(who):
    return await (await who.http.get("/privacy/export")).json()


async def names_in(meeting):
    return [row["name"] for row in await meeting.standings()]


async def test_a_removal_in_a_game_is_undone_and_the_game_is_played_afresh(meet):
    meeting = await meet(4, format="knockout")
    await meeting.start()
    (removed, other), _ = meeting.in_play()
    number, name = removed.row["number"], removed.row["name"]
    await meeting.organiser.ask("remove", number=number)
    await meeting.wait(1)
    assert [each["name"] for each in meeting.organiser.heard["you"]["desk"]["removed"]] == [name]
    assert (other.row["points"], other.heard["you"]["desk"]) == (2, None)
    for _ in range(2):
        assert (await meeting.organiser.ask("put-back", number=number))[0] == 200
    await meeting.wait(0)
    assert (other.row["points"], other.heard["you"]["last"]["why"]) == (0, "taken_back")
    await meeting.wait(3)
    assert removed.row["game"] == other.row["game"] is not None
    await meeting.play([removed, other])
    assert sorted(row["points"] for row in await meeting.standings()) == [0, 0, 0, 2]
    stored = await meeting.http.app[SITE].database.read(tournaments.results, meeting.id, 0, 9)
    assert [each.why for each in stored] == [None]


async def test_a_removal_can_be_undone_in_the_next_tournament(meet):
    meeting = await meet(3)
    await meeting.organiser.ask("remove", number=0)
    await meeting.organiser.ask("end")
    following = (await meeting.organiser.ask("again"))[1]["id"]
    assert (await meeting.organiser.ask("put-back", number=0))[1]["code"] == "over"
    meeting.id = meeting.organiser.id = following
    assert await meeting.try_to_join(meeting.players[0].http) == (403, "removed")
    await meeting.organiser.ask("put-back", number=2)
    assert await names_in(meeting) == ["Player B", "Player C", "Player A"]


@pytest.mark.parametrize("format", ["timed", "round-robin", "knockout"])
async def test_a_new_browser_is_handed_the_place_and_nothing_else(meet, visit, format):
    meeting = await meet(4, format=format)
    await meeting.start()
    old = await meeting.play(meeting.in_play()[0])
    await meeting.organiser.ask("pause")
    await meeting.wait(1)
    before, had = old.row, await export_of(old)
    tag = await ask_for_a_place(meeting, new := visit(meeting))
    assert [each["number"] for each in meeting.organiser.heard["you"]["desk"]["askers"]] == [tag]
    order = {"tag": tag, "number": before["number"]}
    assert (await new.ask("hand-over", **order))[0] == 403
    assert (await meeting.organiser.ask("hand-over", **order))[0] == 200
    assert (await meeting.organiser.ask("hand-over", **order))[1]["code"] == "not_asking"
    await meeting.wait(1)
    assert (new.row["name"], new.row["points"], old.row) == (before["name"], 2, None)
    kept, gained = await export_of(old), await export_of(new)
    assert (kept["games"], kept["player"]) == (had["games"], had["player"])
    assert (len(kept["games"]), kept["tournaments"], gained["games"]) == (1, [], [])
    assert gained["player"]["id"] != kept["player"]["id"]
    assert before["name"] not in await text_of(
        old.http, f"/tournaments/{meeting.id}/standings.json"
    )


async def test_a_place_keeps_the_nickname_by_which_the_class_knows_it(meet, visit):
    meeting = await meet(3, nicknames_only=True)
    before, tag = await names_in(meeting), await ask_for_a_place(meeting, new := visit(meeting))
    await meeting.organiser.ask("hand-over", tag=tag, number=1)
    await meeting.wait(0)
    assert (await names_in(meeting), new.row["name"]) == (before, before[1])


async def test_nobody_joins_under_the_name_of_someone_who_is_removed(meet):
    meeting = await meet(1)
    await meeting.organiser.ask("remove", number=0)
    await meeting.try_to_join(name="Player A")
    (name,) = await names_in(meeting)
    assert "Player" not in name


async def test_a_later_renaming_reaches_the_games_that_the_lost_browser_played(meet, visit):
    meeting = await meet(4)
    await meeting.start()
    old = await meeting.play(meeting.in_play()[0])
    await meeting.wait(0)
    number, name, replay = old.row["number"], old.row["name"], f"/games/{old.tickets[0]['game']}"
    tag = await ask_for_a_place(meeting, visit(meeting))
    await meeting.organiser.ask("hand-over", tag=tag, number=number)
    assert name in await text_of(meeting.http, replay)
    await meeting.organiser.ask("rename", number=number, name="Kabir")
    page = await text_of(meeting.http, replay)
    assert (name in page, "Kabir" in page) == (False, True)


async def test_a_game_at_which_the_lost_browser_sits_is_dealt_again_for_the_new(meet, visit):
    meeting = await meet(4, format="knockout")
    await meeting.start()
    (old, other), _ = meeting.in_play()
    tag, first = await ask_for_a_place(meeting, new := visit(meeting)), old.row["game"]
    await meeting.organiser.ask("hand-over", tag=tag, number=old.row["number"])
    await meeting.wait(4)
    assert first != new.row["game"] == other.row["game"]
    assert await meeting.play([new, other])


async def test_someone_who_is_turned_away_leaves_no_trace(meet, visit):
    meeting = await meet(3)
    tag = await ask_for_a_place(meeting, phone := visit(meeting))
    assert "Player A" not in str(phone.heard)
    await meeting.organiser.ask("hand-over", tag=tag)
    await meeting.wait(0)
    assert (phone.heard["you"]["tag"], (await export_of(phone))["tournaments"]) == (None, [])


async def test_the_organisers_name_holds_and_the_rude_one_stays_out(meet):
    meeting = await meet(3)
    first, second, _ = meeting.players
    await meeting.organiser.ask("rename", number=0, name="Kabir")
    await meeting.organiser.ask("rename", number=1, name="")
    given = (await names_in(meeting))[:2]

    async def leave_and_join():
        for each in (first, second):
            await each.ask("leave")
            assert await meeting.try_to_join(each.http, name="Ruder") == (200, None)
        assert (await names_in(meeting))[:2] == given

    await leave_and_join()
    await meeting.try_to_join(name="PLAYER  a!")
    assert "player" not in (await names_in(meeting))[3].lower()
    for each in (first, second):
        await each.ask("leave")
    await meeting.organiser.ask("end")
    meeting.id = (await meeting.organiser.ask("again"))[1]["id"]
    for each in (first, second):
        await meeting.try_to_join(each.http, name="Ruder")
    assert (await names_in(meeting))[2:] == given


@pytest.mark.parametrize(
    "typed", [str, str.lower, lambda key: f" {key.replace('-', ' ').replace('0', 'O')}\n"]
)
async def test_the_key_brings_back_this_tournament_and_the_next(meet, visit, typed):
    meeting = await meet(3)
    made = (await meeting.organiser.ask("link"))[1]
    assert made["link"].endswith(f"/join/{meeting.code}#organiser={made['key']}")
    laptop, phone = visit(meeting), visit(meeting)
    assert (await laptop.ask("claim", key="AAAA-AAAA-AAAA"))[1]["code"] == "wrong_link"
    await laptop.ask("claim", key=typed(made["key"]))
    assert (await laptop.ask("end"))[0] == 200
    phone.id = (await laptop.ask("again"))[1]["id"]
    await phone.ask("claim", key=made["link"])
    assert (await phone.ask("start"))[0] == 200


async def test_a_new_key_shuts_out_the_old_one_and_whoever_used_it(meet, visit):
    meeting = await meet(3)
    key, pupil = (await meeting.organiser.ask("link"))[1]["key"], meeting.players[0]
    await pupil.ask("claim", key=key)
    await meeting.organiser.ask("link")
    await meeting.wait(0)
    assert [(await pupil.ask(order, key=key))[0] for order in ("start", "claim")] == [403, 403]
    assert (pupil.heard["you"]["is_organiser"], pupil.row["name"]) == (False, "Player A")
    assert "Player B" in await text_of(pupil.http, f"/tournaments/{meeting.id}/standings.json")


async def test_a_link_that_an_earlier_release_made_still_opens(meet, visit):
    meeting, key = await meet(0), new_secret()

    def store_link(db):
        stored = tournaments.load(db, meeting.id)
        stored.tournament.link_hash = hashed(key)
        tournaments.save(db, stored, 0)

    await meeting.http.app[SITE].database.write(store_link)
    assert (await visit(meeting).ask("claim", key=key))[0] == 200


async def test_added_minutes_can_be_taken_off_and_again_has_the_first_terms(meet):
    meeting = await meet(3, minutes=15)
    await meeting.start()
    ask = meeting.organiser.ask
    assert [(await ask("terms", minutes=m))[0] for m in (25, 20, 10)] == [200, 200, 409]
    await ask("terms", locked=True)
    await ask("end")
    following = (await ask("again"))[1]["id"]
    terms = (await (await meeting.http.get(f"/tournaments/{following}/standings.json")).json())[
        "terms"
    ]
    assert (terms["minutes"], terms["locked"]) == (15, False)
