"""A tournament as one value. It is stored as JSON, so a new field needs a default."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from spit.table.messages import Void

FEWEST_PLAYERS, MOST_PLAYERS = 3, 200
MOST_MINUTES = 120
LONGEST_NAME = 40

Format: TypeAlias = Literal["timed", "round-robin", "knockout"]
Stage: TypeAlias = Literal["lobby", "running", "paused", "over"]
Minutes: TypeAlias = Annotated[float, Meta(gt=0, le=MOST_MINUTES)]
Pair: TypeAlias = tuple[int, int]
"""Two entrants, by their numbers."""
Why: TypeAlias = Literal["resigned", "timed_out", "absent", "left", "removed"]
"""Why a game was not played out. It tells of the loser, or of both if nobody won.

One who is `timed_out` had played, and one who is `absent` never came or never played a card.
"""


class Terms(Struct, frozen=True):
    """What the organiser has chosen."""

    name: str = ""
    format: Format = "timed"
    rounds: Literal[1, 3] = 1
    rules: str = "spit"
    minutes: Minutes = 15
    nicknames_only: bool = False
    bots: bool = False
    locked: bool = False


class Pairing(Struct, frozen=True, array_like=True, gc=False):
    """A game between two entrants. One that was decided without play has no `game`."""

    players: Pair
    game: str | None
    winner: int | None = None
    """An entrant's number. It is `None` during the game, and if both stayed away."""
    why: Why | None = None
    """A result from before format 0014 has none."""


class Score(Struct):
    """All that pairing and the standings need of an entrant's results, kept up as they come."""

    points: int = 0
    games: int = 0
    sheet: tuple[int, ...] = ()
    """The points of their latest games."""
    beaten: list[int] = field(default_factory=list)
    not_beaten: list[int] = field(default_factory=list)
    """These two have the opponent of each result."""
    scored_at: int = 0
    """How many results there were before their points last rose."""
    last: Pairing | None = None

    @property
    def opponents(self) -> list[int]:
        return self.beaten + self.not_beaten


class Entrant(Struct):
    """One player's place. An entrant's number is their index in the tournament."""

    player: str | None
    """`None` once they have cleared their data."""
    name: str | None
    """What they or the organiser typed. It is "" if they go by their nickname."""
    face: str
    has_own_name: bool = False
    """The name is of their own choosing, and not the organiser's."""
    bot: bool = False
    state: Literal["in", "resting", "missing", "left", "removed"] = "in"
    """They are `missing` from failing to play a game until they are back."""
    free_since: int | None = None
    """By the tournament's clock. After a game it is `None`, until that clock is next read."""
    sat_out: int = 0
    is_sitting_out: bool = False
    score: Score = field(default_factory=Score)
    has_yet_to_play: bool = False
    """From the start until they finish a game, or are there to be given one."""
    is_renamed: bool = False
    """The organiser has set their name, or taken it away."""
    was_handed_over: bool = False

    @property
    def is_gone(self) -> bool:
        return self.state in ("left", "removed")

    @property
    def has_name_that_holds(self) -> bool:
        return self.is_renamed or bool(self.name and not self.has_own_name)


class Asker(Struct, frozen=True):
    """A player who waits to be handed a place. Their screen shows the tag."""

    player: str
    tag: int


class TournamentClock(Struct, frozen=True):
    """The tournament's own time, which stands still in a pause and while the server is down."""

    ms: int = 0
    patient_until: int = 0
    """Nobody forfeits before then, because their absence may not be their own doing."""


class Tournament(Struct):
    terms: Terms
    organisers: list[str]
    stage: Stage = "lobby"
    clock: TournamentClock = TournamentClock()
    entrants: list[Entrant] = field(default_factory=list)
    draw: list[int | None] = field(default_factory=list)
    """Those who started, in the order drawn. In a knockout `None` gives its neighbour a bye."""
    playing: list[Pairing] = field(default_factory=list)
    voids: dict[int, Void] = field(default_factory=dict)
    """The entrants whose latest game counted for neither player, and why."""
    result_count: int = 0
    new_results: list[Pairing] = field(default_factory=list)
    """Those that have yet to be stored, in order. Earlier ones are summed up in the scores."""
    again: str | None = None
    """The tournament that has followed this one, with the same players."""
    link_hash: str | None = None
    """Of the organiser's key."""
    first_minutes: float | None = None
    """The minutes with which it began."""
    is_cut_short: bool = False
    """It was ended before its time or its last game."""
    askers: list[Asker] = field(default_factory=list)
    tags_given: int = 0
    struck_names: list[str] = field(default_factory=list)
    """Hashes of the typed names that the organiser has replaced. Nobody can join under them."""

    @property
    def seated(self) -> list[int]:
        """The entrants who have neither left nor been removed."""
        return [number for number, each in enumerate(self.entrants) if not each.is_gone]

    @property
    def left_ms(self) -> int:
        """What is left of a timed one. In its overtime this is negative."""
        return round(60_000 * self.terms.minutes) - self.clock.ms

    @property
    def least_minutes(self) -> float:
        return self.first_minutes or self.terms.minutes

    @property
    def runs_unattended(self) -> bool:
        """Whether it has something to do even while nobody is connected."""
        return bool(self.playing) or (self.stage == "running" and self.terms.format == "timed")

    def number_of(self, player: str | None) -> int | None:
        numbers = (number for number, each in enumerate(self.entrants) if each.player == player)
        return next(numbers, None) if player else None
