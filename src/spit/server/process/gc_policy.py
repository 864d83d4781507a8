"""Keeping Python's garbage collector from pausing every game at once."""

import asyncio
import gc
import sys
from collections.abc import Sized

COLLECT_EVERY_S = 10
"""A young collection takes some 15 ms at 500 tables, since each has a new position by then."""
GROWTH = 2
BLOCKS_A_SOCKET = 450
"""About how many memory blocks a socket and its half of a table take."""


async def collect_garbage(sockets: Sized) -> None:
    """Takes over from the collector's own schedule, until it is cancelled.

    Young objects are collected by the clock: a move frees as many as it makes, so their count is
    no guide. A full collection walks every table, which takes 0.3 s at a thousand. Tables and
    sockets are freed without one, so it waits until there are twice the objects they explain.
    """
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(20_000, 2**30, 2**30)
    fewest = at_rest = sys.getallocatedblocks()
    try:
        while True:
            await asyncio.sleep(COLLECT_EVERY_S)
            gc.collect(0)
            fewest = min(fewest, blocks := sys.getallocatedblocks())
            if blocks > GROWTH * max(fewest, at_rest + BLOCKS_A_SOCKET * len(sockets)):
                gc.collect()
                fewest = sys.getallocatedblocks()
    finally:
        gc.set_threshold(*thresholds)
