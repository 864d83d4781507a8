"""What the page of a challenge, or of an earlier day's deal, shows to whoever opens it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from random import Random
from typing import Any

from msgspec import Struct, structs
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby.appearance import Reader
from spit.lobby.challenges import challenger_of
from spit.lobby.friendship import LinkEffect, effect_of_link
from spit.records.record import Record
from spit.records.write import record_value
from spit.rules.deal import Deal, shuffled
from spit.server.http.guests import Guest
from spit.server.play.challenges import Attempt, Tries, attempts_in, tries_at
from spit.server.play.levels import DAILY_LEVEL
from spit.server.site import Site
from spit.store import challenges, daily, games
from spit.store.errors import StoreError
from spit.store.games import StoredGame
from spit.store.players import Player


class Ghost(Struct):
    """The round that runs beside the player's."""

    name: str
    is_own: bool
    relaxed: bool
    cards: int
    times: Sequence[int]


class ChallengeTerms(Struct):
    """What the page's script needs to play a challenge."""

    id: str | None
    """`None` for the deal of an earlier day."""
    record: Any
    """The opening as a record, or `None` for a daily deal that is still secret."""
    level: float
    rival: Ghost | None


@dataclass
class ChallengePage:
    """What templates/practice/challenge.html shows."""

    challenge: ChallengeTerms
    rival: Attempt | None
    rules: str = "spit"
    tries: Tries | None = None
    is_daily: bool = False
    challenger: Player | None = None
    seen_as: str | None = None
    """What the challenger will see the viewer called."""
    link_effect: LinkEffect | None = None
    """Set for someone else's daily deal."""
    best: Attempt | None = None
    """The viewer's best try at the deal of an earlier day. `rival` is then their last."""
    day: date | None = None
    """Set for the deal of an earlier day. The rest is for a daily deal that is still secret."""
    today: daily.Today | None = None
    other_day: date | None = None
    """The challenger's day, if it is not the viewer's."""
    has_tried_today: bool = False
    has_tried_that_day: bool = False

    @property
    def is_on_daily_page(self) -> bool:
        """Whether /daily already sets the two times side by side."""
        is_listed = self.link_effect in (None, "friends", "times")
        return self.has_tried_today and is_listed and not self.other_day


async def find_challenge(site: Site, id: str) -> tuple[StoredGame, Player]:
    """A challenge's game, and the challenger."""
    game = await site.database.read(games.load_opening, id)
    if game is None or (challenger := challenger_of(game)) is None:
        raise RequestError("no_such_challenge")
    return game, challenger


async def past_deal_page(site: Site, guest: Guest, day: date) -> ChallengePage:
    # Nobody has played a day with no stored cards, so there is nothing to keep secret.
    pack = await site.database.read(daily.stored_pack, day) or shuffled(Random(str(day))).pack
    opening, player = Record(Deal(pack)), guest.player_id
    first = await site.database.read(daily.first_try, day, player)
    later = await site.database.read(challenges.tries_on, player, opening) if player else []
    ids = [*later, first] if first else later
    tries = (
        await attempts_in(site, ids, Reader(guest.language, player), guest.address) if ids else []
    )
    last = tries[0] if tries else None
    best = min(tries, key=lambda each: (each.relaxed, each.round.rank), default=None)
    terms = ChallengeTerms(None, record_value(opening), DAILY_LEVEL, _ghost(last, guest))
    return ChallengePage(terms, last, day=day, best=best)


async def challenge_page(
    site: Site, guest: Guest, reader: Reader, id: str, number: int, local_time: datetime
) -> ChallengePage:
    """A challenge, with the page of its tries that has this number, from 0."""
    (game, challenger), viewer = await find_challenge(site, id), guest.player_id or ""
    if (tries := await tries_at(site, game, reader, number, guest.address)) is None:
        raise RequestError("no_such_challenge")  # it has just been deleted
    opening = record_value(Record(game.record.opening))
    terms = ChallengeTerms(id, opening, game.setup.level, _ghost(tries.rival, guest))
    page = ChallengePage(terms, tries.rival, game.setup.rules, tries, bool(game.day), challenger)
    if guest.player:
        is_known = challenger.id in reader.friends
        theirs = Reader(guest.language, has_open_names=reader.has_open_names)
        page.seen_as = theirs.name_of(guest.player, is_chosen=is_known)
    if game.day and viewer != challenger.id:
        page.link_effect = await site.database.read(effect_of_link, viewer, challenger.id)
    if game.day and local_time < daily.public_from(day := date.fromisoformat(game.day)):
        page = await site.database.read(_with_cards_secret, page, day, viewer, local_time)
    if viewer == challenger.id and not page.is_on_daily_page:
        with suppress(StoreError):  # on a full disk the page still opens
            await site.database.write(challenges.mark_seen, id)
    return page


def _with_cards_secret(
    db: Connection, page: ChallengePage, day: date, viewer: str, local_time: datetime
) -> ChallengePage:
    """The server deals the viewer their own day's cards, so the ghost runs only on the same day."""
    today = daily.today(db, viewer or None, local_time)
    ghost = page.challenge.rival if day == today.day else None
    return replace(
        page,
        challenge=structs.replace(page.challenge, record=None, rival=ghost),
        today=today,
        other_day=None if day == today.day else day,
        has_tried_today=daily.first_try(db, today.day, viewer) is not None,
        has_tried_that_day=daily.first_try(db, day, viewer) is not None,
    )


def _ghost(rival: Attempt | None, guest: Guest) -> Ghost | None:
    if rival is None:
        return None
    is_own = rival.player == guest.player_id
    return Ghost(rival.name, is_own, rival.relaxed, rival.round.cards, rival.round.times)
