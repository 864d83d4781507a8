"""Getting through a tournament quickly, on any deals: seat 1 gives up each game."""

from tests.release.f327fca import client


async def play_to_the_end(hall, ticket=None):
    """Gives whether this player won, for each of their games."""
    won = {}
    while ticket := ticket or await hall.next_ticket():
        if ticket["game"] not in won:
            seat = await hall.guest.sit(**{k: v for k, v in ticket.items() if v})
            if seat.number == 1:
                while not (await seat.company())["people"][0]["present"]:
                    await seat.hear("company")
                await seat.send("resign")
            await seat.reach("over")
            won[ticket["game"]] = seat.number == 0
            await seat.close()
        ticket = None
    return list(won.values())


async def scores(visitor, id):
    """Each player's wins and games, by their number."""
    players = (await client.standings(visitor, id))["players"]
    return {row["number"]: (row["wins"], row["games"]) for row in players}
