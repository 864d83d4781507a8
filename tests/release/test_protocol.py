"""A client and a bot that were written from the released docs still play.

New games have new deals, so each test goes only as far as every deal allows: to the first card.
"""

import asyncio
import json

from tests.release.pinned import BOT, INVITATION, SITE, assert_shaped_like

UPDATE = {"seq", "phase", "view", "events", "accepted", "ready", "stuck", "countdown_ms", "ms"}
UPDATE |= {"deadline", "result"}
GAMES = [*SITE["finished"].values(), *SITE["unfinished"].values()]


def has_played(seat):
    return any(event["seat"] == seat.number for event in seat.events("played"))


async def race_to_the_first_card(*seats):
    await asyncio.gather(*(seat.play(until=lambda seat: seat.events("played")) for seat in seats))


async def resign(loser, *others):
    await loser.send("resign")
    for seat in (loser, *others):
        result = (await seat.reach("over"))["result"]
        assert (result["winner"], result["reason"]) == (1 - loser.number, "resigned")


async def rematch(*seats):
    for seat in seats:
        await seat.send("rematch")
    [game] = {(await seat.hear("next"))["game"] for seat in seats}
    return game


async def test_the_client_plays_the_computer(guest):
    player, wish = guest(), {"kind": "computer", "level": 20, "short": True, "rules": "doubles"}
    ticket = await player.ticket(**wish)
    assert player.cookie
    seat = await guest().sit(**ticket, relaxed=True, path="/ws")
    assert (seat.welcome["version"], seat.number, seat.welcome["last_n"]) == (1, 0, 0)
    assert seat.welcome["setup"]["rules"] == "spit+doubles"
    early = await seat.request("choose", pile=0)
    assert (early["type"], early["code"]) == ("refused", "wrong_phase")
    await seat.play(until=has_played)
    assert seat.events("spat")
    assert set(seat.update) >= UPDATE
    assert_shaped_like(seat.update["view"], [game["view"] for game in GAMES])

    await seat.send("ready", n=seat.n)
    assert (await seat.hear("error"))["code"] == "repeated"
    await seat.socket.send_str("{")
    assert (await seat.hear("error"))["code"] == "malformed"
    await seat.send("pause")
    view = (await seat.reach("paused"))["view"]
    assert not any(stack["up"] for side in view["sides"] for stack in side["stacks"])
    await seat.send("sync")
    assert (await seat.hear("update"))["view"] == view

    assert await player.ticket(**wish) == {"game": ticket["game"], "key": None}
    by_cookie = await player.sit(ticket["game"])
    assert by_cookie.welcome["last_n"] == seat.n
    assert (await seat.hear("error"))["code"] == "replaced"
    await resign(by_cookie)
    record = await guest().record(ticket["game"])
    assert (record["format"], record["actions"][0][1:]) == (1, ["spit"])
    assert record["actions"][-1][1:] == ["end", 1, "resigned"]


async def test_the_client_plays_a_friend_with_a_spectator_and_a_rematch(guest):
    tickets = [await guest().ticket(kind="friend")]
    host = await guest().sit(**tickets[0])
    code = (await host.company())["code"]
    tickets.append(await guest().ticket("/api/join", code=code))
    friend = await guest().sit(**tickets[1])
    watcher = await guest().sit(tickets[0]["game"], watch=True)
    assert (host.number, friend.number, watcher.number) == (0, 1, None)
    await host.hear("company", lambda company: company["watchers"] == 1)

    await race_to_the_first_card(host, friend)
    status, refusal = await guest().post("/api/join", code=code)
    assert (status, refusal["code"], refusal["detail"]) == (409, "seat_taken", tickets[0]["game"])
    await watcher.send("resign")
    assert (await watcher.hear("error"))["code"] == "watching"
    await friend.send("react", what="nice")
    reaction = await host.hear("reaction")
    assert (reaction["seat"], reaction["what"]) == (1, "nice")
    await resign(friend, host, watcher)
    assert watcher.events("played")

    game = await rematch(host, friend)
    again = [await guest().sit(game, key=ticket["key"]) for ticket in tickets]
    assert [seat.number for seat in again] == [0, 1]
    assert game != tickets[0]["game"]


async def test_the_client_plays_a_quick_match(guest):
    players = [guest(), guest()]
    tickets = await asyncio.gather(*(player.seek() for player in players))
    assert tickets[0]["game"] == tickets[1]["game"]
    seats = [await guest().sit(**ticket) for ticket in tickets]
    assert sorted(seat.number for seat in seats) == [0, 1]
    await race_to_the_first_card(*seats)
    await resign(*seats)

    game = await rematch(*seats)
    by_cookie = [await player.sit(game) for player in players]
    assert [seat.number for seat in by_cookie] == [seat.number for seat in seats]

    whole = await asyncio.gather(*(guest().seek("/ws/match?whole") for _ in range(2)))
    assert (await guest().sit(**whole[0])).welcome["setup"]["rounds"] is None


async def test_each_documented_kind_of_game_and_refusal_is_still_known(guest):
    for kind in ("tutorial", "warm-up", "daily", "shared"):
        seat = await guest().sit(**await guest().ticket(kind=kind, level="auto"))
        assert seat.welcome["setup"]["kind"] == kind

    player = guest()
    for path, body, expected in (
        ("/api/games", {"level": 21}, (400, "malformed")),
        ("/api/games", {"rules": "speed+slap"}, (400, "bad_rules")),
        ("/api/join", {"code": "no code"}, (404, "no_such_code")),
    ):
        status, refusal = await player.post(path, **body)
        assert (status, refusal["code"]) == expected
    ticket = await player.ticket()
    for join, code in (({"version": 0}, "wrong_version"), ({"key": "x" * 32}, "no_such_game")):
        seat = await guest().knock(**ticket | join)
        assert (await seat.hear("error"))["code"] == code
    for path in ("/healthz", "/readyz"):
        async with player.http.get(path) as response:
            assert response.status == 200


async def test_the_bot_takes_a_friends_seat(guest, site, spit):
    """In the stored invitation's deal, the invited seat can play at the first spit."""
    host = await guest().sit(INVITATION["game"], key=INVITATION["key"])
    link = f"{site.url}/join/{INVITATION['code']}"
    with spit.running("join", link, BOT, "--name", "Old", "--pace", 20, "--timeout", 30) as bot:
        company = await host.hear("company", lambda company: company["people"][1])
        assert (company["people"][1]["name"], company["people"][1]["bot"]) == ("Old", True)
        await host.reach("ready")
        await host.request("ready")
        while not host.events("played"):
            await host.hear("update")
        assert host.events("played")[0]["seat"] == 1
        await resign(host)
        await host.close()
        assert await asyncio.to_thread(bot.wait, 30) == 0


def test_the_bot_plays_in_the_arena_by_any_rules(spit):
    for rules in ("spit", "little-hands+alternate", "speed+jokers"):
        run = spit("arena", BOT, "random", "--games=2", "--timeout=30", "--rules", rules, "--json")
        [match] = json.loads(run.stdout)["matches"]
        assert (run.returncode, match["games"], match["forfeits"]) == (0, 2, [])
