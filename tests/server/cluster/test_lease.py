"""A node's lease, on a clock that the test turns. tests/cluster freezes real processes."""

import pytest

from spit.server.cluster.lease import HOLD_MS, Lease
from spit.server.cluster.node import CLUSTER
from spit.server.site import SITE
from spit.table.messages import Resign
from spit.table.timeouts import IDLE_MS
from tests.support.client import Client
from tests.support.history import load_game
from tests.support.playing import eventually
from tests.support.visits import spit


@pytest.fixture
def losses():
    return []


@pytest.fixture
def lease(losses):
    lease = Lease()
    lease.on_loss.append(lambda: losses.append("lost"))
    return lease


def test_it_runs_from_the_start_of_a_heartbeat_not_from_its_answer(lease, losses):
    assert not lease.enforce(0)
    lease.renew(begun_at=100, now=900)
    assert [lease.is_held(100 + HOLD_MS + late) for late in (0, 1)] == [True, False]
    assert losses == [], "only asking loses nothing, and nor does a lease that was never held"


def test_a_heartbeat_that_took_too_long_gives_none(lease):
    lease.renew(begun_at=0, now=HOLD_MS)
    assert not lease.is_held(HOLD_MS)


def test_a_slow_heartbeat_does_not_shorten_what_a_quicker_one_gave(lease):
    lease.renew(begun_at=1000, now=1010)
    lease.renew(begun_at=0, now=1020)
    assert lease.is_held(1000 + HOLD_MS)


def test_running_out_is_told_once(lease, losses):
    lease.renew(0, 0)
    assert [lease.enforce(HOLD_MS + late) for late in (0, 1, 2)] == [True, False, False]
    assert losses == ["lost"]


def test_a_gap_that_nobody_noticed_still_loses_the_games(lease, losses):
    lease.renew(0, 0)
    lease.renew(begun_at=HOLD_MS - 1, now=HOLD_MS + 1)
    assert (losses, lease.is_held(HOLD_MS + 1)) == (["lost"], True)


@pytest.fixture
async def http(serve, postgres):
    """A cluster of one node, which learns its own port only once it listens."""
    http = await serve(database_url=postgres.new_database(), node_address="127.0.0.1:0")
    cluster = http.app[CLUSTER]
    cluster.me = cluster.me._replace(address=f"127.0.0.1:{http.port}")
    return http


@pytest.mark.parametrize("first_to_run", ["a timer", "a move"])
async def test_a_node_that_slept_lets_go_before_it_can_time_anyone_out(
    http, friends, clock, first_to_run
):
    site, (host, friend) = http.app[SITE], await friends()
    await spit(clock, host, friend)
    (live,) = site.tables
    # Nothing is awaited until the table has run, so no heartbeat can come first.
    if first_to_run == "a timer":
        clock.advance(2 * IDLE_MS)
    else:
        clock._now += 2 * IDLE_MS
        live.receive(0, Resign())
    assert (len(site.tables), live.table.phase) == (0, "race")
    assert [await each.closed() for each in (host, friend)] == [1001, 1001]

    await eventually(lambda: site.tables.capacity.is_open)
    back = await Client.sit(http, {"game": host.game})
    assert (back.update["phase"], back.update["result"]) == ("paused", None)
    stored = await site.database.read(load_game, host.game)
    assert (stored.epoch, stored.record.actions) == (1, list(live.table.game.actions))
