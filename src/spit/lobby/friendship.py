"""Becoming friends, ending it, and blocking. See docs/players/people.md."""

from typing import Literal, TypeAlias

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby import codes
from spit.store import challenges, friends, games, invitations, players
from spit.store.changes import changes_in
from spit.store.friends import Pair, Stance
from spit.store.games import StoredGame
from spit.store.invitations import HOST_SEAT, INVITED_SEAT

MOST_FRIENDS = 100
MOST_ASKING = 20
"""So many of those who have asked are shown at a time, the latest first."""

Order: TypeAlias = Literal["add", "remove", "block", "unblock"]
"""To add is to ask, or to agree. To remove is to end a friendship, refuse one, or stop asking."""
LinkEffect: TypeAlias = Literal[
    "asks", "agrees", "asked", "friends", "times", "declined", "blocked", "full"
]


def has_room(db: Connection, pair: Pair) -> bool:
    """Whether both lists can take the other. No earlier friend ever gives way."""
    counts = (friends.count_of(db, each) for each in (pair.player, pair.other))
    return pair.share_times or max(counts) < MOST_FRIENDS


def give_order(db: Connection, player: str, other: str, order: Order, now: int) -> Pair:
    """Doing it twice is the same as doing it once. Raises `friends_full`."""
    if player == other:
        raise RequestError("no_such_friend")
    pair = friends.ensure(db, player, other, now)
    if order == "add" and pair.mine not in ("yes", "blocked"):
        is_full = friends.count_of(db, player) >= MOST_FRIENDS and not pair.share_times
        if is_full or (pair.theirs == "yes" and not has_room(db, pair)):
            raise RequestError("friends_full")
        pair = _agree(db, pair, now)
    elif order == "block":
        pair = _part(db, pair, "blocked")
        invitations.part(db, pair)
    elif (order == "unblock") == (pair.mine == "blocked") and order != "add":
        pair = _part(db, pair, "no")
    changes_in(db).players.update((player, other))  # their tables show what is between them
    return pair


def set_hidden(db: Connection, player: str, is_hidden: bool) -> None:
    players.change(db, player, hidden=is_hidden)
    friends.tell_friends_of(db, player)


def effect_of_link(db: Connection, player: str, sender: str) -> LinkEffect:
    """What playing the sender's daily link does, or why nothing. A refusal or block is not told."""
    pair = friends.pair_of(db, player, sender) or Pair(player, sender)
    if pair.bond in ("friends", "blocked"):
        return "friends" if pair.are_friends else "blocked"
    if pair.share_times:
        return "times"
    if pair.mine in ("yes", "no"):
        return "asked" if pair.mine == "yes" else "declined"
    if not has_room(db, pair):
        return "full"
    return "agrees" if pair.bond == "was_asked" else "asks"


def ask_by_link(db: Connection, player: str, sender: str, now: int) -> None:
    """Asks for someone who has played a daily link, unless they have already said otherwise."""
    if player != sender and effect_of_link(db, player, sender) in ("asks", "agrees"):
        _agree(db, friends.ensure(db, player, sender, now), now)


def leave_round(db: Connection, player: str, friend: str, game: StoredGame) -> None:
    """Puts a round on a friend's home screen, in place of any that they have yet to race."""
    if not game.setup.traits.one_round:
        return
    games.change(db, game.id, challenge=game.id)
    pair = friends.pair_of(db, player, friend)
    if pair and pair.are_friends and not challenges.answer_of(db, game.id, friend):
        friends.change(db, friend, player, round=game.id)


def follow_result(db: Connection, game: StoredGame, winner: int, now: int) -> None:
    """Counts a stored result in the pair's score, and makes friends of an invitation's players."""
    seating = games.seating_of(db, game.id)
    seated = {s: o.player.id for s, o in seating.occupants.items() if o.player} if seating else {}
    if seating is None or len(seated) < 2:
        return
    friends.count_result(db, seated[winner], seated[1 - winner], now)
    if not seating.link or any(each.bot for each in seating.occupants.values()):
        return
    pair = seating.pair or Pair(seated[HOST_SEAT], seated[INVITED_SEAT])
    if not (pair.are_friends or pair.are_apart) and has_room(db, pair):
        pair = friends.ensure(db, pair.player, pair.other, now)
        # The host could not know who would come, so a friendship that they have ended stays so.
        if pair.mine != "no":
            pair = _agree(db, pair, now, seating.link)
        _agree(db, pair.turned(), now, seating.link)


def _agree(db: Connection, pair: Pair, now: int, link: str | None = None) -> Pair:
    friends.change(db, pair.player, pair.other, stance="yes")
    friends.change_both(db, pair, since=now)
    pair = pair._replace(mine="yes")
    if pair.are_friends and not pair.link:
        pair = pair._replace(link=link or codes.new_link())
        friends.change_both(db, pair, link=pair.link)
    return pair


def _part(db: Connection, pair: Pair, stance: Stance) -> Pair:
    """The other's agreement ends with the friendship, so beginning again means asking them."""
    if pair.share_times:
        friends.change(db, pair.other, pair.player, stance="open")
        pair = pair._replace(theirs="open")
    friends.change(db, pair.player, pair.other, stance=stance)
    friends.end_links(db, pair)
    return pair._replace(mine=stance, link=None)
