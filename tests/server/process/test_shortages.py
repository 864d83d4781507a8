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
