"""The kinds of game, and the traits in which they differ.

Code asks for a trait, never for a kind's name, so a new kind is one row here and its own code.
The names are stored in the database and sent to clients, and must not change.
"""

from msgspec import Struct


class Traits(Struct, frozen=True, kw_only=True):
    kept: bool = False
    """It is stored, so it can be resumed and replayed."""
    rated: bool = False
    """Its result moves both players' ratings."""
    counted: bool = False
    """It counts in a player's wins, streak and best times."""
    between_people: bool = False
    """Two people play, each at a screen of their own."""
    shared_screen: bool = False
    """Two people play at one screen, so the figures of the game are no one player's."""
    invited: bool = False
    """The second seat goes to whoever brings the invitation's code."""
    one_round: bool = False
    """The first to finish a round wins."""
    daily: bool = False
    """Everyone meets the same cards and the same computer that day, and the times are compared."""
    scripted: bool = False
    """The cards are laid out for the tutorial's lessons, and the computer only spits."""
    starts_paused: bool = False
    """It opens in the middle of a race, so it waits until the player resumes it."""
    sets_level: bool = False
    """The player chose the computer's level or left it to auto level, which learns from it."""
    in_tournament: bool = False
    """It is one game of a tournament, so others are waiting for it to end."""
    on_device: bool = False
    """Our page runs it on the player's device. For other clients the server runs it."""
    on_request: bool = True
    """`POST /api/games` can start it. The other kinds begin in a way of their own."""

    @property
    def has_computer(self) -> bool:
        return not (self.between_people or self.shared_screen)

    @property
    def between_friends(self) -> bool:
        """Two people play with nothing at stake, so neither has a reason to fake their lag."""
        return self.between_people and not (self.rated or self.in_tournament)


KINDS = {
    "computer": Traits(kept=True, counted=True, sets_level=True, on_device=True),
    "tutorial": Traits(scripted=True, on_device=True),
    "practice": Traits(one_round=True, starts_paused=True, on_device=True, on_request=False),
    "warm-up": Traits(on_device=True),
    "daily": Traits(kept=True, one_round=True, daily=True),
    "challenge": Traits(kept=True, one_round=True, on_device=True, on_request=False),
    "shared": Traits(kept=True, shared_screen=True, on_device=True),
    "friend": Traits(kept=True, counted=True, between_people=True, invited=True),
    "match": Traits(kept=True, counted=True, between_people=True, rated=True, on_request=False),
    "tournament": Traits(
        kept=True, counted=True, between_people=True, in_tournament=True, on_request=False
    ),
    "tournament-round": Traits(
        kept=True,
        counted=True,
        between_people=True,
        in_tournament=True,
        one_round=True,
        on_request=False,
    ),
}
