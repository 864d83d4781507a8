"""Time, chance and other processes. Tests supply their own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from spit.clock import Clock, RealClock
from spit.jobs.process import Worker, WorkerProcess
from spit.rules.deal import Deal, shuffled
from spit.rules.position import Position
from spit.rules.ruleset import Rules


@dataclass(frozen=True)
class World:
    """All that the server takes from outside itself."""

    clock: Clock = field(default_factory=RealClock)
    network_clock: Clock = field(default_factory=RealClock)
    """Times pings and floods, which go on in real time even when a test turns `clock`."""
    chance: Callable[[], Random] = SystemRandom
    deal: Callable[[Random, Rules], Deal | Position] = shuffled
    worker: Callable[[int], Worker] = WorkerProcess
    """Makes a worker with this niceness."""
