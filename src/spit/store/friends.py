"""What is between two players: friendship or a block, their score, and their link."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import (
    Connection,
    Select,
    and_,
    bindparam,
    case,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from spit.store.changes import changes_in
from spit.store.players import Player
from spit.store.schema import answers, friends, games, players, seats
from spit.table.messages import Bond

RESULTS_KEPT = 5

Stance: TypeAlias = Literal["open", "times", "yes", "no", "blocked"]
"""What one player has said of the other: nothing, or only that they may share daily times, which
is all that friends did up to format 0012. "no" stands until the same player says otherwise."""


class Pair(NamedTuple):
    """Two players, as the first of them sees it."""

    player: str
    other: str
    mine: Stance = "open"
    theirs: Stance = "open"
    wins: int = 0
    losses: int = 0
    results: str = ""
    """The latest, each "w" or "l", with the last one last."""
    link: str | None = None

    @property
    def are_friends(self) -> bool:
        return self.mine == self.theirs == "yes"

    @property
    def share_times(self) -> bool:
        return self.mine in _SHARING and self.theirs in _SHARING

    @property
    def are_apart(self) -> bool:
        """Whether either has blocked the other."""
        return "blocked" in (self.mine, self.theirs)

    @property
    def bond(self) -> Bond:
        """What the player may be told. The other's refusal or block looks like no answer."""
        if self.mine == "blocked":
            return "blocked"
        if self.mine == "yes":
            return "friends" if self.are_friends else "asked"
        return "was_asked" if self.theirs == "yes" and self.mine != "no" else "none"

    def turned(self) -> "Pair":
        """The pair as the other sees it."""
        results = self.results.translate(str.maketrans("wl", "lw"))
        sides = (self.other, self.player, self.theirs, self.mine, self.losses, self.wins)
        return Pair(*sides, results, self.link)


class Known(NamedTuple):
    who: Player
    pair: Pair


class Listed(NamedTuple):
    """A friend, with all that home shows of them."""

    who: Player
    wins: int
    losses: int
    results: str
    link: str
    round: str | None
    """A round that they have left, if it is still stored and the player has yet to race it."""
    called_at: int | None


class Circle(NamedTuple):
    """The ids of those with whom one player has something."""

    friends: frozenset[str]
    parted: frozenset[str]
    """Either has ended a friendship, refused one, or blocked the other."""
    apart: frozenset[str]
    """Either has blocked the other."""


_SHARING = ("times", "yes")

mine, theirs = friends, friends.alias("theirs")
BOTH = mine.join(theirs, and_(theirs.c.player == mine.c.friend, theirs.c.friend == mine.c.player))
"""A pair's two rows. The names here that are public let other queries ask about friends."""
ARE_FRIENDS = and_(mine.c.stance == "yes", theirs.c.stance == "yes")
SHARE_TIMES = and_(*(or_(*(side.c.stance == s for s in _SHARING)) for side in (mine, theirs)))
IS_KNOWN = or_(mine.c.stance != "open", theirs.c.stance == "yes")
"""The player has spoken, or been asked. Any other row of theirs would betray a block."""
ARE_APART = or_(mine.c.stance == "blocked", theirs.c.stance == "blocked")

