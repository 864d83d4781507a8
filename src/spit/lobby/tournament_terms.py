"""Which terms a tournament may have, and the names under which its players go."""

from typing import Any

import msgspec
from sqlalchemy import Connection

from spit.errors import RequestError
from spit.lobby.names import (
    FACES,
    chosen_name,
    clean_name,
    read_nickname,
    require_unstruck,
    shown_name,
)
from spit.rules.house import rules_named
from spit.store import players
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


def change_terms(tournament: Tournament, named: dict[str, Any]) -> None:
    """Changes the terms that are named, and leaves the rest."""
    try:
        terms = msgspec.convert(msgspec.structs.asdict(tournament.terms) | named, Terms)
    except msgspec.ValidationError as error:
        raise RequestError("malformed", str(error)) from None
    orders.set_terms(tournament, checked(terms))


def enter(tournament: Tournament, player: Player, entry: Entry) -> None:
    """Enters a player under the name that they typed now or earlier, if the terms allow one."""
    typed = chosen_name(entry.bot or entry.name or "") or shown_name(player.name, player.id)
    name = "" if tournament.terms.nicknames_only else _unless_nickname(typed, player)
    require_unstruck(name, player)
    is_bot = entry.bot is not None
    door.enter(tournament, Entrant(player.id, name, player.face or FACES[0], bool(name), is_bot))


def rename(db: Connection, tournament: Tournament, number: int, typed: str) -> None:
    """An organiser's renaming of a player. With nothing typed, they go by their nickname."""
    entrant = tournament.entrants[orders.require_entrant(tournament, number)]
    name = _unless_nickname(chosen_name(typed), players.by_id(db, entrant.player or ""))
    door.rename(tournament, number, name)


def _unless_nickname(typed: str | None, player: Player | None) -> str:
    return "" if not typed or (player and read_nickname(typed) == player.nickname_parts) else typed
