"""The servers under test, each a process of its own on one core."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYTHON = os.environ.get("SERVER_PYTHON", sys.executable)
CORES = sorted(os.sched_getaffinity(0))


class Server:
    def __init__(self, pid, url):
        self.url = url
        self._process = psutil.Process(pid)

    def cpu_s(self):
        """Of every thread and worker, in the program and in the kernel."""
        return sum(sum(each.cpu_times()[:2]) for each in self._with_workers())

    def memory_kib(self):
        return sum(each.memory_info().rss for each in self._with_workers()) / 1024

    def _with_workers(self):
        return [self._process, *self._process.children()]


@contextmanager
def spit(max_tables=100_000, checkout=None):
    """This checkout's server, or another's, run by the same Python with the same libraries."""
    source = {"PYTHONPATH": str((checkout or ROOT) / "src")}
    with tempfile.TemporaryDirectory() as data:
        options = ["--port", "0", "--data", data, "--max-tables", str(max_tables)]
        with _running([PYTHON, "-m", "spit", "serve", *options], **source) as server:
            yield server


def aiohttp_relay():
    return _running([sys.executable, HERE / "aiohttp_relay.py"])


def colyseus_relay():
    return _on_colyseus("relay.js")


@contextmanager
def colyseus_room(ping_every_ms=1000):
    with (
        tempfile.TemporaryDirectory() as data,
        _on_colyseus("room.js", data, str(ping_every_ms)) as server,
    ):
        yield server


def _on_colyseus(script, *arguments):
    # The room's engine takes its SHA-256 from the project's own packages.
    for folder, package in ((HERE / "colyseus", "better-sqlite3"), (ROOT, "@noble/hashes")):
        if not (folder / "node_modules" / package).exists():
            install = ["npm", "ci", "--loglevel=error"]
            subprocess.run(install, cwd=folder, check=True, stdout=sys.stderr)
    return _running(["node", HERE / "colyseus" / script, *arguments], NODE_ENV="production")


@contextmanager
def _running(command, **settings):
    # A host's own SPIT_ settings could point the load at a real database.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SPIT_")}
    with subprocess.Popen(
        ["taskset", "--cpu-list", str(CORES[-1]), *command],
        stdout=subprocess.PIPE,
        text=True,
        env=inherited | settings,
    ) as process:
        try:
            address = re.search(r"http://[^/\s]+", process.stdout.readline())
            if address is None:
                raise RuntimeError(f"{command[:2]} did not start")
            yield Server(process.pid, address[0])
        finally:
            process.terminate()
