"""Which terms a tournament may have, and the names under which its players go."""

from random import Random
from typing import Any

import msgspec

from spit.errors import RequestError
from spit.lobby.names import FACES, chosen_name, clean_name, shown_name, worded
from spit.rules.house import rules_named
from spit.store.nicknames import grown_from
from spit.store.players import Player
from spit.tournament import door, orders
from spit.tournament.state import LONGEST_NAME, Entrant, Terms, Tournament


class Entry(msgspec.Struct):
    code: str
    name: str | None = None
    bot: str | None = None
    """The name of the program that will play, if it is not a person."""


def checked(terms: Terms) -> Terms:
    """The terms with their names in the clean form. Raises if they cannot be played."""
    rules, name = rules_named(terms.rules), clean_name(terms.name, LONGEST_NAME)
    if any(rules.extra_cards) or any(rules.least_gap_ms):
        raise RequestError("bad_rules", "a tournament has no handicaps, since seats are drawn")
    return msgspec.structs.replace(terms, rules=rules.name, name=name or "")


def change_terms(
    tournament: Tournament, named: dict[str, Any], language: str, chance: Random
) -> None:
    """Changes the terms that are named, and leaves the rest."""
    try:
        terms = msgspec.convert(msgspec.structs.asdict(tournament.terms) | named, Terms)
    except msgspec.ValidationError as error:
        raise RequestError("malformed", str(error)) from None
    orders.set_terms(
        tournament,
        checked(terms),
        lambda face: worded(grown_from(str(chance.random()), face), language),
    )


def enter(tournament: Tournament, player: Player, entry: Entry, language: str) -> None:
    """Enters a player under the name that they typed, or else their own.

    `given` is the nickname that we gave them, which does not count as a name of their own.
    """
    face, nicknames_only = player.face or FACES[0], tournament.terms.nicknames_only
    given = worded(player.nickname_parts, language)
    name = chosen_name(entry.bot or entry.name or "") or shown_name(player.name, player.id)
    if name is None or nicknames_only:
        name = given
    is_own = name != given and not nicknames_only
    door.enter(tournament, Entrant(player.id, name, face, is_own, entry.bot is not None))


def rename(tournament: Tournament, number: int, typed: str, language: str) -> None:
    """An organiser's renaming of a player. With nothing typed, the player gets a nickname."""
    face = tournament.entrants[orders.require_entrant(tournament, number)].face
    name = chosen_name(typed) or worded(grown_from(str(Random().random()), face), language)
    door.rename(tournament, number, name, is_own=False)
