"""Taking up an invitation as a bot."""

import re
from typing import NamedTuple

import aiohttp
import msgspec
from yarl import URL

from spit.lobby.codes import read_code

_REFUSALS = {
    "no_such_code": "that invitation is unknown, or has lapsed",
    "seat_taken": "someone has that seat already",
    "malformed": "the name is longer than 20 characters; give another with --name",
    "too_many_codes": "too many wrong codes came from this address; try again in a minute",
    "server_full": "the server is full",
}
_LARGEST_ANSWER_BYTES = 4096
_LANGUAGE_PREFIX = r"/[a-z]{2,3}(?:-[a-z0-9]+)*"
_LINK = re.compile(rf"(?i)(https?://\S+?)(?:{_LANGUAGE_PREFIX})?/join/([^/?#]+)/?([?#].*)?")


class CannotPlay(Exception):
    """The bot cannot take or keep its seat. The message says why."""


class Invitation(NamedTuple):
    server: URL
    code: str


class Ticket(msgspec.Struct):
    game: str
    key: str | None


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


async def accept(http: aiohttp.ClientSession, invitation: Invitation, name: str) -> Ticket:
    server, wish = invitation.server, {"code": invitation.code, "bot": name}
    try:
        async with http.post(server / "api/join", json=wish) as response:
            body = await response.content.read(_LARGEST_ANSWER_BYTES)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise CannotPlay(f"cannot reach {server}: {str(error) or 'no answer'}") from None
    try:
        if response.ok:
            return msgspec.json.decode(body, type=Ticket)
        code = msgspec.json.decode(body, type=_Refusal).code
    except msgspec.DecodeError:
        raise CannotPlay(f"{server} answers {response.status}, and not as Spit does") from None
    raise CannotPlay(_REFUSALS.get(code, f"the server refused: {code!r}"))
