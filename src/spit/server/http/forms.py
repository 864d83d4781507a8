"""Reading what a request sends: JSON, forms and numbers. A body that is unreadable gets a 400."""

import re
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from spit.errors import RequestError

T = TypeVar("T")

ID = "[A-Za-z0-9_-]{1,32}"
"""The pattern of an id, as of a game or a tournament."""


@web.middleware
async def refuse_compressed_bodies(request: web.Request, handler: Handler) -> web.StreamResponse:
    """No body is ever unpacked, so each costs its sender as many bytes as the limits count."""
    if any(each.lower() != "identity" for each in request.headers.getall("Content-Encoding", ())):
        raise RequestError("malformed", "a request cannot be compressed")
    return await handler(request)


async def read_json(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RequestError("malformed", str(error)) from None


async def read_form_with_files(request: web.Request) -> Mapping[str, object]:
    try:
        form = await request.post()
        "".join(each for each in form.values() if isinstance(each, str)).encode()  # is it text?
    except (ValueError, LookupError, RuntimeError, HttpProcessingError):
        raise RequestError("malformed") from None
    return form


async def read_form(request: web.Request) -> dict[str, str]:
    """The form's text fields. Any file in it is left out."""
    fields = await read_form_with_files(request)
    return {name: value for name, value in fields.items() if isinstance(value, str)}


def an_id(text: str | None) -> str | None:
    """An id from a query or a form, or `None` if it is absent or does not look like one."""
    return text if text and re.fullmatch(ID, text) else None


def whole_number(text: str | None, most: int) -> int | None:
    """A number from a query or a form, or `None` if it is absent or not a number up to `most`."""
    is_number = text is not None and len(text) < 12 and text.isdecimal()
    return int(text) if text and is_number and int(text) <= most else None
