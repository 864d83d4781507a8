"""Saying no to a request."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from spit.store.nodes import Node

T = TypeVar("T")


class TurnedAway(Exception):
    """Becomes JSON under /api and /ws, and a page elsewhere."""

    def __init__(self, status: int, code: str, detail: str = "") -> None:
        self.status = status
        self.code = code
        self.detail = detail


class Full(TurnedAway):
    def __init__(self) -> None:
        super().__init__(503, "server_full")


class Moving(TurnedAway):
    """The table cannot be reached just now. Asking again will do."""

    def __init__(self) -> None:
        super().__init__(503, "not_saved")


class Elsewhere(Moving):
    """Another node owns the table, and the request is passed on to it."""

    def __init__(self, owner: Node) -> None:
        super().__init__()
        self.owner = owner


async def read_json(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise TurnedAway(400, "malformed", str(error)) from None


async def read_form_with_files(request: web.Request) -> Mapping[str, object]:
    try:
        return await request.post()
    except (ValueError, LookupError, HttpProcessingError):
        raise TurnedAway(400, "malformed") from None


async def read_form(request: web.Request) -> dict[str, str]:
    fields = await read_form_with_files(request)
    return {name: value for name, value in fields.items() if isinstance(value, str)}


def whole_number(text: str | None, most: int) -> int | None:
    """From a query or a form; `None` if it is absent or not a number up to `most`."""
    is_number = text is not None and len(text) < 12 and text.isdecimal()
    return int(text) if text and is_number and int(text) <= most else None
