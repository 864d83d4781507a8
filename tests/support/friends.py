"""Friends, put straight into the database or made over real sockets."""

from spit.clock import seconds
from spit.lobby import friendship
from spit.lobby.secret import hashed
from spit.store import friends, players

NAMES = ("Kabir", "नानी", "Jeet", "Anuradha Subramaniam", "Zoya", "Dev")
FACES = ("quiff", "bun", "turban", "plaits", "fox")


def store_friends(db, player, count, now):
    """Gives their ids, the latest first. The cookie of each is their number, in 32 digits."""
    ids = []
    for number in range(count):
        other = players.ensure(db, hashed(f"{number:032}"), now).id
        face = FACES[number % len(FACES)]
        players.change(db, other, name=NAMES[number % len(NAMES)], face=face)
        friendship.give_order(db, player, other, "add", now - 100 - number)
        friendship.give_order(db, other, player, "add", now - 100 - number)
        for result in ("wlwlwwlwlwww", "ll", "wlwl" * 6)[number % 3]:
            pair = (player, other) if result == "w" else (other, player)
            friends.count_result(db, *pair, now - 1 - number)
        ids.append(other)
    return ids


def add_people(host, secret):
    """Friends, and one of each other kind on the list."""
    now = seconds(host.clock)
    with host.site.database.transaction() as db:
        player = players.by_cookie(db, hashed(secret)).id
        ids = store_friends(db, player, len(NAMES), now)
        asks, asked, blocked = (players.ensure(db, f"other {n}", now).id for n in range(3))
        friendship.give_order(db, asks, player, "add", now)
        friendship.give_order(db, player, asked, "add", now)
        friendship.give_order(db, player, blocked, "block", now)
    return ids
