"""A browser that is driven over classic WebDriver."""

import asyncio
import json
import os
import signal
import socket
from contextlib import asynccontextmanager

from aiohttp import ClientConnectionError, ClientSession

from tests.support.tab import Tab


@asynccontextmanager
async def driven(driver, capabilities, profile, environment=os.environ):
    """Runs the command `driver`, and gives a tab. All that they write goes in `profile`."""
    profile.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = await asyncio.create_subprocess_exec(
        *(*driver, f"--port={port}", "--host=127.0.0.1"),
        env=environment | {"HOME": str(profile), "TMPDIR": str(profile)},
        start_new_session=True,
    )
    try:
        async with ClientSession(f"http://127.0.0.1:{port}") as http:
            tab = WebDriverTab(http)
            await _until_listening(http)
            session = await tab.command("", capabilities={"alwaysMatch": capabilities})
            tab.path += f"/{session['sessionId']}"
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


class WebDriverTab(Tab):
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
