"""A site's database, made from a seed.

The games are played by bots, and stored by the store's own functions. That takes milliseconds a
game, so the bulk of a site is copies of a few players, each with all their rows.
"""

from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import bindparam, insert, select, update

from spit.bots.bot import Bot
from spit.bots.levels import skill_at
from spit.jobs.storing import Closing, closing_of
from spit.lobby import boards, friendship, inviting
from spit.lobby.names import Identity, worded
from spit.lobby.secret import hashed
from spit.records.logged import logged
from spit.records.record import Record
from spit.rules.deal import shuffled
from spit.rules.house import rules_named
from spit.server.play.levels import DAILY_LEVEL
from spit.sim.game import run
from spit.store import challenges, daily, drills, games, players, results, schema, tournaments
from spit.store.database import Database
from spit.store.games import Occupant, StoredGame
from spit.store.nicknames import grown_from
from spit.table.computer import Computer
from spit.table.game import Game
from spit.table.messages import Result, Setup
from spit.table.table import Table
from spit.tournament import door, orders, running
from spit.tournament.state import Entrant, Terms, Tournament

UNREAD_GAMES = 12
"""Each regular's latest games. No two have the same log, and the coach has read none of them."""
_FRIENDS = 10
_DAY_S = 24 * 3600


class Size(NamedTuple):
    players: int
    games: int
    """Of each regular, who has as many drills. Every fifth game is a daily deal."""
    daily_tries: int
    """Today, besides the regulars' own."""
    entrants: int
    """Of each round robin. As many strangers have tried the class's challenge."""

    def times(self, factor):
        return Size(*(factor * each for each in self))


class Played(NamedTuple):
    setup: Setup
    record: Record
    result: Result
    closing: Closing

    def later_by(self, ms):
        """The same game with a log of its own, so that no answer kept for another will do."""
        actions = [each._replace(ms=each.ms + ms) for each in self.record.actions]
        record = replace(self.record, actions=actions)
        return self._replace(record=record, closing=self.closing._replace(log=logged(record)))


@dataclass
class Samples:
    """The games of which both sites are made."""

    solo: list[Played]
    friendly: Played
    dailies: list[Played]
    answer: Played
    """A try at the challenge, which is the first solo game."""

    @classmethod
    def played(cls, seed, count):
        random = Random(seed)

        def play(setup, opening=None):
            opening = opening or shuffled(random, rules_named(setup.rules))
            table = Table(Game(Record(opening), setup))
            levels = (max(1, setup.level + random.uniform(-2, 4)), setup.level)
            bots = [Bot(seat, skill_at(levels[seat]), Random(random.random())) for seat in (0, 1)]
            run(table, [Computer(bot.seat, bot) for bot in bots])
            game = table.game
            return Played(setup, game.record, game.result, closing_of(game.record, setup))

        # Half are whole games, and the rest are short matches or Speed.
        kinds = [{}, {"rounds": 3}, {}, {"rounds": 3}, {}, {"rules": "speed"}]
        solo = [play(Setup(level=random.randint(3, 14), **kinds[n % 6])) for n in range(count)]
        today, challenge = shuffled(random), solo[0]
        return cls(
            solo,
            play(Setup("friend", 8, rounds=3)),
            [play(Setup("daily", DAILY_LEVEL), today) for _ in range(count)],
            play(Setup("challenge", challenge.setup.level), challenge.record.opening),
        )


