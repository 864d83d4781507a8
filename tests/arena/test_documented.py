"""The examples of docs/programmers/bots.md, as a reader would type them."""

import json
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from spit import api
from spit.records.read import read_file
from tests.support.process import SPIT, spit
from tests.support.soak import soak

MANUAL = (Path(__file__).parents[2] / "docs/programmers/bots.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
COMMANDS = re.findall(r"^spit (arena .*)", MANUAL, re.MULTILINE)


@pytest.fixture
def folder(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    return tmp_path


def test_the_first_bot_beats_random_and_leaves_the_game_that_is_then_watched(folder):
    done = spit(*COMMANDS[0].split(), cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(re.search(r"Against random: won (\d+) of 40, .*95% interval", done.stdout)[1]) > 20
    (watched,) = re.findall(r"^spit replay (\S+) --watch$", MANUAL, re.MULTILINE)
    assert read_file(folder / watched).actions


@pytest.mark.soak
@pytest.mark.timeout(1200)
def test_the_first_bot_wins_58_in_100_and_as_many_as_the_manual_says(folder):
    flags, said = re.search(r"With `(--games 2000 .*?)` it wins ([\d.]+%)", MANUAL).groups()
    command = [*SPIT, "arena", "my_bot.py", "random", "--json", *flags.split()]
    (match,) = json.loads(subprocess.check_output(command, cwd=folder))["matches"]
    assert (match["games"], match["forfeits"]) == (2000, [])
    assert match["win_rate"] >= 0.58
    assert f"{match['win_rate']:.0%}" == said


@pytest.mark.parametrize("command", soak(*COMMANDS[1:]))
def test_each_other_command_plays_its_games_without_a_fault(folder, command):
    done = spit(*command.split(), cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["matches"][0]["games"] == 20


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
