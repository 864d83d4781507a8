"""Answering with a struct as JSON, or with a redirect.

The page's types are made from these structs by scripts/protocol_types.py.
"""

from collections.abc import Mapping

import msgspec
from aiohttp import web
from msgspec import Struct

from spit.errors import RequestError
from spit.server.http.render import text_response


class Done(Struct):
    """The answer when there is nothing to tell."""


class Ticket(Struct):
    """A seat at a table. The key lets a browser that refuses cookies play all the same."""

    game: str
    key: str | None
    """`None` for a seat that the guest had already, which their cookie opens."""


class Refusal(Struct):
    code: str
    detail: str


def answer(
    request: web.Request, value: Struct | Mapping[str, Struct], status: int = 200
) -> web.Response:
    return text_response(request, msgspec.json.encode(value).decode(), status, "application/json")


def see_other(address: str) -> web.Response:
    """The answer to a form. Unlike aiohttp's exception, it passes through the middlewares."""
    return web.Response(status=303, headers={"Location": address})


def refuse(request: web.Request, error: RequestError) -> web.Response:
    return answer(request, Refusal(error.code, error.detail), error.status)
