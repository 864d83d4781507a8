"""Taking in the games that were played on a device. See docs/developers/storage.md.

Such a game is the player's own word. It counts in their history, and never in a rating.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec
from sqlalchemy import Connection

from spit.bots.levels import HIGHEST, LOWEST
from spit.clock import seconds
from spit.errors import RequestError
from spit.jobs.showing import first_round_of
from spit.jobs.storing import Closing, rechecked
from spit.lobby.challenges import take_answer
from spit.lobby.friendship import leave_round
from spit.lobby.secret import hashed, new_secret
from spit.records.logged import Logged
from spit.records.record import RecordError
from spit.rules.rounds import SHORT_MATCH_ROUNDS
from spit.server import limits
from spit.server.http.forms import ID
from spit.server.http.guests import Guest, charge
from spit.server.site import Site
from spit.server.workers.pool import Reservation
from spit.store import copies, drills, games, players, results
from spit.store.copies import Copy
from spit.store.drills import Drill, DrillKind, Tally
from spit.store.games import Occupant, StoredGame
from spit.store.players import Player
from spit.table.kinds import KINDS
from spit.table.messages import Result, Setup

MAX_BYTES = 1024 * 1024
MAX_ACTIONS = 20_000
MAX_ROUNDS = 10_000
MAX_MS = 7 * 24 * 3600_000
OLDEST_S = 400 * 24 * 3600
"""A game that claims to be older than this, or to lie ahead, was dated by a clock since changed."""


GameId = Annotated[str, msgspec.Meta(pattern=rf"\A{ID}\Z")]
_Count = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class _Outline(msgspec.Struct):
    actions: list[msgspec.Raw]


class Upload(msgspec.Struct, dict=True):
    """A game as a device sends it. Its times are ages, so the device's clock need not be right."""

    setup: Setup
    record: msgspec.Raw
    """It is left unread here, and given to a worker."""
    relaxed: bool = False
    started_ms_ago: float = 0
    ended_ms_ago: float = 0
    answers: GameId | None = None
    """The challenge that it is a try at."""
    left_for: GameId | None = None
    """The friend who is to race it."""

    def __post_init__(self) -> None:
        setup, traits = self.setup, KINDS.get(self.setup.kind)
        if not (traits and traits.kept and traits.on_device):
            raise ValueError("a game of this kind is not taken from a device")
        if len(setup.round_levels) > MAX_ROUNDS:
            raise ValueError(f"a game has at most {MAX_ROUNDS:,} rounds")
        if not all(LOWEST <= level <= HIGHEST for level in (setup.level, *setup.round_levels)):
            raise ValueError(f"the level must be from {LOWEST} to {HIGHEST}")
        if setup.rounds not in (None, SHORT_MATCH_ROUNDS) or any(setup.score):
            raise ValueError(f"rounds must be null or {SHORT_MATCH_ROUNDS}, with no score")
        try:
            _ = self.text, self.length
        except msgspec.DecodeError:
            raise ValueError("the record has no list of actions") from None

    @cached_property
    def text(self) -> str:
        return bytes(self.record).decode()

    @cached_property
    def length(self) -> int:
        return len(msgspec.json.decode(self.record, type=_Outline).actions)


class CopyContent(msgspec.Struct, omit_defaults=True):
    """An unfinished game, as it is kept for the player's other devices."""

    setup: Setup
    relaxed: bool
    record: msgspec.Raw
    answers: str | None = None
    left_for: str | None = None


class SentDrill(msgspec.Struct):
    id: GameId
    kind: DrillKind
    score: _Count
    ms_ago: float = 0
    step: _Count | None = None
    about: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_/-]{1,48}\Z")] | None = None


class Checked(NamedTuple):
    """A finished game that has been played through, and has no occupant yet."""

    game: StoredGame
    result: Result
    closing: Closing
    ended_at: int


async def take_finished(site: Site, guest: Guest, id: str, upload: Upload) -> tuple[Player, str]:
    """Stores a finished game exactly once, and gives its player and the id that it has."""
    now = seconds(site.clock)
    async with site.workers.reserve(guest.address) as reservation:
        checked = await _check(reservation, id, upload, now)

    def store(db: Connection) -> tuple[Player, str]:
        player, id = store_finished(db, guest.cookie_hash, checked, now)
        if upload.answers:
            take_answer(db, upload.answers, player, replace(checked.game, id=id), now)
        elif upload.left_for and checked.result.reason in results.PLAYED_OUT:
            leave_round(db, player.id, upload.left_for, replace(checked.game, id=id))
        return player, id

    return await site.database.write(store)


