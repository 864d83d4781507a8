"""Giving a player a past, through the real store."""

import secrets
from dataclasses import replace
from functools import cache
from random import Random

from spit.clock import seconds
from spit.jobs.storing import closing_of
from spit.lobby.secret import hashed
from spit.records.record import Record
from spit.sim.game import play_game
from spit.store import games, players, results
from spit.store.games import Occupant, StoredGame
from spit.table.game import Game
from spit.table.messages import Setup
from tests.support.learners import against_computer
from tests.support.weaknesses import CutsRunsShort


@cache
def played(number):
    return play_game(f"history/{number}", (6 + number, 8))


@cache
def three_rounds():
    """A short match. It ends with a fourth round dealt."""
    whole = played(0).record
    game = Game(Record(whole.opening), Setup(rounds=3))
    for ms, action in whole.actions:
        if not game.result:
            game.act(action, ms)
    assert game.position.round == 4
    return game


def finish_game(db, id, setup, record, result, now):
    return results.finish(db, id, setup, record, result, now, closing_of(record, setup))


def store_game(db, device, game, now, setup=Setup(level=8)):  # noqa: B008
    player = players.ensure(db, device, now)
    stored = StoredGame(
        secrets.token_urlsafe(9), setup, game.record, now, {0: Occupant(player, "")}
    )
    games.create(db, stored)
    finish_game(db, stored.id, setup, game.record, game.result, now)
    return stored.id


def load_game(db, id):
    """A stored game with its whole record."""
    found = games.load_unread(db, id)
    return found and replace(found.game, record=found.log.read())


def add_games(host, secret, count):
    with host.site.database.transaction() as db:
        return [
            store_game(db, hashed(secret), played(n % 4), seconds(host.clock)) for n in range(count)
        ]


@cache
def _cut_short(number):
    return against_computer(CutsRunsShort(0, 8, Random(number)), 8, f"cut/{number}")


def add_habit(host, secret):
    """Gives a player enough games with runs cut short for the coach to say so."""
    with host.site.database.transaction() as db:
        for number in range(4):
            store_game(db, hashed(secret), _cut_short(number), seconds(host.clock))


def add_leaders(host):
    now = seconds(host.clock)
    with host.site.database.transaction() as db:
        for place, (name, face) in enumerate([("प्रिया", "owl"), ("W" * 20, "fox"), (None, None)]):
            player = players.ensure(db, f"leader {place}", now)
            settled = {
                "rating": 1800 - 90 * place,
                "deviation": 70,
                "rated_at": now,
                "proven": True,
            }
            players.change(db, player.id, name=name, face=face, device="touch", **settled)
