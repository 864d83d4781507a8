"""Every message between a seat and its table, both ways. See docs/programmers/protocol.md."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct, convert

from spit.rules.actions import EndReason
from spit.rules.cards import Fitting
from spit.rules.house import rules_named
from spit.rules.ruleset import MOST_STACKS, Rules
from spit.rules.view import View
from spit.table.kinds import KINDS, Traits

VERSION = 1
MAX_MESSAGE_BYTES = 4096

Number: TypeAlias = Annotated[int, Meta(ge=1, le=2**31)]
StackIndex: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_STACKS)]
PileIndex: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
CardName: TypeAlias = Annotated[str, Meta(pattern=r"\A([A2-9TJQK][CDHS]|X[BR])\Z")]
Token: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
InputKind: TypeAlias = Literal["touch", "mouse", "keys"]
Length: TypeAlias = Literal["whole", "short", "speed"]
Gesture: TypeAlias = Literal["luck", "nice", "oops", "thanks"]
Phase: TypeAlias = Literal["ready", "countdown", "race", "choose", "paused", "over"]
CalledOff: TypeAlias = Literal["unplayed", "interrupted", "cancelled", "lapsed", "damaged"]
"""Why a game has no result. docs/players/people.md explains each."""
Void: TypeAlias = Literal["both_away", "ended", "overtime", "handed_over", "taken_back"]
"""Why a tournament's game counts for neither player."""
WhyEnded: TypeAlias = Literal["resigned", "timed_out", "absent", "left", "removed", Void]
"""Why a tournament's game was not played out. The first five tell of its loser."""
Bond: TypeAlias = Literal["none", "asked", "was_asked", "friends", "blocked"]
"""What a player has with another: they have asked to be friends, been asked, and so on."""
Reason: TypeAlias = Literal[
    "seat_taken", "handed_over", "unseated", "signed_out", "stopped", "timed_out"
]
"""What tells the cases of `replaced`, `no_such_game` and `search_ended` apart, two for each."""


class Message(Struct, tag=str.lower, frozen=True, gc=False):
    pass


# From a seat. Each of the numbered requests gets exactly one verdict.


class Join(Message, frozen=True):
    version: int
    game: Token
    key: Token | None = None
    watch: bool = False
    seat: Annotated[int, Meta(ge=0, le=1)] | None = None
    """Which half of a shared screen this socket plays."""


class Numbered(Message, frozen=True, kw_only=True):
    seen: int = 0
    """The latest update that the seat had when it sent this."""


class Ready(Numbered, frozen=True):
    n: Number


class Play(Numbered, frozen=True):
    n: Number
    stack: StackIndex
    card: CardName
    pile: PileIndex | None = None


class Turn(Numbered, frozen=True):
    n: Number
    stack: StackIndex


class Move(Numbered, frozen=True):
    n: Number
    stack: StackIndex
    card: CardName
    to: StackIndex


class Choose(Numbered, frozen=True):
    n: Number
    pile: PileIndex


class Options(Message, frozen=True):
    turn_by_hand: bool = False
    relaxed: bool = False
    device: InputKind | None = None
    skip_ahead: bool = False


class Seen(Message, frozen=True):
    seq: int


class React(Message, frozen=True):
    what: Gesture


class Rematch(Message, frozen=True):
    within_ms: Annotated[int, Meta(ge=0, le=2**31)] | None = None
    """What is left of an offer that is repeated on a new socket."""


class Withdraw(Message, frozen=True):
    """Takes back an offer of a rematch."""


class Unseat(Message, frozen=True):
    """The host frees the invited seat for someone else."""


class Visible(Message, frozen=True):
    """Whether the player has the page before them. An invitation waits for one who has not."""

    visible: bool


class Pause(Message, frozen=True):
    pass


class Resume(Message, frozen=True):
    pass


class Resign(Message, frozen=True):
    pass


class Sync(Message, frozen=True):
    pass


class Pong(Struct, frozen=True, gc=False):
    """The answer to a WebSocket ping. The server times it, so a client cannot send one as JSON."""

    round_trip_ms: float