async def _check(reservation: Reservation, id: str, upload: Upload, now: int) -> Checked:
    """Has a finished game replayed by the server's own rules."""
    setup, ended_at = upload.setup, _date_of(upload.ended_ms_ago, now)
    _check_length(upload)
    try:
        record, result, closing = await reservation.run(rechecked, Logged(upload.text), setup)
    except RecordError as error:
        raise RequestError("illegal_record", str(error)) from None
    if result.ms > MAX_MS or result.rounds > MAX_ROUNDS:
        raise RequestError("too_large", f"a game has at most 7 days and {MAX_ROUNDS:,} rounds")
    is_raced = upload.answers or upload.left_for
    if is_raced and not (await reservation.run(first_round_of, closing.log)).is_possible:
        raise RequestError("illegal_record", "nobody can play a challenge that fast")
    started_at = min(_date_of(upload.started_ms_ago, now), ended_at)
    game = StoredGame(id, setup, record, started_at, relaxed=upload.relaxed)
    return Checked(game, result, closing, ended_at)


def store_finished(
    db: Connection, cookie_hash: str, checked: Checked, now: int
) -> tuple[Player, str]:
    """Stores a game unless it is stored already, and gives its player and the id that it has.

    Of one player's two different endings, the first stands.
    """
    game, result, closing, ended_at = checked
    player = players.ensure(db, cookie_hash, now)
    copies.remove(db, player.id, game.id)
    for id in _ids_for(game.id, player):
        earlier = games.load_unread(db, id)
        if earlier is None:
            no_key = hashed(new_secret())
            games.create(db, replace(game, id=id, occupants={0: Occupant(player, no_key)}))
            results.finish(db, id, game.setup, game.record, result, ended_at, closing)
        if earlier is None or earlier.log == closing.log:
            return player, id
        if earlier.game.seat_of(player) is not None:
            break
    raise RequestError("finished_elsewhere")


async def take_copy(site: Site, guest: Guest, id: str, upload: Upload) -> None:
    """Keeps an unfinished game. The device that takes it up replays it, so we need not."""
    _check_length(upload)
    now, content = (
        seconds(site.clock),
        CopyContent(upload.setup, upload.relaxed, upload.record, upload.answers, upload.left_for),
    )
    text = msgspec.json.encode(content).decode()
    copy = Copy(id, upload.length, _date_of(upload.started_ms_ago, now), now, text)

    def store(db: Connection) -> None:
        player = players.ensure(db, guest.cookie_hash, now)
        if games.has_seat(db, player.id, _ids_for(id, player)):
            raise RequestError("finished_elsewhere")
        copies.keep(db, player.id, copy)

    if guest.has_cookie:  # or nobody could ever ask for the copy
        charge(site, guest, limits.NEW_GUESTS)
        await site.database.write(store)


async def take_drills(site: Site, guest: Guest, sent: Sequence[SentDrill]) -> dict[str, Tally]:
    """Stores each result exactly once, and gives all that the player has."""
    if not guest.has_cookie:  # nobody could ever ask for them, so the device keeps them
        raise RequestError("no_player")
    now = seconds(site.clock)
    played = [Drill(d.id, d.kind, d.score, d.step, d.about, _date_of(d.ms_ago, now)) for d in sent]

    def store(db: Connection) -> dict[str, Tally]:
        player = players.ensure(db, guest.cookie_hash, now)
        drills.add(db, player.id, played)
        return drills.progress(db, player.id)

    return await site.database.write(store)


def _ids_for(id: str, player: Player) -> tuple[str, str]:
    """A game's own id, and a second for when someone else has finished it under the first.

    A device that has been signed out still holds the game, and must not end it for its owner.
    """
    return id, hashed(f"{id}/{player.id}")[:24]


def _check_length(upload: Upload) -> None:
    if upload.length > MAX_ACTIONS:
        raise RequestError("too_large", f"a game has at most {MAX_ACTIONS:,} actions")


def _date_of(ms_ago: float, now: int) -> int:
    """When something happened on a device, by the server's clock."""
    return now - int(ms_ago / 1000) if 0 <= ms_ago <= OLDEST_S * 1000 else now
