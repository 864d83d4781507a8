import pytest

from spit.lobby.ratings import Conduct, leaderboard, rate
from spit.records.record import Record, Timed
from spit.server import limits
from spit.server.live import sweeper
from spit.server.play.matchmaker import PAIR_EVERY_MS
from spit.server.process import housekeeping
from spit.server.process.lan import best_host
from spit.store import games, players, results
from spit.table import timeouts
from spit.table.messages import VERSION, Setup
from tests.support.client import Client, new_game, until
from tests.support.diagram import position
from tests.support.history import played
from tests.support.positions import CONTESTED


async def spit(clock, *clients):
    for client in clients:
        await client.ask("ready")
        update = await client.catch_up()
    clock.advance(update["countdown_ms"])
    for client in clients:
        await client.catch_up()


async def result_of(client):
    while not client.update["result"]:
        await client.next("update")
    return client.update["result"]


async def matched(visitors, clock):
    seekers = [Client(await visitor.ws_connect("/ws/match")) for visitor in visitors]
    for seeker in seekers:
        await seeker.next("seeking")
    clock.advance(PAIR_EVERY_MS)
    found = [await seeker.next("next") for seeker in seekers]
    return [
        await Client.sit(v, {"game": f["game"], "key": f["key"]})
        for v, f in zip(visitors, found, strict=True)
    ]


async def test_a_link_preview_takes_no_seat(http, stranger):
    host = await Client.sit(http, await new_game(http, kind="friend"))
    await host.catch_up()
    code = host.company["code"]
    for path in (f"/join/{code}", f"/join/{code}/qr.svg", f"/join?code={code[:3]}+{code[3:]}"):
        assert (await stranger(http).get(path)).status == 200
    await host.catch_up()
    assert host.company["people"][1] is None


async def test_a_seat_can_be_taken_back_before_the_first_spit_but_not_after(
    friends, stranger, clock
):
    host, in_chat_app = await friends()
    browser, code = stranger(host.http), {"code": host.company["code"]}
    friend = await Client.sit(browser, await (await browser.post("/api/join", json=code)).json())
    assert (await in_chat_app.next("error"))["code"] == "replaced"
    await spit(clock, host, friend)
    late = await in_chat_app.http.post("/api/join", json=code)
    assert (late.status, (await late.json())["code"]) == (409, "seat_taken")
    assert (await host.http.post("/api/join", json=code)).status == 200


async def test_guessing_codes_is_limited_but_a_classrooms_right_codes_are_not(friends, stranger):
    host, friend = await friends()
    for _ in range(limits.WRONG_CODES.burst + 5):
        assert (
            await friend.http.post("/api/join", json={"code": host.company["code"]})
        ).status == 200
    wrong = {"code": f"{(int(host.company['code']) + 1) % 10**6:06}"}
    statuses = [
        (await friend.http.post("/api/join", json=wrong)).status
        for _ in range(limits.WRONG_CODES.burst + 1)
    ]
    assert statuses == [404] * limits.WRONG_CODES.burst + [429]


async def test_invitations_are_capped_and_lapse(http, stranger, site, clock, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_INVITATIONS", 1)
    for _ in range(2):
        await new_game(http, kind="friend")
    other = stranger(http)
    assert (await other.post("/api/games", json={"kind": "friend"})).status == 503
    clock._now += housekeeping.INVITATION_S * 1000
    clock.advance(sweeper.SWEEP_EVERY_MS)
    await site.tasks.finish()
    clock.advance(housekeeping.EVERY_MS)
    await site.tasks.finish()
    await new_game(other, kind="friend")


async def test_new_guests_and_sockets_are_capped(http, stranger, site, monkeypatch):
    site.new_guests = limits.PerAddress(limits.Rate(1, 60_000))
    await new_game(http)
    assert (await stranger(http).post("/api/games", json={})).status == 429
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 1)
    await Client.sit(http, await new_game(http))
    assert (await http.get("/ws")).status == 429


async def test_a_spectator_sees_no_hidden_card_no_code_and_cannot_act(
    friends, stranger, site, clock
):
    host, friend = await friends()
    watcher = await Client.sit(stranger(host.http), {"game": host.game, "watch": True})
    await spit(clock, host, friend)
    await watcher.send("resign")
    assert (await watcher.next("error"))["code"] == "watching"
    assert (watcher.welcome["seat"], watcher.update["phase"]) == (None, "race")
    hidden = [
        c
        for p in next(iter(site.tables)).table.game.position.players
        for down, _ in p.stacks
        for c in down + p.deck
    ]
    assert not [
        text for text in (*hidden, host.company["code"]) if f'"{text}"' in "".join(watcher.texts)
    ]


async def test_a_game_against_the_computer_cannot_be_watched(http, stranger):
    client = Client(await stranger(http).ws_connect("/ws"))
    await client.send("join", version=VERSION, game=(await new_game(http))["game"], watch=True)
    assert (await client.next("error"))["code"] == "no_such_game"


async def test_a_message_cannot_name_another_seat(friends):
    host, friend = await friends()
    await friend.ask("ready", seat=0)
    await friend.catch_up()
    assert (await host.catch_up())["ready"] == [False, True]


async def test_reactions_are_fixed_and_limited(friends):
    host, friend = await friends()
    await friend.send("react", what="<script>")
    assert (await friend.next("error"))["code"] == "malformed"
    for _ in range(limits.REACTIONS.burst + 1):
        await friend.send("react", what="nice")
    assert (await friend.next("error"))["code"] == "too_fast"
    assert await host.next("reaction") == {"type": "reaction", "seat": 1, "what": "nice"}