_IS_MINE = mine.c.player == bindparam("who")
_PAIRS = select(
    *(mine.c.player, mine.c.friend, mine.c.stance, theirs.c.stance),
    *(mine.c.wins, theirs.c.wins, mine.c.results, mine.c.link),
).select_from(BOTH)
_PAIR = _PAIRS.where(_IS_MINE, mine.c.friend == bindparam("other"))
_OTHERS = select(mine.c.friend).select_from(BOTH).where(_IS_MINE)
_FRIENDS = _OTHERS.where(ARE_FRIENDS)
_IS_ASKING = and_(theirs.c.stance == "yes", or_(mine.c.stance == "open", mine.c.stance == "times"))
_IS_LET_GO = mine.c.stance == "no"
_ASKING = _OTHERS.where(_IS_ASKING).limit(bindparam("most"))
_PLAYER = [players.c[name] for name in Player._fields]
_IS_RACED = exists().where(answers.c.challenge == mine.c.round, answers.c.player == mine.c.player)
_LISTED = (
    select(*_PLAYER)
    .add_columns(mine.c.wins, theirs.c.wins, mine.c.results, mine.c.link, games.c.id)
    .add_columns(mine.c.called_at)
    .select_from(BOTH.join(players, players.c.id == mine.c.friend))
    .outerjoin(games, (games.c.id == mine.c.round) & ~_IS_RACED)
    .where(_IS_MINE, ARE_FRIENDS)
    .order_by(case((mine.c.since > mine.c.played_at, mine.c.since), else_=mine.c.played_at).desc())
    .order_by(mine.c.friend)
)
_STANCES = _OTHERS.with_only_columns(mine.c.player, mine.c.friend, mine.c.stance, theirs.c.stance)
_CHANGE = update(friends).where(_IS_MINE, friends.c.friend == bindparam("other"))


def pair_of(db: Connection, player: str, other: str) -> Pair | None:
    """`None` if nothing has ever been said between them."""
    row = db.execute(_PAIR, {"who": player, "other": other}).first()
    return Pair(*row) if row else None


def by_link(db: Connection, link: str) -> Pair | None:
    row = db.execute(_PAIRS.where(mine.c.link == link).limit(1)).first()
    return Pair(*row) if row else None


def friends_of(db: Connection, player: str) -> frozenset[str]:
    return frozenset(db.scalars(_FRIENDS, {"who": player}))


def circle_of(db: Connection, player: str) -> Circle:
    return circle_from(Pair(*row) for row in db.execute(_STANCES, {"who": player}).all())


def circle_from(pairs: Iterable[Pair]) -> Circle:
    agreed, parted, apart = set(), set(), set()
    for pair in pairs:
        if pair.are_friends:
            agreed.add(pair.other)
        elif pair.are_apart:
            apart.add(pair.other)
        elif "no" in (pair.mine, pair.theirs):
            parted.add(pair.other)
    return Circle(frozenset(agreed), frozenset(parted | apart), frozenset(apart))


def sharing_times_with(player: str) -> Select[Any]:
    """The ids of the player's friends, and of those who only share daily times with them."""
    return select(mine.c.friend).select_from(BOTH).where(mine.c.player == player, SHARE_TIMES)


def count_of(db: Connection, player: str) -> int:
    """How many places of the player's list are taken."""
    return db.scalar(select(func.count()).select_from(sharing_times_with(player).subquery())) or 0


def is_asked(db: Connection, player: str) -> bool:
    """Whether anyone waits for the player to agree to a friendship."""
    waiting = _OTHERS.where(mine.c.stance == "open", theirs.c.stance == "yes")
    return db.scalar(waiting.limit(1), {"who": player}) is not None


def apart_from(db: Connection, player: str) -> frozenset[str]:
    """Those whom the player has blocked, or been blocked by."""
    return frozenset(db.scalars(_OTHERS.where(ARE_APART), {"who": player}))


def spoken_of(db: Connection, player: str, most: int) -> list[Known]:
    """Those of whom the player has said anything. Friends come first, and then the latest."""
    spoken = _PAIRS.where(_IS_MINE, mine.c.stance != "open", ~_IS_ASKING)
    return _with_others(db, spoken.order_by(SHARE_TIMES.desc(), _IS_LET_GO), player, most)


def asking(db: Connection, player: str, most: int) -> list[Known]:
    """The latest of those who wait for the player's answer."""
    return _with_others(db, _PAIRS.where(_IS_MINE, _IS_ASKING), player, most)


