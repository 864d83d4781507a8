from aiohttp import FormData

from spit.records.read import read_bytes
from spit.records.record import MAX_BYTES
from spit.records.replay import replay
from spit.records.write import record_text
from tests.support.history import played
from tests.support.visits import begun, resign


async def upload(http, data):
    form = FormData()
    form.add_field("file", data, filename="<mine>.json")
    return await http.post("/replay", data=form)


async def test_a_game_in_progress_is_readable_by_nobody_and_a_finished_one_by_anybody(
    http, stranger, clock
):
    client = await begun(http, clock)
    paths = [
        f"/games/{client.game}",
        f"/games/{client.game}/record.json",
        f"/api/games/{client.game}/summary",
    ]
    assert [(await http.get(path)).status for path in paths] == [404] * 3
    assert "deal" not in await (await http.get("/privacy/export")).text()
    await resign(client)
    other = stranger(http)
    assert [(await other.get(path)).status for path in paths] == [200] * 3
    assert replay(read_bytes(await (await other.get(paths[1])).read())).position.winner == 1


async def test_a_record_file_is_opened_or_gets_the_commands_error(http):
    text = record_text(played(0).record)
    assert 'id="frames"' in await (await upload(http, text.lower().encode("utf-16"))).text()
    broken = await upload(http, text.replace('"AC"', '"7H"', 1).encode())
    assert broken.status == 400
    assert ".json: deal holds 7H twice" in await broken.text()
    assert "<mine>" not in await broken.text()
    assert "limit of 5 MB" in await (await upload(http, bytes(MAX_BYTES + 100_000))).text()
    assert (await http.post("/replay", data={"file": "words"})).status == 400
