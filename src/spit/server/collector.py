"""Keeping Python's garbage collector from pausing every game at once."""

import asyncio
import gc
import sys

YOUNG_EVERY_S = 0.05
LOOKS_EVERY = 200
GROWTH = 2


async def collect_garbage() -> None:
    """Runs until cancelled.

    A full collection walks every table, which takes a tenth of a second at a thousand. Tables and
    sockets are freed without one, so it waits until the number of objects has doubled. The young
    are collected by the clock: moves free as much as they make, so Python's count is no guide.
    """
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(20_000, 2**30, 2**30)
    fewest = sys.getallocatedblocks()
    try:
        while True:
            for _ in range(LOOKS_EVERY):
                await asyncio.sleep(YOUNG_EVERY_S)
                gc.collect(0)
            fewest = min(fewest, blocks := sys.getallocatedblocks())
            if blocks > GROWTH * fewest:
                gc.collect()
                fewest = sys.getallocatedblocks()
    finally:
        gc.set_threshold(*thresholds)