Request: TypeAlias = Ready | Play | Turn | Move | Choose
SeatMessage: TypeAlias = Request | Options | Pause | Resume | Resign | Sync | Seen
Courtesy: TypeAlias = React | Rematch | Withdraw | Unseat | Visible
"""What passes between people at a table, and is no part of their game."""
ClientMessage: TypeAlias = Join | SeatMessage | Courtesy
FromSeat: TypeAlias = SeatMessage | Pong
"""All that a table handles."""

PHASE_OF: dict[type[Request], Phase] = {
    Ready: "ready",
    Play: "race",
    Turn: "race",
    Move: "race",
    Choose: "choose",
}


# What happened, as told inside an update.


class Spat(Message, frozen=True):
    piles: tuple[int, ...]


class Played(Message, frozen=True):
    seat: int
    stack: int
    pile: int
    card: str


class Turned(Message, frozen=True):
    seat: int
    stack: int


class Moved(Message, frozen=True):
    seat: int
    stack: int
    to: int
    card: str


class Finished(Message, frozen=True):
    seat: int | None
    blocked: bool


class Reshuffled(Message, frozen=True):
    """The piles have become new decks."""


class Dealt(Message, frozen=True):
    takers: tuple[int | None, int | None]


Event: TypeAlias = Spat | Played | Turned | Moved | Finished | Reshuffled | Dealt


# From the table.


class Code(StrEnum):
    """Why a message was refused. The first eight are the rules' own reasons."""

    GAME_OVER = "game_over"
    WRONG_PHASE = "wrong_phase"
    NOT_YOUR_CHOICE = "not_your_choice"
    NOT_STUCK = "not_stuck"
    NOTHING_TO_TURN = "nothing_to_turn"
    NO_FACE_UP_CARD = "no_face_up_card"
    NO_SUCH_PILE = "no_such_pile"
    DOES_NOT_FIT = "does_not_fit"
    LOST_RACE = "lost_race"
    NO_SUCH_STACK = "no_such_stack"
    STALE_CARD = "stale_card"
    TOO_FAST = "too_fast"
    REPEATED = "repeated"
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    WRONG_VERSION = "wrong_version"
    JOIN_FIRST = "join_first"
    ALREADY_JOINED = "already_joined"
    NO_SUCH_GAME = "no_such_game"
    REPLACED = "replaced"
    IDLE = "idle"
    WATCHING = "watching"
    SERVER_FULL = "server_full"
    NOT_SAVED = "not_saved"
    BARRED = "barred"
    SEARCH_ENDED = "search_ended"


class Setup(Struct, frozen=True):
    kind: str = "computer"
    """A key of `KINDS`."""
    level: float = 1
    rounds: int | None = None
    auto_level: bool = False
    score: tuple[int, int] = (0, 0)
    """Games won so far in this run of rematches."""
    rules: str = "spit"
    round_levels: tuple[float, ...] = ()
    """The level of each round so far, in a first game on a device, where auto level moves it."""

    @property
    def traits(self) -> Traits:
        return KINDS[self.kind]

    @property
    def length(self) -> Length:
        if not rules_named(self.rules).in_rounds:
            return "speed"
        return "short" if self.rounds else "whole"

    @property
    def last_level(self) -> float:
        return self.round_levels[-1] if self.round_levels else self.level

    @property
    def held_its_level(self) -> bool:
        return all(level == self.level for level in self.round_levels)


class RulesData(Struct, frozen=True):
    """The rules in force, so that a client need not parse their name. See rules/ruleset.py."""

    name: str
    game: Literal["spit", "speed"]
    house: tuple[str, ...]
    """The house rules that are on, without the handicaps."""
    fitting: Fitting
    stack_count: int
    in_rounds: bool
    in_hand: bool
    either_chooses: bool
    extra_cards: tuple[int, int]
    least_gap_ms: tuple[int, int]


def rules_data(rules: Rules) -> RulesData:
    return convert(rules, RulesData, from_attributes=True)


