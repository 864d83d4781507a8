"""The `spit` command as a real process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

SPIT = [sys.executable, "-m", "spit"]
SEEDED_SPIT = [sys.executable, Path(__file__).with_name("seeded_spit.py")]


def spit(*arguments, **options):
    command = [*SPIT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


@contextmanager
def serving(*arguments, command=SPIT, env=None, cwd=None):
    """Gives the process and its address, once it has said that it is ready."""
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | (env or {}),
        cwd=cwd,
    ) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
