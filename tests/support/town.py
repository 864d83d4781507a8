"""A site with a typed name in each place where one can be, built through its routes."""

from types import SimpleNamespace

from spit.clock import seconds
from spit.lobby.friendship import give_order
from spit.lobby.secret import hashed
from spit.server.site import SITE
from spit.store import players
from tests.support.challenges import answer, named, send
from tests.support.client import Client, new_game
from tests.support.dailies import timed_daily
from tests.support.entrants import Entrant, Meeting
from tests.support.uploads import upload_of
from tests.support.visits import matched, result_of, spit

MARK = "Qzx"
"""Each planted name starts with it."""


def secret_in(http):
    jar = getattr(http, "session", http).cookie_jar
    return next(cookie.value for cookie in jar if cookie.key == "spit_guest")


class Town:
    """Its server must deal `a_card_each`."""

    def __init__(self, http, stranger, clock):
        self.http, self.stranger, self.clock, self.site = http, stranger, clock, http.app[SITE]
        self.people, self.known = {}, {}

    async def person(self, name):
        self.people[name] = await named(self.stranger(self.http), MARK + name)
        return self.people[name]

    def id_of(self, http):
        with self.site.database.transaction() as db:
            return players.by_cookie(db, hashed(secret_in(http))).id

    def change(self, http, **values):
        id = self.id_of(http)
        with self.site.database.transaction() as db:
            players.change(db, id, **values)

    async def invitation(self, host):
        ticket = await new_game(host, kind="friend")
        seat = await Client.sit(host, ticket)
        await seat.catch_up()
        seat.game = ticket["game"]
        return seat

    async def invited(self, host, guest, **acceptance):
        """The two seats of an invitation that has been taken."""
        first = await self.invitation(host)
        taken = await guest.post("/api/join", json={"code": first.company["code"], **acceptance})
        return first, await Client.sit(guest, await taken.json())

    async def finish(self, *seats, leave=True):
        """Each plays a card, so that the game counts, and the second seat resigns."""
        first, second = sorted(seats, key=lambda each: each.welcome["seat"])
        await spit(self.clock, first, second)
        for client, stack, card in ((second, 0, "7C"), (first, 1, "8H")):
            await client.ask("play", stack=stack, card=card)
            await client.catch_up()
        await second.send("resign")
        for client in seats:
            await result_of(client)
        for client in seats if leave else ():
            await client.socket.close()

    async def order(self, http, order, **whom):
        assert (await http.post("/api/friends", json={"order": order, **whom})).status == 200

    async def build(self, stranger, blocked):
        """Both visitors have met Asha. Everyone has blocked the second, who was her friend."""
        known = self.known
        asha, ravi, host, inviter = [await self.person(n) for n in ("Asha", "Ravi", "Host", "Inv")]
        for what, pair, acceptance in (
            ("invited", (asha, ravi), {}),
            ("with_blocked", (asha, blocked), {}),
            ("with_bot", (host, await self.person("Owner")), {"bot": f"{MARK}Bot"}),
        ):
            seats = await self.invited(*pair, **acceptance)
            known[what], known[f"{what}_link"] = seats[0].game, seats[0].company["link"]
            await self.finish(*seats)
        seats = await matched([stranger, asha], self.clock)
        known["match"] = seats[0].game
        await self.finish(*seats)
        await self.order(stranger, "add", game=known["match"])
        await self._play_alone(asha, ravi, stranger, blocked)
        await self._hold_a_tournament()

        call = await asha.post("/api/friends/call", json={"friend": self.id_of(ravi)})
        seats = [await Client.sit(asha, ticket := await call.json())]
        taken = await ravi.post("/api/join", json={"code": known["invited_link"]})
        await spit(self.clock, *seats, await Client.sit(ravi, await taken.json()))
        waiting = await self.invitation(inviter)
        known |= {"in_play": ticket["game"], "open": waiting.game, "asha": self.id_of(asha)}
        known |= {"open_code": waiting.company["code"], "open_link": waiting.company["link"]}

        now, unwanted = seconds(self.clock), self.id_of(blocked)
        for person in self.people.values():
            self.change(person, deviation=60, rated_at=now, proven=True)
            await self.site.database.write(give_order, self.id_of(person), unwanted, "block", now)
        return self

    async def _play_alone(self, asha, ravi, *visitors):
        challenge = self.known["challenge"] = await send(asha, upload_of())
        upload, host = answer(challenge), SimpleNamespace(site=self.site, clock=self.clock)
        self.known["answer"] = await send(ravi, upload)
        for visitor in visitors:
            await send(visitor, upload)
        self.known["daily"] = timed_daily(host, secret_in(asha), 70_000)
        timed_daily(host, secret_in(ravi), 80_000)

    async def _hold_a_tournament(self):
        """One game is over and another is in play. A player is renamed, and one is a bot."""
        meeting = await Meeting(self.http, self.stranger, self.clock).open(0, bots=True)
        for name in ("Typed", "Other", "Third"):
            self.people[name] = (await meeting.enter(MARK + name)).http
        bot = self.people["Entered"] = self.stranger(self.http)
        assert await meeting.try_to_join(bot, bot=f"{MARK}Entered") == (200, None)
        meeting.players.append(await Entrant(bot, meeting.id).connect())
        await meeting.organiser.ask("rename", number=1, name=f"{MARK}Renamed")
        await meeting.start()
        over, going = meeting.in_play()
        self.known |= {"tournament": meeting.id, "tournament_code": meeting.code}
        self.known |= {"scored": over[0].row["game"], "paired": going[0].row["game"]}
        await meeting.organiser.ask("pause")
        winner = await meeting.play(over)
        self.people["Winner"] = winner.http
        await winner.socket.close()
