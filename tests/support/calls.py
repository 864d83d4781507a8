"""A page that listens for calls, over a real socket."""

import asyncio
import secrets

from spit.server.site import SITE
from tests.support.client import Client


class Page(Client):
    @classmethod
    async def open(cls, http, **options):
        page = cls(await http.ws_connect("/ws/calls", **options))
        page.first = await page.next("calls")
        return page

    async def told(self, condition):
        """The next message that meets a condition. It has to be pushed: nothing is asked."""
        while not condition(message := await self.next("calls")):
            pass
        return message

    async def called(self):
        return (await self.told(lambda message: message["call"]))["call"]

    async def hung_up(self):
        return await self.told(lambda message: not message["call"])

    async def released(self):
        """Until nothing is awaited, but for the calls of any friends."""
        await self.told(
            lambda message: {each["kind"] for each in message["awaited"]} <= {"friends"}
        )

    async def news(self, server):
        """All that was pushed and is unread, once the server has done what it had to."""
        await server.app[SITE].tasks.finish()
        await self.socket.send_str("this is answered with an error, after all that came before")
        before = len(self.texts)
        await self.next("error")
        return self.texts[before:-1]

    async def now(self, server):
        await self.news(server)
        await self.send("sync")
        return await self.next("calls")


async def seek(http, name=None):
    """Opens the search's own socket, as the search screen does."""
    seeker = Client(await http.ws_connect(f"/ws/match?search={name or secrets.token_hex(4)}"))
    await seeker.send("sync")
    await seeker.next("seeking")
    return seeker


async def pass_time(server, seconds):
    site = server.app[SITE]
    for _ in range(seconds):
        await asyncio.sleep(0)
        await site.tasks.finish()
        site.clock.advance(1000)
    await site.tasks.finish()
