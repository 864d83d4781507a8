"""A bot at a friend's table, or in a tournament."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import msgspec

from spit.arena.contenders import ReadyContender
from spit.arena.invitation import CannotPlay, Entry, Invitation, Ticket, accept
from spit.arena.sitting import Retries, Sitting
from spit.clock import Clock
from spit.table.messages import Error, Next
from spit.tournament.messages import Standings, TournamentMessage, You

_ANSWER_WITHIN_S = 15
_SILENCE = aiohttp.ClientWSTimeout(ws_receive=10, ws_close=1)

_decode = msgspec.json.Decoder(TournamentMessage).decode


async def visit(
    invitation: Invitation,
    name: str,
    player: ReadyContender,
    clock: Clock,
    say: Callable[[str], None],
) -> None:
    """Plays a tournament to its end, or a friend's game and every rematch that they ask for."""
    timeout = aiohttp.ClientTimeout(total=_ANSWER_WITHIN_S)
    # A tournament knows its players by a cookie, and a classroom's server has a bare address.
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(timeout=timeout, cookie_jar=jar) as http:

        async def play(ticket: Ticket | None) -> None:
            while ticket:
                ticket = await Sitting(ticket, player, clock, say).play(http, invitation)

        place = await accept(http, invitation, name)
        if isinstance(place, Ticket):
            await play(place)
        else:
            say("Entered. Waiting for the first game.")
            say(await _compete(http, invitation, place, play, Retries(clock, say)))


async def _compete(
    http: aiohttp.ClientSession,
    invitation: Invitation,
    entry: Entry,
    play: Callable[[Ticket], Awaitable[None]],
    retries: Retries,
) -> str:
    """Plays each game as its ticket comes, and gives the bot's place in words."""
    tickets: asyncio.Queue[Ticket] = asyncio.Queue()

    async def play_each() -> None:
        played = None
        while True:
            if (ticket := await tickets.get()).game != played:
                await play(ticket)
                played = ticket.game

    async def follow() -> str:
        address, query = invitation.server / "ws/tournament", {"id": entry.id, "brief": ""}
        while True:
            with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
                async with http.ws_connect(address, params=query, timeout=_SILENCE) as socket:
                    if last_word := await _listen(socket, tickets, retries):
                        return last_word
            await retries.wait()

    following, playing = asyncio.create_task(follow()), asyncio.create_task(play_each())
    try:
        await asyncio.wait([following, playing], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
        return following.result()
    finally:
        following.cancel()
        playing.cancel()
        await asyncio.gather(following, playing, return_exceptions=True)


async def _listen(
    socket: aiohttp.ClientWebSocketResponse[bool], tickets: asyncio.Queue[Ticket], retries: Retries
) -> str | None:
    """Gives nothing if the socket should be opened again, which also tells that the bot is back."""
    standings = None
    async for frame in socket:
        message = None
        with suppress(msgspec.DecodeError, TypeError):
            message, retries.count = _decode(frame.data), 0
        match message:
            case Next(game, key):
                tickets.put_nowait(Ticket(game, key))
            case Standings():
                standings = message
            case Error():
                raise CannotPlay("the tournament is gone")
            case You(row=None):
                raise CannotPlay("the organiser has removed this player")
            case You(row=row) if row and standings and standings.stage == "over":
                return f"Place {row.place} of {standings.count}, with {row.points} points."
            case You(row=row) if row and row.doing == "missing":
                break
    return None
