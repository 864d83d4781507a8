"""Runs crowds of visitors at the real server, on a virtual clock."""

import asyncio
import json
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec import to_builtins

from spit.server.live.table import LiveTable
from spit.server.sockets.connection import Connection
from spit.store.database import Database
from tests.support.crowd.lobby import AtTheLobby
from tests.support.crowd.loop import VirtualLoop
from tests.support.crowd.network import Wire


class Crowds:
    """Runs one crowd after another. The browsers run in Node, in step with the virtual loop."""

    def __enter__(self):
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            command = ["node", Path(__file__).with_name("crowd.js")]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
            self._node = stack.enter_context(subprocess.Popen(command, **pipes))
            Database(self._folder / "empty").close()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def run(self, seed, trace=None, crowd=AtTheLobby):
        """`trace` is called with everything that passes between the browsers and the network."""
        data, secret, serials = self._folder / "data", Random(-seed), {}

        def serial(thing):
            """In place of its address, so that a set has the same order in every run."""
            return serials.setdefault(id(thing), (len(serials), thing))[0]

        shutil.rmtree(data, ignore_errors=True)
        shutil.copytree(self._folder / "empty", data)
        with (
            patch("secrets.token_bytes", secret.randbytes),
            patch("secrets.randbelow", secret.randrange),
            patch.object(Connection, "__hash__", serial),
            patch.object(LiveTable, "__hash__", serial),
            patch.object(Wire, "__hash__", serial),
            # Two savings of time, in what the lobby has no part in.
            patch("spit.server.sockets.heartbeat._GROUPS", 1),
            patch("spit.server.http.render.page_text", _data_alone),
            asyncio.Runner(loop_factory=VirtualLoop) as runner,
        ):
            return runner.run(crowd(self._node, data, seed, trace).live())


def _data_alone(*_, overview=None, invitation=None, tournament=None, **__):
    """A page without its markup."""
    data = {"overview": overview, "invitation": invitation} if overview else {}
    data |= {"tournament": tournament} if tournament else {}
    return "".join(
        f'<script id="{id}">{json.dumps(data[id], default=to_builtins)}</script>' for id in data
    )