def build(folder: Path, size: Size, samples: Samples, seed: int, regulars: int, organisers: int):
    """Fills a data folder. Gives, for each regular, what they need to know to visit the site.

    The last few are `organisers`, each of one tournament in its lobby and one near its end.
    """
    with closing(Database(folder)) as database, database.transaction() as db:
        builder = _Builder(db, size, samples, seed)
        crowd = builder.crowd()
        ids = builder.copies_of(builder.regular_with_a_past(), regulars)
        known = [builder.bring_up_to_date(id, number) for number, id in enumerate(ids)]
        shared = builder.classwork(ids, crowd)
        for id, own in zip(ids[-organisers:], known[-organisers:], strict=True):
            own |= builder.tournaments_of(id, crowd)
        builder.name_and_rate([*crowd, *ids])
        builder.win_this_week([*crowd[::5], *ids])
        # A regular clears their data in the end, so each needs a friend who is no regular.
        for id, own, friend in zip(ids, known, reversed(crowd), strict=False):
            builder.befriend(id, friend)
            own["friend"] = friend
    return [own | shared for own in known]


class _Builder:
    def __init__(self, db, size, samples, seed):
        self.db, self.size, self.samples, self.seed = db, size, samples, seed
        self.random, self.today = Random(seed), datetime.now(UTC)
        self.now = int(self.today.timestamp())

    def new_id(self):
        return self.random.randbytes(6).hex()

    def new_player(self):
        return players.ensure(self.db, self.new_id(), self.now).id

    def store(self, played, *seated, days_ago=0):
        db, now, when = self.db, self.now - days_ago * _DAY_S, self.today - timedelta(days_ago)
        occupants = {seat: Occupant(players.by_id(db, id), "") for seat, id in enumerate(seated)}
        day = when.date().isoformat() if played.setup.traits.daily else None
        game = StoredGame(self.new_id(), played.setup, played.record, now, occupants, day=day)
        games.create(db, game)
        if day:
            daily.pack_of(db, when.date(), lambda: played.record.opening.pack)
            daily.enter(db, daily.Today(when.date(), when), seated[0], game.id)
        results.finish(db, game.id, played.setup, played.record, played.result, now, played.closing)
        return game.id

    def crowd(self):
        """Those who have tried today's deal, and others who have played one round at some time."""
        db, dailies, ids = self.db, self.samples.dailies, []
        today = self.size.daily_tries // len(dailies)
        earlier = self.size.players // len(dailies) - today
        for played in dailies:
            self.store(played, idle := self.new_player(), days_ago=9)
            game = self.store(played, active := self.new_player())
            ids += self.copies_of(idle, earlier) + self.copies_of(active, today)
            tried = db.execute(select(schema.daily_tries).filter_by(game=game)).one()
            daily.count_time(db, tried.day, tried.ms, today)
        self.random.shuffle(ids)
        return ids

    def regular_with_a_past(self):
        id, count = self.new_player(), self.size.games - UNREAD_GAMES
        for left in range(count, 0, -1):
            kind = self.samples.solo if left % 5 else self.samples.dailies
            self.store(self.random.choice(kind), id, days_ago=left // 5)
        played = [
            drills.Drill(self.new_id(), kind, self.random.randrange(30), None, None, self.now)
            for kind in self.random.choices(("sprint", "puzzle", "rush"), k=self.size.games)
        ]
        drills.add(self.db, id, played)
        return id

    def bring_up_to_date(self, id, number):
        """Gives a regular a device, and latest games that are the same on both sites."""
        secret, random = f"regular-{number:032}", Random(f"{self.seed}/{number}")
        self.db.execute(insert(schema.devices).values(secret_hash=hashed(secret), player=id))
        own = [
            self.store(random.choice(self.samples.solo).later_by(UNREAD_GAMES * number + n), id)
            for n in range(UNREAD_GAMES)
        ]
        tried = self.store(random.choice(self.samples.dailies).later_by(number), id)
        return {"secret": secret, "player": id, "own_game": own[-1], "own_daily": tried}

    def classwork(self, ids, crowd):
        """What the regulars share: friends, games together, a challenge and tournaments."""
        db, teacher = self.db, self.new_player()
        challenge = self.store(self.samples.solo[0], teacher)
        for number, id in enumerate(ids):
            self.store(self.samples.friendly, id, ids[number - 1])
            for friend in ids[number + 1 : number + 1 + _FRIENDS // 2]:
                self.befriend(id, friend)
        for number, id in enumerate([*ids, *crowd[: self.size.entrants]]):
            game = self.store(self.samples.answer.later_by(number), id)
            games.change(db, game, challenge=challenge)
            challenges.answer(db, challenge, teacher, id, game, self.now + number)
        for _ in range(self.size.games // 15):
            self.round_robin(teacher, ids, share_played=0.05, is_over=True)
        entrants = [*ids, *crowd][: self.size.entrants]
        return {
            "challenge": challenge,
            "teachers_daily": self.store(self.samples.dailies[0], teacher),
            "past_day": (self.today - timedelta(3)).date().isoformat(),
            "tournament": self.round_robin(teacher, entrants, share_played=1, is_over=True).id,
            "tournament_code": self.round_robin(teacher, entrants).code,
            "stranger": crowd[0],
        }

    def tournaments_of(self, organiser, crowd):
        lobby = self.round_robin(organiser, crowd[: self.size.entrants - 1])
        late = self.round_robin(organiser, [organiser, *crowd][: self.size.entrants], 0.9)
        return {"lobby": lobby.id, "lobby_code": lobby.code, "running": late.id}

    def round_robin(self, organiser, entrants, share_played=0.0, is_over=False):
        tournament = Tournament(Terms("Class 7", "round-robin"), [organiser])
        for number, id in enumerate(entrants):
            door.enter(tournament, Entrant(id, f"Player {number}", "owl"))
        if share_played:
            orders.start(tournament, self.random)
            pairs = list(combinations(range(len(entrants)), 2))
            for pair in self.random.sample(pairs, round(share_played * len(pairs))):
                running.seat(tournament, pair, self.new_id())
                winner = self.random.choice(pair)
                running.settle(tournament, tournament.playing[-1], winner, played=True)
        if is_over:
            running.end(tournament)
        stored = tournaments.Stored(self.new_id(), inviting.free_code(self.db), 0, tournament)
        tournaments.create(self.db, stored, self.now)
        return stored

    def name_and_rate(self, ids):
        """A third have played strangers, at some time in the last year."""
        random, given = self.random, [grown_from(str(seed)) for seed in range(200)]
        names = [Identity(worded(each, "en"), each.animal) for each in given]
        rows = [
            {
                "who": id,
                **asdict(random.choice(names)),
                "rating": random.gauss(1500, 200),
                "deviation": random.uniform(50, 350),
                "rated_at": self.now - random.randrange(365 * _DAY_S),
                "proven": random.random() < 0.3,
            }
            for id in ids
            if random.random() < 1 / 3
        ]
        self.db.execute(update(schema.players).where(schema.players.c.id == bindparam("who")), rows)

    def befriend(self, one, other):
        friendship.give_order(self.db, one, other, "add", self.now)
        friendship.give_order(self.db, other, one, "add", self.now)

    def win_this_week(self, ids):
        row = {"week": boards.week_of(self.now), "since": 1}
        rows = [row | {"player": id, "people": self.random.randint(1, 9)} for id in ids]
        self.db.execute(insert(schema.weekly_wins), rows)

    def copies_of(self, player, count):
        """Copies every row of a player and of their games, but for their devices."""
        seats = schema.seats.c
        own = {player, *self.db.scalars(select(seats.game).where(seats.player == player))}
        renamings = [{id: self.new_id() for id in sorted(own)} for _ in range(count)]
        for table in schema.metadata.sorted_tables:
            key = next(
                (table.c[name] for name in ("player", "game", "id") if name in table.c), None
            )
            if key is None or table is schema.devices:
                continue
            rows = self.db.execute(select(table).where(key.in_(own))).mappings().all()
            copies = [
                {name: new.get(value, value) for name, value in row.items()}
                for new in renamings
                for row in rows
            ]
            if copies:
                self.db.execute(insert(table), copies)
        return [new[player] for new in renamings]
