"""A running site, and the stopwatch on each request to it and each command about it."""

import asyncio
import os
import re
import resource
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from ipaddress import ip_network
from pathlib import Path
from typing import NamedTuple

import psutil

from spit.lobby.secret import new_secret
from spit.server.http.cookies import GUEST
from tests.support.process import SPIT
from tests.support.services import free_port

_PATIENCE_S, _SOCKET_PATIENCE_S = 300, 20
# A host's own SPIT_ settings could point the commands at a real database.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("SPIT_")}


class WrongAnswer(Exception):
    """A refusal is quick, so timing one would flatter the site."""


class Timing(NamedTuple):
    ms: float
    cpu_ms: float


class Site:
    """One of the two sites, with all that has been timed on it."""

    def __init__(self, folder, regulars):
        self.folder, self.regulars = folder, regulars
        self.timings = defaultdict(list)
        self.asked = set()
        """The method and path of each request, and the words of each command."""
        self.addresses = map(str, ip_network("198.18.0.0/15").hosts())
        """Visitors claim these in X-Forwarded-For, so that rate limits see each by itself."""

    @contextmanager
    def serving(self):
        metrics_port = free_port()
        options = f"--port 0 --metrics-port {metrics_port} --trusted-proxies 127.0.0.1".split()
        with self.started("serve", *options, "--data", self.folder) as (process, first_line):
            self.url = re.search(r"http://[^/\s]+", first_line)[0]
            self.metrics_url = f"http://127.0.0.1:{metrics_port}"
            self._server = psutil.Process(process.pid)
            yield

    def cpu_ms(self):
        return _cpu_ms_of(self._server)

    @contextmanager
    def timed(self, name):
        cpu_ms, start = self.cpu_ms(), time.perf_counter()
        yield
        self.timings[name].append(Timing(ms_since(start), self.cpu_ms() - cpu_ms))

    def run(self, command, *arguments, exits=(0,), note=""):
        """Times a command, and gives what it printed. `command` is words such as "players list"."""
        cpu_ms, start = _cpu_ms_of_ended_commands(), time.perf_counter()
        done = subprocess.run(
            [*SPIT, *command.split(), *map(str, arguments)],
            capture_output=True,
            text=True,
            env=_ENVIRONMENT,
            timeout=_PATIENCE_S,
        )
        if done.returncode not in exits or "Traceback" in done.stderr:
            raise WrongAnswer(f"spit {command}: {done.returncode} {done.stdout}{done.stderr}")
        self._note(command, Timing(ms_since(start), _cpu_ms_of_ended_commands() - cpu_ms), note)
        return done.stdout

    @contextmanager
    def started(self, command, *arguments):
        """Times a command until its first line, and stops it on leaving."""
        words, start = [*SPIT, command, *map(str, arguments)], time.perf_counter()
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, env=_ENVIRONMENT
        ) as process:
            try:
                if not (first_line := process.stdout.readline()):
                    raise WrongAnswer(f"spit {command} ended without a word")
                self._note(
                    command, Timing(ms_since(start), _cpu_ms_of(psutil.Process(process.pid)))
                )
                yield process, first_line
            finally:
                process.terminate()

    def _note(self, command, timing, note=""):
        self.asked.add(("spit", command))
        self.timings[f"spit {command}, {note}" if note else f"spit {command}"].append(timing)


class Visitor:
    """One browser. A path may name what the visitor knows, as /games/{own_game} does."""

    def __init__(self, http, site, known, address=None):
        self.http, self.site, self.known = http, site, dict(known)
        self.address = address or next(site.addresses)
        self.cookies = {GUEST: known["secret"]}

    def stranger(self):
        """Someone new to the site, who has been told all that this visitor knows."""
        return Visitor(self.http, self.site, self.known | {"secret": new_secret()})

    async def fetch(self, method, path, status=200, url=None, **options):
        """Asks without timing. Gives the response, with its body read."""
        path = path.format(**self.known)
        response = await self.http.request(
            method,
            (url or self.site.url) + path,
            allow_redirects=False,
            cookies=self.cookies,
            headers={"X-Forwarded-For": self.address},
            **options,
        )
        body = await response.read()
        if response.status != status:
            raise WrongAnswer(f"{method} {path}: {response.status}, not {status}: {body[:300]}")
        self.cookies |= {name: cookie.value for name, cookie in response.cookies.items()}
        return response

    async def ask(self, request, status=200, note="", **options):
        """Times a request such as "GET /stats". A `note` sets it apart from others like it."""
        method, path = request.split()
        self.site.asked.add((method, path.format(**self.known)))
        with self.site.timed(f"{request}, {note}" if note else request):
            return await self.fetch(method, path, status, **options)

    async def listen(self, path, say, until):
        """Times a socket, from its opening until the server sends a message of one type."""
        target, cookie = path.format(**self.known), f"{GUEST}={self.cookies[GUEST]}"
        headers = {"Cookie": cookie, "X-Forwarded-For": self.address}
        self.site.asked.add(("GET", target))
        with self.site.timed(f"socket {path}"):
            socket = await self.http.ws_connect(self.site.url + target, headers=headers)
            await socket.send_json(say)
            async with asyncio.timeout(_SOCKET_PATIENCE_S):
                while (message := await socket.receive_json())["type"] != until:
                    if message["type"] == "error":
                        raise WrongAnswer(f"{target}: {message}")
        await socket.close()
        return message


def ms_since(start):
    return 1000 * (time.perf_counter() - start)


def _cpu_ms_of(process):
    """With its workers. Linux's scheduler counts in nanoseconds, where psutil counts in 10 ms."""
    family = (process, *process.children(recursive=True))
    threads = (
        file for each in family for file in Path(f"/proc/{each.pid}/task").glob("*/schedstat")
    )
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e6


def _cpu_ms_of_ended_commands():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)
