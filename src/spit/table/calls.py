"""What a page is told at `/ws/calls`. It is the page's own, and no part of the protocol."""

from typing import Literal, TypeAlias

from msgspec import Struct, structs

from spit.table.messages import Length, Message

Cause: TypeAlias = Literal["match", "invitation", "tournament", "game", "friend"]


class Awaited(Struct, frozen=True, gc=False):
    """Something from which a call can come."""

    kind: Literal["search", "invitation", "tournament", "game", "friends"]
    id: str


class Call(Struct, frozen=True, gc=False):
    """The player is wanted at a table."""

    cause: Cause
    game: str
    tournament: str | None
    title: str | None
    """The tournament's name."""
    name: str | None
    face: str | None
    """These two are the opponent's."""
    length: Length
    left_ms: int
    total_ms: int
    link: str | None = None
    """For a friend's call, what takes its seat. The player has none yet."""
    score: tuple[int, int] | None = None
    """The player's wins and losses against that friend."""
    names: dict[str, str] = {}
    """The name in each language, from the table to the listener's node. A page gets it empty."""

    def worded(self, language: str) -> "Call":
        return structs.replace(self, name=self.names.get(language, self.name), names={})


class Calls(Message, frozen=True):
    awaited: tuple[Awaited, ...]
    call: Call | None
    here: tuple[str, ...] = ()
    """The player's friends who are on the site, and do not hide it."""
    friends_mark: int = 0
    """It changes when home would show the friends differently, apart from who is here."""
