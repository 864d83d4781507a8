"""WebKitGTK, which is Safari's engine, driven over WebDriver on a virtual screen."""

import asyncio
import json
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import ClientConnectionError, ClientSession

from tests.support.tab import Tab

BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@asynccontextmanager
async def webkit(profile):
    assert BROWSER and shutil.which("WebKitWebDriver"), "install webkit2gtk-driver and xvfb"
    profile.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = await asyncio.create_subprocess_exec(
        *("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"),
        env=os.environ | {"HOME": str(profile), "TMPDIR": str(profile)},
        start_new_session=True,
    )
    try:
        async with ClientSession(f"http://127.0.0.1:{port}") as http:
            tab, options = WebKitTab(http), {"binary": str(BROWSER), "args": ["--automation"]}
            await _until_listening(http)
            wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
            tab.path += "/" + (await tab.command("", capabilities=wanted))["sessionId"]
            yield tab
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


async def _until_listening(http):
    async with asyncio.timeout(60):
        while True:
            try:
                return await http.get("/status")
            except ClientConnectionError:
                await asyncio.sleep(0.05)


class WebKitTab(Tab):
    def __init__(self, http):
        self._http = http
        self.path = "/session"

    async def command(self, name, **body):
        answer = await self._http.post(f"{self.path}/{name}".rstrip("/"), json=body)
        assert answer.ok, await answer.text()
        return (await answer.json())["value"]

    async def visit(self, url):
        await self.command("url", url=url)

    async def value(self, expression):
        script = f"return (async () => JSON.stringify(await ({expression}) ?? null))()"
        return json.loads(await self.command("execute/sync", script=script, args=[]))

    async def perform(self, source):
        await self.command("actions", actions=[source])
