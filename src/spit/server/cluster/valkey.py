"""Short-lived notices that nodes leave for each other in Valkey or Redis. None needs to last."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from typing import TypeVar

from spit.server.config import StartError

T = TypeVar("T")

_PATIENCE_S = 1

log = logging.getLogger(__name__)


class Notices:
    def __init__(self, url: str) -> None:
        try:
            from valkey.asyncio import Valkey
            from valkey.exceptions import ValkeyError
        except ImportError:
            raise StartError(
                "Valkey needs Spit's cluster extra. In the clone: pip install '.[cluster]'"
            ) from None
        try:
            self._valkey = Valkey.from_url(url)
        except ValueError:
            raise StartError("the Valkey URL must look like valkey://:PASSWORD@HOST:PORT") from None
        self._errors = (ValkeyError, OSError)
        self.is_up = True

    async def start(self) -> None:
        """Checks that Valkey answers, so that a wrong address stops the start."""
        try:
            await asyncio.wait_for(self._valkey.ping(), 5)
        except (*self._errors, TypeError) as error:
            raise StartError(f"Valkey cannot be used: {_cause(error)}") from None

    async def post(self, topic: str, node: str, notice: bytes, for_ms: int) -> bool:
        """Replaces a node's notice on a topic, and says whether Valkey took it."""
        return bool(await self._try(self._valkey.set(f"spit:{topic}:{node}", notice, px=for_ms)))

    async def read(self, topic: str, nodes: Sequence[str]) -> dict[str, bytes]:
        """These nodes' notices on a topic, by node. There are none while Valkey is away."""
        keys = [f"spit:{topic}:{node}" for node in nodes]
        notices = await self._try(self._valkey.mget(keys)) if keys else None
        return {node: text for node, text in zip(nodes, notices or (), strict=False) if text}

    async def close(self) -> None:
        await self._valkey.aclose()

    async def _try(self, command: Awaitable[T]) -> T | None:
        """A command's answer, or `None` if Valkey is away. Its going and coming back are logged."""
        try:
            answer = await asyncio.wait_for(command, _PATIENCE_S)
        except self._errors as error:
            if self.is_up:
                log.error(
                    "Valkey cannot be used: %s Games go on, and each node pairs its own seekers.",
                    _cause(error),
                    extra={"event": "valkey_away"},
                )
            self.is_up = False
            return None
        if not self.is_up:
            log.info("Valkey is back.", extra={"event": "valkey_back"})
        self.is_up = True
        return answer


def _cause(error: Exception) -> str:
    return f"{str(error).rstrip('.') or 'it did not answer'}."
