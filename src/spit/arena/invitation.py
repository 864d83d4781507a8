"""Taking up an invitation as a bot."""

import re
from typing import NamedTuple, TypeVar

import aiohttp
import msgspec
from yarl import URL

from spit.errors import Failure
from spit.lobby.codes import read_code

T = TypeVar("T")

_REFUSALS = {
    "no_such_code": "that invitation is unknown, or has lapsed",
    "seat_taken": "someone has that seat already",
    "malformed": "the name is longer than 20 characters; give another with --name",
    "too_many_codes": "too many wrong codes came from this address; try again in a minute",
    "server_full": "the server is full",
    "too_long": "the name is longer than 20 characters; give another with --name",
    "is_struck": "the host has replaced that name; give another with --name",
    "is_label": "the site keeps that name for itself; give another with --name",
    "no_bots": "the organiser of that tournament has not allowed bots",
    "locked": "the organiser has locked that tournament",
    "started": "that tournament has begun",
    "over": "that tournament is over",
    "tournament_full": "that tournament is full",
}
_LARGEST_ANSWER_BYTES = 4096
_LANGUAGE_PREFIX = r"/[a-z]{2,3}(?:-[a-z0-9]+)*"
_LINK = re.compile(rf"(?i)(https?://\S+?)(?:{_LANGUAGE_PREFIX})?/join/([^/?#]+)/?([?#].*)?")


class CannotPlay(Failure):
    """The bot cannot take or keep its seat. The message says why."""


class Invitation(NamedTuple):
    server: URL
    code: str


class Ticket(msgspec.Struct):
    game: str
    key: str | None


class Entry(msgspec.Struct):
    """A place in the tournament that has this id."""

    id: str


class _Refusal(msgspec.Struct):
    code: str


def read_link(link: str) -> Invitation:
    found = _LINK.fullmatch(link.strip())
    code = found and read_code(found[2])
    try:
        if found and code and (server := URL(found[1])).host:
            return Invitation(server, code)
    except ValueError:
        pass
    raise CannotPlay("give the whole invitation link, such as http://127.0.0.1:8000/join/123456")


async def accept(http: aiohttp.ClientSession, invitation: Invitation, name: str) -> Ticket | Entry:
    """Takes a seat at a friend's table, or a place in a tournament, as the code may lead."""
    server, request = invitation.server, {"code": invitation.code, "bot": name}
    answer: Ticket | Entry | _Refusal = await _ask(http, server, "api/join", request, Ticket)
    if answer == _Refusal("is_tournament"):
        answer = await _ask(http, server, "api/tournaments/join", request, Entry)
    if isinstance(answer, _Refusal):
        raise CannotPlay(_REFUSALS.get(answer.code, f"the server refused: {answer.code!r}"))
    return answer


async def _ask(
    http: aiohttp.ClientSession, server: URL, path: str, request: object, shape: type[T]
) -> T | _Refusal:
    try:
        async with http.post(server / path, json=request) as response:
            body = await response.content.read(_LARGEST_ANSWER_BYTES)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise CannotPlay(f"cannot reach {server}: {str(error) or 'no answer'}") from None
    try:
        if response.ok:
            return msgspec.json.decode(body, type=shape)
        return msgspec.json.decode(body, type=_Refusal)
    except msgspec.DecodeError:
        raise CannotPlay(f"{server} answers {response.status}, and not as Spit does") from None
