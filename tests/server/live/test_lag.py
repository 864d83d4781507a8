from tests.support.client import Client, new_game
from tests.support.diagram import position
from tests.support.positions import CONTESTED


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
