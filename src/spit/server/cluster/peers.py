"""Asking other nodes. They listen under /peer/, and only to those who know their secret."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, TCPConnector

from spit.store.nodes import Node

SECRET = "X-Spit-Peer"
HOPS = "X-Spit-Hops"

_PATIENCE = ClientTimeout(total=2)


class PeerResponse(NamedTuple):
    agreed: bool
    body: bytes


class Peers:
    def __init__(self) -> None:
        self.http = ClientSession(
            connector=TCPConnector(limit=0),
            cookie_jar=DummyCookieJar(),
            auto_decompress=False,
            skip_auto_headers=("Accept-Encoding", "User-Agent", "Content-Type"),
            timeout=ClientTimeout(total=10),
        )

    async def ask(self, node: Node, path: str, body: bytes = b"") -> PeerResponse | None:
        """Posts to a node. It agrees with 2xx and declines with 409; anything else gives `None`."""
        url, headers = f"http://{node.address}/peer/{path}", {SECRET: node.secret}
        try:
            async with self.http.post(url, data=body, headers=headers, timeout=_PATIENCE) as answer:
                is_clear = answer.ok or answer.status == 409
                return PeerResponse(answer.ok, await answer.read()) if is_clear else None
        except (ClientError, OSError):
            return None

    async def tell_all(self, nodes: Iterable[Node], path: str, body: bytes) -> None:
        """Posts to every node, and waits until each has answered or timed out."""
        await asyncio.gather(*(self.ask(node, path, body) for node in nodes))

    async def first_to_agree(self, nodes: Iterable[Node], path: str) -> Node | None:
        """Asks all the nodes at once, and gives the first that agrees."""

        async def agreeing(node: Node) -> Node | None:
            answer = await self.ask(node, path)
            return node if answer and answer.agreed else None

        questions = [asyncio.create_task(agreeing(node)) for node in nodes]
        try:
            for answer in asyncio.as_completed(questions):
                if node := await answer:
                    return node
        finally:
            for question in questions:
                question.cancel()
        return None
