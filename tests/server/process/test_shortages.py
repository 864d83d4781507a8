"""Running out of anything is logged."""

from contextlib import suppress

import pytest
from aiohttp import WSServerHandshakeError

from spit.server import limits


@pytest.mark.parametrize(
    ("limit", "path", "body", "logged"),
    [
        (None, "/api/games", {}, "All 25 tables are taken"),
        ("OPEN_INVITATIONS", "/api/games", {"kind": "friend"}, "All 2 invitations are open"),
        ("OPEN_TOURNAMENTS", "/api/tournaments", {}, "No tournament can be made"),
        (None, "/api/tournaments", {}, "the limit on new tournaments"),
    ],
)
async def test_the_first_refusal_is_logged_with_its_cause(
    serve, stranger, monkeypatch, caplog, limit, path, body, logged
):
    if limit:
        monkeypatch.setattr(limits, limit, 2)
    http = await serve(max_tables=25)
    for _ in range(26):
        assert caplog.text == ""
        if not (await stranger(http).post(path, json=body)).ok:
            break
    (line,) = caplog.records
    assert (line.event, logged in line.message) == ("ran_out", True)


async def test_so_is_an_address_with_too_many_sockets(http, monkeypatch, caplog):
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 1)
    async with http.ws_connect("/ws"):
        with suppress(WSServerHandshakeError):
            await http.ws_connect("/ws")
    assert "the limit on open sockets" in caplog.text


async def test_half_the_tournaments_are_kept_for_addresses_that_have_few(serve, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TOURNAMENTS", 6)
    monkeypatch.setattr(limits, "TOURNAMENTS_PER_ADDRESS", 2)
    http = await serve(trusted_proxies="127.0.0.1")

    def ask(address, path=""):
        return http.post(f"/api/tournaments{path}", headers={"X-Forwarded-For": address})

    made = [await ask("192.0.2.1") for _ in range(4)]
    assert [each.status for each in made] == [201, 201, 201, 503]
    assert [(await ask("192.0.2.2")).status for _ in range(3)] == [201, 201, 503]
    first, second = [(await each.json())["id"] for each in made[:2]]
    for id in (first, second):
        assert (await ask("192.0.2.1", f"/{id}/end")).ok
    again = [await ask("192.0.2.1", f"/{id}/again") for id in (first, second)]
    assert [each.status for each in again] == [200, 503]
