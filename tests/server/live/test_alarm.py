from math import inf

from spit.server.live.alarm import Alarm
from tests.support.clock import ManualClock


def alarm_on(clock):
    rung = []
    return Alarm(clock, lambda: rung.append(clock.now())), rung


def test_it_rings_at_each_time_that_was_the_soonest_when_it_was_asked_for():
    alarm, rung = alarm_on(clock := ManualClock())
    for when in (inf, 1000, 2000, 40, 50):
        alarm.ring_by(when)
    clock.advance(100)
    alarm.ring_by(500)
    alarm.ring_by(1500)
    clock.advance(5000)
    alarm.ring_by(6000)
    clock.advance(5000)
    assert rung == [40, 500, 1000, 6000]


def test_once_stopped_it_never_rings():
    alarm, rung = alarm_on(clock := ManualClock())
    alarm.ring_by(1000)
    alarm.ring_by(40)
    alarm.stop()
    alarm.ring_by(10)
    clock.advance(5000)
    assert rung == []
