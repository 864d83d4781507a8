"""The `spit` command on machines that the tests do not have, as `command_on` imitates them."""

import asyncio
import errno
import os
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from functools import partial
from pathlib import Path
from types import SimpleNamespace

CLONE = Path(__file__).parents[2]


def command_on(*traits, files=None, most_files=None):
    """`traits` name functions below. The others are the soft and the hard limit on open files."""
    limits = f"ulimit -Sn {files};" * bool(files) + f"ulimit -Hn {most_files};" * bool(most_files)
    python = [sys.executable, "-m", "tests.support.machines", ",".join(traits)]
    return ["sh", "-ec", f'{limits} cd "$0"; exec "$@"', CLONE, *python]


class WindowsLoop(asyncio.SelectorEventLoop):
    """It has the code with which Python serves on Windows, and fails to accept as Windows does."""

    _start_serving = BaseProactorEventLoop._start_serving

    def __init__(self):
        super().__init__()
        self._accept_futures = {}
        self._proactor = SimpleNamespace(accept=lambda at: self.create_task(self.sock_accept(at)))

    async def sock_accept(self, listener):
        accepted, address = await super().sock_accept(listener)
        try:
            accepted.getpeername()
        except OSError:
            accepted.close()
            raise OSError(errno.EINVAL, "The network name is no longer available") from None
        return accepted, address


def windows():
    sys.modules["uvloop"] = None
    asyncio.new_event_loop = WindowsLoop


def two_networks():
    """127.0.0.2 stands for its address on the Wi-Fi, and 127.0.0.3 for that on another network."""
    from spit.server.process import lan

    lan.lan_host = lambda: "127.0.0.2"


def leaking_files():
    """Something other than connections has most of the files."""
    for _ in range(150):
        os.dup(0)


def short_games():
    from spit.server import app
    from tests.support.entrants import a_card_each

    app.World = partial(app.World, deal=a_card_each)


if __name__ == "__main__":
    from spit.cli import main

    for trait in filter(None, sys.argv.pop(1).split(",")):
        globals()[trait]()
    main()