async def test_a_second_tab_takes_over_without_a_pause(friends, clock):
    host, friend = await friends()
    await spit(clock, host, friend)
    tab = await Client.sit(friend.http, {"game": host.game})
    assert (await friend.next("error"))["code"] == "replaced"
    assert (tab.welcome["seat"], (await host.catch_up())["phase"]) == (1, "race")


async def test_a_rematch_offer_lapses_when_its_sender_leaves_and_the_score_runs_on(
    friends, site, clock
):
    host, friend = await friends()
    await spit(clock, host, friend)
    await friend.send("resign")
    await result_of(friend)
    await friend.send("rematch")
    await friend.socket.close()
    await until(lambda: len(site.sockets) == 1)
    await host.send("rematch")
    await host.catch_up()
    assert [person["wants_rematch"] for person in host.company["people"]] == [True, False]
    assert len(site.tables) == 1

    friend = await Client.sit(friend.http, {"game": host.game})
    for _ in range(2):
        await friend.send("rematch")
    again = await Client.sit(host.http, {"game": (await host.next("next"))["game"]})
    assert (again.welcome["setup"]["score"], len(site.tables)) == ([1, 0], 2)


async def test_a_quick_match_is_short_and_rated_and_leaving_loses_it(http, stranger, site, clock):
    stays, leaves = await matched([http, stranger(http)], clock)
    assert stays.welcome["setup"]["rounds"] == 3
    await leaves.socket.close()
    await until(lambda: next(iter(site.tables)).table.phase == "paused")
    clock.advance(timeouts.GRACE_MS)
    assert (await result_of(stays))["reason"] == "left"
    summary = await (await http.get(f"/api/games/{next(iter(site.tables)).id}/summary")).json()
    assert summary["news"] == "Your rating: 1662 (+162)"


async def test_a_barred_player_cannot_play_people(http, site):
    await new_game(http)
    with site.database.transaction() as db:
        players.change(db, players.matching(db, "", 1)[0].id, barred=True)
    assert (await http.post("/api/games", json={"kind": "friend"})).status == 403
    assert (await Client(await http.ws_connect("/ws/match")).next("error"))["code"] == "barred"
    await new_game(http)


async def test_deleting_oneself_leaves_the_opponent_their_win(friends, site, clock):
    host, friend = await friends()
    await friend.http.post("/me", data={"name": "नवीन"})
    await spit(clock, host, friend)
    await friend.http.post("/privacy/clear")
    assert (await result_of(host))["winner"] == 0
    for path in ("/games", f"/games/{host.game}"):
        page = await (await host.http.get(path)).text()
        assert host.game in page
        assert "नवीन" not in page


async def test_the_server_times_real_pongs_and_evens_the_race_out(
    serve, stranger, clock, network_clock
):
    http = await serve(deal=lambda *_: position(CONTESTED))
    near = await Client.sit(http, await new_game(http, kind="friend"), autoping=False)
    await near.catch_up()
    visitor = stranger(http)
    ticket = await (await visitor.post("/api/join", json={"code": near.company["code"]})).json()
    far = await Client.sit(visitor, ticket, autoping=False)
    for client, wait_ms in ((near, 20), (far, 100)):
        network_clock.advance(wait_ms)
        await client.catch_up()
        del client.pings[1:]  # a later one rode with that answer
        await client.answer_pings()
    assert [person["round_trip_ms"] for person in far.company["people"]] == [20, 120]

    clock.advance(2000)
    await near.ask("play", stack=0, card="7H", pile=0)
    await near.catch_up()
    clock.advance(70)
    await far.ask("play", stack=0, card="5C", pile=0)
    await far.catch_up()
    clock.advance(30)
    verdict = await near.next("refused")
    assert (verdict["code"], verdict["late_ms"]) == ("lost_race", 30)


@pytest.mark.parametrize(
    ("speed_up", "faked_lag", "listed"), [(1, False, 2), (1, True, 1), (20, False, 0)]
)
async def test_faked_lag_and_inhuman_speed_stay_off_the_leaderboard(
    site, speed_up, faked_lag, listed
):
    game = played(0)
    record = Record(
        game.record.opening, [Timed(ms // speed_up, action) for ms, action in game.actions]
    )
    with site.database.transaction() as db:
        for seat in (0, 1):
            players.change(db, players.ensure(db, str(seat), 0).id, deviation=60)
        seated = {seat: players.by_device(db, str(seat)) for seat in (0, 1)}
        occupants = {seat: games.Occupant(player, "") for seat, player in seated.items()}
        games.create(db, games.StoredGame("g", Setup("match"), record, 0, occupants))
        results.finish(db, "g", Setup("match"), record, game.result, 1)
        rate(db, "g", seated, 0, [Conduct("keys", faked_lag), Conduct("touch", False)], 1)
        assert len(leaderboard(db, 1)) == listed


async def test_with_lan_a_link_made_on_loopback_names_the_network_address(serve):
    http = await serve(lan_address="http://spit.test:7748/")
    assert 'data-address="http://spit.test:7748"' in await (await http.get("/")).text()


def test_the_home_networks_address_is_preferred():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "192.168.1.7"),
    ]
    assert best_host(found) == "192.168.1.7"
