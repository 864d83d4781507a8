"""A body costs its sender what it costs the server."""

import gzip
import json
from urllib.request import Request, urlopen

import pytest
from aiohttp import MultipartWriter

from spit.records.write import record_text
from spit.server import limits
from tests.support.history import played
from tests.support.nodes import Node
from tests.support.uploads import new_id, open_file, upload_of
from tests.support.visits import rows

GZIP = {"Content-Encoding": "gzip"}


async def test_a_megabyte_of_game_in_a_few_kilobytes_of_gzip_is_not_stored(http, site):
    body, path = json.dumps(upload_of()).ljust(999_000).encode(), f"games/{new_id()}"
    answer = await http.put(f"/api/device/{path}", data=gzip.compress(body), headers=GZIP)
    assert (answer.status, any(rows(site).values())) == (400, False)
    assert (await answer.json())["detail"] == "a request cannot be compressed"


async def test_no_route_unpacks_a_body(http):
    routes = [each for each in http.app.router.routes() if each.method in ("POST", "PUT")]
    assert len(routes) > 30
    for route in routes:
        path = route.resource.canonical.replace("{id}", new_id())
        options = {"data": gzip.compress(b"{}"), "headers": GZIP, "allow_redirects": False}
        answer = await http.request(route.method, path, **options)
        assert "malformed" in answer.headers.get("Location", await answer.text()), path


async def test_nor_is_a_file_in_a_form_unpacked(http):
    with MultipartWriter() as form:
        part = form.append(record_text(played(0).record), GZIP)
        part.set_content_disposition("form-data", name="file", filename="game.json")
    kind = {"Content-Type": f"multipart/form-data; boundary={form.boundary}"}
    assert (await http.post("/replay", data=form, headers=kind)).status == 400


async def test_a_large_record_counts_as_several(http):
    file = record_text(played(0).record).ljust(9 * limits.UPLOADS.bytes_each)
    statuses = [(await open_file(http, file)).status for _ in range(5)]
    assert statuses == [200] * 4 + [429]


def test_junk_that_is_marked_as_gzip_is_refused_quietly(tmp_path):
    with Node(tmp_path) as node:
        node.await_start()
        with pytest.raises(OSError, match="400"):
            urlopen(Request(f"{node.url}/api/games", b"not gzip", GZIP))
        assert (node.metric("ready"), node.events) == (1, [])
