"""What a tournament's entrants are called, for one reader."""

from collections.abc import Mapping

from msgspec import structs

from spit.lobby.appearance import Reader
from spit.lobby.names import FACES
from spit.store.players import Player
from spit.tournament.door import told_apart
from spit.tournament.messages import Desk, Named, Standings
from spit.tournament.state import Tournament


def with_names(
    standings: Standings,
    tournament: Tournament,
    players: Mapping[str, Player],
    reader: Reader,
    *,
    is_inside: bool,
) -> Standings:
    """Two players may have one nickname. The later to join is then given a number.

    Someone outside is not told who is away, which would tell them who is on the site.
    """
    names: dict[int, str] = {}
    taken: set[str] = set()
    for row in sorted(standings.players, key=lambda row: row.number):
        if who := players.get(tournament.entrants[row.number].player or ""):
            name = reader.name_of_entrant(who, row.name or "", is_inside=is_inside)
            names[row.number] = told_apart(name, taken)
            taken.add(names[row.number].casefold())
    rows = (
        structs.replace(
            row,
            name=names.get(row.number),
            doing="free" if row.doing == "away" and not is_inside else row.doing,
        )
        for row in standings.players
    )
    return structs.replace(standings, players=tuple(rows))


def desk_of(tournament: Tournament, players: Mapping[str, Player], reader: Reader) -> Desk:
    removed = (
        Named(number, reader.name_of_entrant(who, each.name or "", is_inside=True), each.face)
        for number, each in enumerate(tournament.entrants)
        if each.state == "removed" and (who := players.get(each.player or ""))
    )
    askers = (
        Named(each.tag, reader.nickname_of(who), who.face or FACES[0])
        for each in tournament.askers
        if (who := players.get(each.player))
    )
    facts = (tournament.link_hash is not None, tournament.least_minutes, tournament.is_cut_short)
    return Desk(tuple(removed), tuple(askers), *facts)
