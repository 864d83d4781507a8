"""Start-up and simulation speed: python -m benchmarks.commands"""

import subprocess
import sys
import tempfile
import time
from statistics import median
from urllib.request import urlopen

from spit.sim.series import Series, play_series
from tests.support.process import serving

LIBRARIES = "aiohttp.web, click, jinja2, msgspec, platformdirs, sqlalchemy.dialects.sqlite, uvloop"
GAMES = 400


def importing():
    started = time.perf_counter()
    command = [sys.executable, "-c", f"import {LIBRARIES}; print(flush=True)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        return time.perf_counter() - started


def starting(data):
    started = time.perf_counter()
    with serving("serve", "--port", 0, "--data", data) as (_, url):
        urlopen(url + "healthz").read()
        return time.perf_counter() - started


def games_a_minute(workers):
    started = time.perf_counter()
    list(play_series(Series(GAMES, 1, (10, 10)), workers))
    return GAMES * 60 / (time.perf_counter() - started)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        floors, starts = zip(*((importing(), starting(data)) for _ in range(9)), strict=True)
    floor, start = median(floors), median(starts)
    print(f"Importing the libraries: {floor:.2f} s")
    print(f"Until /healthz answers: {start:.2f} s, {start / floor:.2f} times that")
    one, every = games_a_minute(1), games_a_minute(None)
    print(f"Games a minute: {one:.0f} on one core, {every:.0f} on all, {every / one:.2f} times")