def _with_others(db: Connection, pairs: Select[Any], player: str, most: int) -> list[Known]:
    query = pairs.add_columns(*_PLAYER).join(players, players.c.id == mine.c.friend)
    rows = db.execute(query.order_by(mine.c.since.desc()).limit(most), {"who": player})
    size = len(Pair._fields)
    return [Known(Player(*row[size:]), Pair(*row[:size])) for row in rows]


def ensure(db: Connection, player: str, other: str, now: int) -> Pair:
    """The pair, stored now if need be, with the score of the games that are still stored."""
    if found := pair_of(db, player, other):
        return found
    played = db.execute(_played(player, other)).all()
    letters = "".join("w" if won else "l" for won, _ in played)
    score = (letters.count("w"), letters.count("l"), letters[-RESULTS_KEPT:])
    pair = Pair(player, other, "open", "open", *score)
    for side in (pair, pair.turned()):
        row = {"player": side.player, "friend": side.other, "stance": "open", "since": now}
        row |= {"wins": side.wins, "results": side.results}
        db.execute(insert(friends), row | {"played_at": played[-1].ended_at if played else 0})
    return pair


def change(db: Connection, player: str, other: str, **values: object) -> None:
    """Changes the player's row of the pair."""
    db.execute(_CHANGE, {"who": player, "other": other, **values})
    changes_in(db).news.update((player, other))


def change_both(db: Connection, pair: Pair, **values: object) -> None:
    change(db, pair.player, pair.other, **values)
    change(db, pair.other, pair.player, **values)


def count_result(db: Connection, winner: str, loser: str, now: int) -> None:
    """Adds a game to the pair's score, if they have one."""
    if pair := pair_of(db, winner, loser):
        pair = pair._replace(wins=pair.wins + 1, results=(pair.results + "w")[-RESULTS_KEPT:])
        for side in (pair, pair.turned()):
            score = {"wins": side.wins, "results": side.results, "played_at": now}
            change(db, side.player, side.other, **score, called_at=None, quiet_until=0)


def end_links(db: Connection, pair: Pair) -> None:
    """Ends the pair's link, and those of the invitations by which they have played."""
    shared = select(games.c.link).select_from(_together(pair.player, pair.other))
    links = {pair.link, *db.scalars(shared.where(games.c.link.is_not(None)))} - {None}
    db.execute(update(games).where(games.c.link.in_(links)).values(link=None))
    change_both(db, pair, link=None, round=None, called_at=None)


def game_in_play(db: Connection, pair: Pair) -> str | None:
    """The unfinished game at which both have a seat."""
    going = select(games.c.id).select_from(_together(pair.player, pair.other))
    return db.scalars(going.where(seats.c.number.is_(None), games.c.ended_at.is_(None))).first()


def tell_friends_of(db: Connection, player: str) -> None:
    """Has the player's friends looked up afresh, for a change in what they may be told."""
    changes_in(db).news.update(friends_of(db, player))


def listed_for(db: Connection, player: str) -> list[Listed]:
    """The player's friends, starting with the one whom they played or came to know last."""
    size = len(Player._fields)
    return [
        Listed(Player(*row[:size]), *row[size:]) for row in db.execute(_LISTED, {"who": player})
    ]


def count_asking(db: Connection, player: str, most: int) -> int:
    """How many wait for the player's answer, up to `most`."""
    return len(db.execute(_ASKING, {"who": player, "most": most}).all())


def _together(player: str, other: str) -> Any:
    """The player's seats in games against the other, joined to those games."""
    across = seats.alias()
    is_across = (across.c.game == seats.c.game) & (across.c.player == other)
    return seats.join(across, is_across & (seats.c.player == player)).join(
        games, games.c.id == seats.c.game
    )


def _played(player: str, other: str) -> Select[bool, int]:
    results = select(games.c.winner == seats.c.seat, games.c.ended_at)
    finished = results.select_from(_together(player, other)).where(seats.c.number.is_not(None))
    return finished.order_by(seats.c.number)
