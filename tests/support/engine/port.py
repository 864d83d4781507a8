"""Asking the page's engine, in Node, and comparing its answers with the Python's."""

import subprocess
from itertools import zip_longest
from math import isclose
from pathlib import Path

import msgspec

from spit.pages.assets import WEB

ENGINE = WEB / "scripts" / "engine"
_NOTHING = "(nothing)"


class Mismatch(AssertionError):
    """The port answered, but not as the Python does."""


def ask(job, cases, engine=ENGINE):
    """What the function `job` of jobs.js gives for each case, with the engine in that folder."""
    command = ["node", Path(__file__).with_name("run.js"), engine, job]
    done = subprocess.run(command, input=msgspec.json.encode(cases), capture_output=True)
    if done.returncode:
        raise RuntimeError(f"the port failed in {job}:\n{done.stderr.decode()}")
    return msgspec.json.decode(done.stdout)


def call(module, function, *args):
    return ask("call", [(module, function, *args)])[0]


def compare(job, cases, engine=ENGINE):
    """`cases` maps each case's name to its question and the Python's answer."""
    assert cases
    answers = ask(job, [question for question, _ in cases.values()], engine)
    for (name, (_, expected)), answer in zip(cases.items(), answers, strict=True):
        require_same(expected, answer, f"{job} {name!r}: answer")


def require_same(expected, answer, place):
    _walk(msgspec.json.decode(msgspec.json.encode(expected)), answer, place)


def _walk(python, port, place):
    """Floats may differ in their last digits, since each language has its own exp and log."""
    if _spelt(python) == _spelt(port):
        return
    if isinstance(python, dict) and isinstance(port, dict):
        for key in python | port:
            _walk(python.get(key, _NOTHING), port.get(key, _NOTHING), f"{place}.{key}")
    elif isinstance(python, list) and isinstance(port, list):
        for index, pair in enumerate(zip_longest(python, port, fillvalue=_NOTHING)):
            _walk(*pair, f"{place}[{index}]")
    elif not (
        {type(python), type(port)} <= {int, float}
        and isclose(python, port, rel_tol=1e-12, abs_tol=1e-12)
    ):
        raise Mismatch(f"{place} differs\n  Python: {python}\n  port:   {port}")


def _spelt(value):
    return msgspec.json.encode(value, order="sorted")
