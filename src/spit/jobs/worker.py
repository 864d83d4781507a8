"""What runs inside a worker's process."""

import os
import pickle
import signal
import sys
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import NamedTuple

from spit.records.record import RecordError


class JobResult(NamedTuple):
    pickled: bytes
    """What the job returned, or the exception that it raised."""
    cpu_ms: float


def run_job(call: bytes) -> JobResult:
    """Runs a pickled function and its arguments. A job that fails costs its CPU time too."""
    began = time.thread_time()
    try:
        job, arguments = pickle.loads(call)
        outcome = job(*arguments)
    except RecordError as error:
        outcome = RecordError(str(error))
    except Exception:
        outcome = RuntimeError(traceback.format_exc())
    return JobResult(pickle.dumps(outcome), 1000 * (time.thread_time() - began))


def set_up(niceness: int, lifeline: Connection) -> None:
    """Prepares a new process, which then lives until the other end of `lifeline` is closed."""
    # These reach the whole group, and a server that is stopping still has results to work out.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)

    def exit_with_server() -> None:
        wait([lifeline])
        os._exit(0)

    Thread(target=exit_with_server, daemon=True).start()
    from spit.jobs import coaching, showing, storing  # noqa: F401  # while it has its priority

    if sys.platform != "win32":
        with suppress(OSError):  # a sandbox may refuse, and the work matters more
            os.nice(niceness)
