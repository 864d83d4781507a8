"""What a tournament's entrants are called, for one reader."""

from collections.abc import Mapping

from msgspec import structs

from spit.lobby.appearance import Reader
from spit.store.players import Player
from spit.tournament.door import told_apart
from spit.tournament.messages import Standings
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
