"""A stock Firefox, driven over WebDriver BiDi, which it speaks without a separate driver."""

import asyncio
import json
import os
import re
import shutil
from contextlib import asynccontextmanager
from itertools import count

from aiohttp import ClientSession

from tests.support.tab import Tab

# A fresh profile would otherwise call home.
OFFLINE = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", 9);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", 9);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.dns.disablePrefetch", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"""


@asynccontextmanager
async def firefox(profile):
    names = (os.environ.get("SPIT_FIREFOX", ""), "firefox-esr", "firefox")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Firefox was not found: install it, or set SPIT_FIREFOX"
    profile.mkdir()
    (profile / "user.js").write_text(OFFLINE)
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = await asyncio.create_subprocess_exec(
        program, *flags, stderr=asyncio.subprocess.PIPE, env=os.environ | {"HOME": str(profile)}
    )
    try:
        while not (address := re.search(rb"ws://\S+", line := await process.stderr.readline())):
            assert line, "Firefox did not start"
        async with (
            ClientSession() as http,
            http.ws_connect(f"{address[0].decode()}/session") as socket,
        ):
            tab = FirefoxTab(socket)
            await tab.command("session.new", capabilities={})
            tab.id = (await tab.command("browsingContext.getTree"))["contexts"][0]["context"]
            yield tab
    finally:
        process.terminate()
        await process.communicate()


class FirefoxTab(Tab):
    def __init__(self, socket):
        self._socket = socket
        self._numbers = count(1)

    async def command(self, method, **params):
        await self._socket.send_json(
            {"id": next(self._numbers), "method": method, "params": params}
        )
        answer = await self._socket.receive_json(timeout=60)
        assert answer["type"] == "success", answer
        return answer["result"]

    async def visit(self, url):
        await self.command("browsingContext.navigate", context=self.id, url=url, wait="complete")

    async def value(self, expression):
        outcome = await self.command(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.id},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    async def perform(self, source):
        await self.command("input.performActions", context=self.id, actions=[source])