class Deadline(Struct, frozen=True):
    """What the table will do by itself in `ms`, unless `seat` acts or comes back."""

    kind: Literal["ready", "choose", "spit", "away", "idle"]
    seat: int | None
    ms: int


class Person(Struct, frozen=True):
    name: str | None
    face: str | None
    rating: int | None
    present: bool
    round_trip_ms: int | None
    wants_rematch: bool
    bot: bool
    provisional: bool
    visible: bool
    has_arrived: bool
    has_played: bool
    has_left: bool
    """They have gone from the result for good."""
    pauses_left: int
    held_ms: int
    offer_ms: int | None
    """What is left of their offer of a rematch."""


class Result(Struct, frozen=True):
    winner: int
    reason: EndReason | Literal["cards"]
    rounds: int
    ms: int


class Welcome(Message, frozen=True):
    version: int
    seat: int | None
    setup: Setup
    last_n: int
    traits: Traits
    rules: RulesData


class Update(Message, frozen=True):
    seq: int
    phase: Phase
    view: View
    events: tuple[Event, ...]
    accepted: tuple[int, int] | None
    ready: tuple[bool, bool]
    stuck: tuple[bool, bool]
    countdown_ms: int | None
    result: Result | None
    ms: int
    deadline: Deadline | None


class Company(Message, frozen=True):
    """Who is at a table between people. An empty seat is `None`, and `code` invites to it."""

    people: tuple[Person | None, Person | None]
    watchers: int
    code: str | None
    rated: bool = False
    lapses_ms: int | None = None
    """What is left of the invitation, until its first spit."""
    link: str | None = None
    """The id in the invitation's link. This and the rest are for the seats alone."""
    called: str | None = None
    """The friend for whom the invitation is, if it is a call."""
    bond: Bond = "none"
    score: tuple[int, int] | None = None
    """The games that each seat has won of all between two friends, with this one once it ends."""


class RatingChange(Struct, frozen=True):
    before: int
    after: int
    provisional: bool


class Outcome(Message, frozen=True):
    """What a game between people came to. One that was `called_off` is in nobody's statistics."""

    game: str
    winner: int | None
    reason: EndReason | Literal["cards"] | None
    called_off: CalledOff | None
    ratings: tuple[RatingChange | None, RatingChange | None]
    why: WhyEnded | None = None

    @property
    def victor(self) -> int | None:
        """The seat that has won. A tournament also scores some games that were called off."""
        return None if self.called_off and not self.why else self.winner


class Reaction(Message, frozen=True):
    seat: int
    what: Gesture


class Seeking(Message, frozen=True):
    others: int
    ends_ms: int | None = None
    wait_ms: int = 0
    """How long the seeker has yet to sit out, for leaving matches unplayed."""


class Next(Message, frozen=True):
    """The table to go to: a rematch, or the game that a quick match found."""

    game: str
    key: str | None


class Refused(Message, frozen=True):
    n: int
    code: Code
    slowed_ms: int = 0
    late_ms: int | None = None


class Error(Message, frozen=True):
    code: Code
    detail: str = ""
    """Words for a programmer to read."""
    reason: Reason | None = None
    answers: str | None = None
    """The type of the client's message that it refuses, if it refuses one that could be read."""


def refuse(message: Message, code: Code, detail: str = "") -> Error:
    """The error that answers a client's message."""
    return Error(code, detail, answers=str(message.__struct_config__.tag))


ServerMessage: TypeAlias = (
    Welcome | Update | Refused | Error | Company | Reaction | Seeking | Next | Outcome
)


# Whom the table's messages are for.


class Recipients(NamedTuple):
    """The part of a table's audience that a message is for."""

    seats: tuple[int, ...]
    watchers: bool


EVERYONE = Recipients((0, 1), watchers=True)
WATCHERS = Recipients((), watchers=True)
ONLY_SEAT = (Recipients((0,), watchers=False), Recipients((1,), watchers=False))

Outgoing: TypeAlias = tuple[Recipients, ServerMessage]
