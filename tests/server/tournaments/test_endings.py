"""Every place gives a tournament's game its true result and reason. And what a table is told."""

import html
import re

import pytest

from spit.tournament.running import OVERTIME_MS
from tests.support.client import Client
from tests.support.visits import text_of


async def words_at(http, path):
    text = re.sub(r"(?s)<script.*?</script>|<[^>]*>|[\u2068\u2069]", "", await text_of(http, path))
    return " ".join(html.unescape(text).split())


async def at_a_table(meeting):
    """The pair in play, by seat, once each has played a card. They have their `client`."""
    await meeting.start()
    (pair,) = meeting.in_play()
    for each in pair:
        each.client, each.name = await each.sit(), each.row["name"]
    first, second = sorted(pair, key=lambda each: each.client.welcome["seat"])
    await meeting.wait(2)
    for each, stack, card in ((second, 0, "7C"), (first, 1, "8H")):
        await each.client.ask("play", stack=stack, card=card)
        await each.client.catch_up()
    return first, second, first.row["game"]


async def wins_of(player):
    export = await (await player.http.get("/privacy/export")).json()
    return sum(row["wins"] for row in export["totals"])


@pytest.mark.parametrize(
    ("why", "words", "wins"),
    [
        ("resigned", "gave up.", 1),
        ("timed_out", "was away for too long.", 1),
        ("left", "left the tournament.", 0),
        ("removed", "was taken out by the organiser.", 0),
    ],
)
async def test_a_game_that_one_loses_early_is_the_others_everywhere(meet, http, why, words, wins):
    meeting = await meet(3)
    loser, winner, game = await at_a_table(meeting)
    watcher = await Client.sit(http, {"game": game, "key": None, "watch": True})
    if why == "resigned":
        await loser.client.send("resign")
    elif why == "timed_out":
        await loser.client.socket.close()
        await winner.client.next("company")
        await meeting.wait(21)
    elif why == "left":
        await loser.ask("leave")
    else:
        await meeting.organiser.ask("remove", number=loser.row["number"])
    told = [await each.next("outcome") for each in (winner.client, watcher)]
    after_a_reload = await (await winner.sit()).next("outcome")
    assert {(each["winner"], each["why"]) for each in (*told, after_a_reload)} == {(1, why)}
    await meeting.wait(1)
    assert winner.heard["you"]["last"].items() >= {"verdict": "won", "why": why}.items()
    assert f"Winner: {winner.name}" in await words_at(http, f"/games/{game}")
    for path in (f"/games/{game}", f"/tournaments/{meeting.id}/games", "/games", "/stats"):
        assert words in await words_at(winner.http, path), path
    assert f"{words} Won" in await words_at(winner.http, "/games")
    assert re.search(r"(You|The organiser) [\w ]+\. Lost", await words_at(loser.http, "/games"))
    assert await wins_of(winner) == wins


async def test_a_game_that_was_never_played_gives_points_and_no_win(meet):
    meeting = await meet(3)
    await meeting.start()
    ((present, absent),) = meeting.in_play()
    await present.sit()
    await meeting.wait(21)
    listed = await words_at(present.http, "/games")
    assert f"only in the tournament {absent.row['name']} didn’t turn up to play. Won" in listed
    assert absent.heard["you"]["last"] == {
        "verdict": "lost",
        "why": "absent",
        "opponent": present.row["number"],
    }
    assert (present.row["points"], await wins_of(present)) == (2, 0)


async def test_a_walkover_with_no_table_is_told_to_both_and_listed(meet, http):
    meeting = await meet(4, format="knockout")
    await (away := meeting.players[0]).socket.close()
    await meeting.start()
    await meeting.wait(42)
    await away.connect()
    await meeting.wait(0)
    last = away.heard["you"]["last"]
    assert (last["verdict"], last["why"], away.tickets) == ("lost", "absent", [])
    assert meeting.players[last["opponent"]].heard["you"]["last"]["verdict"] == "won"
    assert "Player A didn’t turn up" in await words_at(http, f"/tournaments/{meeting.id}/games")


