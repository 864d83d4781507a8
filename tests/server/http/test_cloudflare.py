"""Whose address counts when Cloudflare stands in front of the proxy."""

import pytest

EDGE, EDGE_V6 = "172.68.1.1", "2606:4700::1"


@pytest.mark.parametrize(
    ("trusted", "forwarded", "claimed", "counted"),
    [
        ("127.0.0.1 Cloudflare", EDGE, "192.0.2.1", "192.0.2.1"),
        ("127.0.0.1 cloudflare", EDGE_V6, "2001:db8::7", "2001:db8::/64"),
        ("127.0.0.1 cloudflare", EDGE, "nobody", EDGE),
        ("127.0.0.1 cloudflare", "192.0.2.9", "192.0.2.1", "192.0.2.9"),
        ("127.0.0.1 cloudflare", f"{EDGE}, 192.0.2.9", "192.0.2.1", "192.0.2.9"),
        ("cloudflare", EDGE, "192.0.2.1", "127.0.0.1"),
        ("127.0.0.1", EDGE, "192.0.2.1", EDGE),
    ],
)
async def test_its_header_is_believed_only_from_it_and_only_if_it_is_trusted(
    serve, trusted, forwarded, claimed, counted
):
    http = await serve(trusted_proxies=trusted)
    headers = {"X-Forwarded-For": forwarded, "CF-Connecting-IP": claimed}
    assert (await (await http.get("/api/check", headers=headers)).json())["visitor"] == counted
