"""What the host can do about a player, from the host's page or with `spit players`."""

from functools import cache

from sqlalchemy import Connection

from spit.errors import RequestError
from spit.language.languages import LANGUAGES
from spit.lobby import moves, tournament_games
from spit.lobby.likeness import holds
from spit.lobby.names import clean_name, worded
from spit.store import invitations, players, reports, searches, tournaments
from spit.store.changes import changes_in
from spit.store.nicknames import Nickname
from spit.store.players import Player
from spit.tournament import door, struck


def find(db: Connection, words: str, limit: int) -> list[Player]:
    """The highest rated whose name or nickname holds the words, however they are typed."""

    @cache
    def is_nicknamed(nickname: Nickname) -> bool:
        return any(holds(worded(nickname, language), words) for language in LANGUAGES)

    return players.matching(db, words, limit, cache(holds), is_nicknamed)


def rename(db: Connection, id: str, typed: str) -> None:
    """With nothing typed, they go by their nickname. Raises `NameRefused`.

    The new name also replaces the old one, and any that was reported, in their tournaments.
    They cannot take a replaced name again, unless the host gives it back.
    """
    name, player = clean_name(typed), _require(db, id)
    old, replaced = player.name, [player.name]
    unwanted = {each for each in (old, *reports.names_reported(db, id)) if each}
    for stored in tournaments.all_with(db, id):
        tournament = stored.tournament
        number = tournament.number_of(id)
        if number is not None and tournament.entrants[number].name in unwanted:
            before = tournament_games.names_in_games(tournament)
            replaced.append(tournament.entrants[number].name)
            door.rename(tournament, number, name or "")
            tournaments.amend(db, stored)
            tournament_games.follow_names(db, stored, before)
    hashes = struck.without((player.struck_names or "").split(), name or "")
    for each in filter(None, replaced):
        hashes = struck.strike(hashes, each, name or "")
    _change(db, id, name=name, struck_names=" ".join(hashes) or None)


def bar(db: Connection, id: str, now: int) -> None:
    """Their search and invitation end. A game that has begun goes on, without their name."""
    _change(db, id, barred=True)
    searches.stop(db, id)
    for game in moves.games_with_people(db, id):
        if invitations.is_open(db, game):
            moves.leave_invitation(db, game, id, now)


def unbar(db: Connection, id: str) -> None:
    _change(db, id, barred=False)


def unflag(db: Connection, id: str) -> None:
    """Lets back on the boards someone whose lag or speed seemed faked."""
    _change(db, id, flag=None)


def _require(db: Connection, id: str) -> Player:
    if (player := players.by_id(db, id)) is None:
        raise RequestError("no_player")
    return player


def _change(db: Connection, id: str, **values: object) -> None:
    players.change(db, _require(db, id).id, **values)
    changes_in(db).players.add(id)
    changes_in(db).news.add(id)
