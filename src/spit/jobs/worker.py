"""A worker's process. It runs each job that comes on its input, and ends when that input does."""

import os
import pickle
import signal
import struct
import sys
import time
import traceback
from contextlib import suppress
from typing import NamedTuple

from spit.records.record import RecordError

ORDER_HEAD = struct.Struct("!I")
"""The length of the pickled function and arguments that follow."""
ANSWER_HEAD = struct.Struct("!If")
"""The length and the CPU time of an answer."""


class Answer(NamedTuple):
    pickled: bytes
    """What the job gave, or the exception that it raised."""
    cpu_ms: float


def carry_out(order: bytes) -> Answer:
    began = time.thread_time()
    try:
        job, arguments = pickle.loads(order)
        outcome = job(*arguments)
    except RecordError as error:
        outcome = RecordError(str(error))
    except Exception:
        outcome = RuntimeError(traceback.format_exc())
    return Answer(pickle.dumps(outcome), 1000 * (time.thread_time() - began))


def main(niceness: int) -> None:
    # These reach the whole group, and a server that is stopping still has results to work out.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    from spit.jobs import coaching, showing, storing  # noqa: F401  # while it has its priority

    if sys.platform != "win32":
        with suppress(OSError):  # a sandbox may refuse, and the work matters more
            os.nice(niceness)
    orders = sys.stdin.buffer
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as out:
        while head := orders.read(ORDER_HEAD.size):
            pickled, cpu_ms = carry_out(orders.read(*ORDER_HEAD.unpack(head)))
            out.write(ANSWER_HEAD.pack(len(pickled), cpu_ms) + pickled)
            out.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
