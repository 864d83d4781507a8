"""The examples of docs/programmers/bots.md, as a reader would type them."""

import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from spit import api
from tests.support.process import spit
from tests.support.soak import soak

MANUAL = (Path(__file__).parents[2] / "docs/programmers/bots.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
COMMANDS = re.findall(r"^spit (arena .*)", MANUAL, re.MULTILINE)


@pytest.fixture
def folder(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize("command", [COMMANDS[0], *soak(*COMMANDS[1:])])
def test_each_command_plays_its_games_without_a_fault(folder, command):
    done = spit(*command.split(), cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r'won \d+ of 20, .*95% interval|"games": 20', done.stdout)


def test_the_examples_are_short_and_pass_a_strict_type_check(folder):
    assert len(FILES) == 2
    assert all(len(code.splitlines()) <= 20 for code in FILES.values())
    command = [sys.executable, "-m", "mypy", "--strict", *FILES]
    checked = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_the_manual_names_all_of_the_api():
    parts = (api.View, api.Side, api.Stack, api.Pile)
    names = [field.name for part in parts for field in fields(part)]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