@pytest.mark.parametrize(
    ("why", "words"),
    [
        ("both_away", "Both players were away."),
        ("ended", "The organiser ended the tournament."),
        ("overtime", "The time for the last games ran out."),
    ],
)
async def test_a_game_that_counts_for_neither_has_no_winner(meet, http, monkeypatch, why, words):
    monkeypatch.setattr("spit.tournament.running.OVERTIME_MS", 3000)
    meeting = await meet(3, minutes=0.1 if why == "overtime" else 5)
    first, second, game = await at_a_table(meeting)
    if why == "ended":
        await meeting.organiser.ask("end")
    elif why == "both_away":
        for each in (first, second):
            await each.client.socket.close()
    await meeting.wait({"both_away": 22, "ended": 0, "overtime": 8}[why])
    outcome = await (await first.sit()).next("outcome")
    assert (outcome["winner"], outcome["why"]) == (None, why)
    for each in (first, second):
        assert each.heard["you"]["last"] == {"verdict": "void", "why": why, "opponent": None}
    replay = await words_at(http, f"/games/{game}")
    assert f"Game called off {words}" in replay
    assert "Winner:" not in replay
    assert f"{words} No result" in await words_at(first.http, "/games")
    results = await words_at(http, f"/tournaments/{meeting.id}/games")
    assert f"did not count {first.name} – {second.name} {words}" in results


async def test_a_removed_players_name_is_off_their_games_until_they_are_put_back(meet, http):
    meeting = await meet(3)
    await meeting.start()
    (pair,) = meeting.in_play()
    game, names = pair[0].row["game"], {each: each.row["name"] for each in pair}
    rude = await meeting.play(pair)
    (other,) = {*pair} - {rude}
    paths = [f"/games/{game}", f"/tournaments/{meeting.id}/games", "/games", "/stats"]

    async def places_that_name_them():
        client = await other.sit()
        await client.catch_up()
        texts = [str(client.company), *[await text_of(other.http, path) for path in paths]]
        return [names[rude] in text for text in texts]

    assert all(await places_that_name_them())
    await meeting.organiser.ask("remove", number=(number := rude.row["number"]))
    paths += [f"/games/{game}/record.json", "/privacy/export"]
    assert not any(await places_that_name_them())
    await meeting.organiser.ask("put-back", number=number)
    del paths[-2:]
    assert all(await places_that_name_them())


async def test_a_walkover_that_is_taken_back_is_no_longer_a_win(meet, http):
    meeting = await meet(3, format="round-robin")
    loser, winner, game = await at_a_table(meeting)
    for order in ("remove", "put-back"):
        assert (await meeting.organiser.ask(order, number=meeting.players.index(loser)))[0] == 200
    assert "The organiser took this result back. No result" in await words_at(winner.http, "/games")
    assert "Winner:" not in await words_at(http, f"/games/{game}")


async def test_a_game_that_a_lost_browser_sat_at_follows_the_places_name(meet, http, stranger):
    meeting = await meet(3)
    lost, other, _ = await at_a_table(meeting)
    number, results = lost.row["number"], f"/tournaments/{meeting.id}/games"
    asked = await stranger(http).post(
        f"/api/tournaments/{meeting.id}/ask", json={"code": meeting.code}
    )
    assert asked.status == 200
    await meeting.organiser.ask("hand-over", number=number, tag=1)
    assert f"{lost.name} – {other.name} The organiser moved" in await words_at(http, results)
    await meeting.organiser.ask("remove", number=number)
    assert lost.name not in await words_at(http, results) + await words_at(other.http, "/games")


async def test_a_table_hears_of_a_pause_more_time_and_a_break_and_not_of_places(meet):
    meeting = await meet(4, minutes=1)
    await meeting.start()
    (player, opponent), others = meeting.in_play()
    for each in (player, opponent):
        await each.sit()
    player.heard.clear()
    await meeting.play(others)
    await meeting.wait(1)
    assert not player.heard

    await player.ask("rest", resting=True)
    await meeting.organiser.ask("terms", minutes=6)
    await meeting.organiser.ask("pause")
    await meeting.wait(0)
    you = player.heard["you"]
    assert (player.heard["standings"]["stage"], you["is_resting"]) == ("paused", True)
    assert (you["left_ms"], you["cutoff_ms"]) == (357_000, 357_000 + OVERTIME_MS)
    assert (you["row"]["doing"], len(player.tickets)) == ("playing", 1)
    await player.ask("rest", resting=False)
    await meeting.wait(0)
    assert not player.heard["you"]["is_resting"]
