import pytest

from spit.table.lag import PING_EVERY_MS, STRIKES
from tests.support.client import Client, new_game
from tests.support.diagram import position
from tests.support.history import load_game
from tests.support.positions import CONTESTED
from tests.support.visits import both_play, matched, resign, result_of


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


FAR_MS, STEP_MS = 150, 50


async def answer_pings_for(ms, network_clock, near, far):
    """Lets time pass, while `near` answers each ping at once and `far` answers it late."""
    for step_ms in [0] + [STEP_MS] * (ms // STEP_MS):
        network_clock.advance(step_ms)
        await near.catch_up()
        await near.answer_pings()
        await far.catch_up()
        far.late_pongs += [(network_clock.now() + FAR_MS, nonce) for nonce in far.pings]
        far.pings.clear()
        while far.late_pongs and far.late_pongs[0][0] <= network_clock.now():
            await far.socket.pong(far.late_pongs.pop(0)[1])
        await far.catch_up()


async def near_and_far(visitors, clock, network_clock):
    near, far = await matched(visitors, clock, autoping=False)
    far.late_pongs = []
    await answer_pings_for(1000, network_clock, near, far)
    assert near.company["people"][far.welcome["seat"]]["round_trip_ms"] == FAR_MS
    return near, far


async def is_held(client, clock):
    """Whether a request gets its verdict only once time has passed."""
    await client.ask("choose", pile=0)
    client.texts.clear()
    await client.catch_up()
    was_answered = any('"refused"' in text for text in client.texts)
    clock.advance(FAR_MS)
    if not was_answered:
        await client.next("refused")
    return not was_answered


@pytest.mark.parametrize("fakes", [True, False], ids=["faked", "real"])
async def test_a_faker_of_lag_is_caught_flagged_and_given_no_allowance_next_time(
    http, stranger, site, clock, network_clock, fakes
):
    visitors = [http, stranger(http)]
    near, far = await near_and_far(visitors, clock, network_clock)
    assert await is_held(near, clock)

    for _ in range(STRIKES):
        await far.ask("ready")
        await far.catch_up()
        clock.advance(0 if fakes else FAR_MS)  # a faker's pongs are late, but its answers are not
        await far.send("seen", seq=far.update["seq"])
        await answer_pings_for(2 * PING_EVERY_MS, network_clock, near, far)
    assert await is_held(near, clock) != fakes

    await both_play(clock, near, far)
    await resign(far)
    await result_of(near)
    occupants = (await site.database.read(load_game, next(iter(site.tables)).id)).occupants
    flags = [occupants[each.welcome["seat"]].player.flag for each in (near, far)]
    assert flags == [None, "lag" if fakes else None]

    for client in (near, far):
        await client.socket.close()
    near, far = await near_and_far(visitors, clock, network_clock)
    assert await is_held(near, clock) != fakes


@pytest.mark.parametrize(("answers_every_ms", "pings"), [(STEP_MS, 2), (300, 8)])
async def test_only_a_seat_on_a_steady_link_is_pinged_less(
    http, network_clock, answers_every_ms, pings
):
    client, answered = await Client.sit(http, await new_game(http), autoping=False), []
    for ms in range(0, 16 * PING_EVERY_MS, STEP_MS):
        await client.catch_up()
        if ms % answers_every_ms == 0:
            answered += [ms] * len(client.pings)
            await client.answer_pings()
        network_clock.advance(STEP_MS)
    assert sum(ms >= 8 * PING_EVERY_MS for ms in answered) == pings
