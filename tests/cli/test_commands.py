import json
import os
import pty
import socket
import subprocess
import sys
from contextlib import suppress
from urllib.request import urlopen

import pytest

from spit import __version__
from spit.cli.serve import DEFAULT_PORT
from spit.rules.cards import PACK
from tests.support.process import SPIT, serving, spit


@pytest.fixture
def records(tmp_path):
    start = {"format": 1, "rules": "spit", "deal": PACK}
    files = {
        "good": start | {"actions": [[0, "spit"]]},
        "refused": start | {"actions": [[0, "spit"], [5, "turn", 0, 0], [9, "spit"]]},
        "broken": start | {"deal": ["7H", *PACK[1:]], "actions": []},
    }
    for name, value in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(value))
    return tmp_path


def test_version():
    assert spit("--version").stdout == f"spit {__version__}\n"


def test_replay_prints_a_line_a_file_and_goes_on_after_a_bad_one(records):
    result = spit("replay", "broken.json", "refused.json", "good.json", "--json", cwd=records)
    broken, refused, good = map(json.loads, result.stdout.splitlines())
    assert broken == {"error": "broken.json: deal holds 7H twice"}
    assert refused["refused"] == {"index": 1, "code": "nothing_to_turn"}
    assert good == {"position": refused["position"], "refused": None}
    assert good["position"]["piles"] == [["JC"], ["JH"]]
    assert (result.returncode, result.stderr) == (2, "")


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("good", 0, "round 1, the race is on"),
        ("refused", 1, 'action 1, [5, "turn", 0, 0]: nothing_to_turn'),
        ("missing", 2, "missing.json: cannot be opened"),
    ],
)
def test_replay_for_a_person(records, name, status, words):
    result = spit("replay", f"{name}.json", cwd=records)
    assert result.returncode == status
    assert words in result.stdout + result.stderr


def test_simulated_games_repeat_and_their_records_replay_to_the_same_winners(tmp_path):
    command = ["simulate", "--games", 10, "--seed", 3, "--levels", 12, 11.5, "--json"]
    first = spit(*command, "--records", tmp_path / "new")
    assert first.stdout == spit(*command).stdout
    replayed = spit("replay", "--json", *(tmp_path / "new").glob("*.json"))
    winners = [json.loads(line)["position"]["winner"] for line in replayed.stdout.splitlines()]
    summary = json.loads(first.stdout)
    assert (summary["games"], summary["wins"]) == (10, [winners.count(0), winners.count(1)])


def test_simulate_shows_progress_on_a_terminal_only():
    assert (
        spit("simulate", "--games", 2, "--lag", 20, 110, "--jitter", 0, 60, "--drops").returncode
        == 0
    )
    assert spit("simulate", "--games", 2).stderr == ""
    reader, terminal = pty.openpty()
    command = [*SPIT, "simulate", "--games", "2"]
    subprocess.run(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"Playing" in os.read(reader, 4096)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("simulate --levels 0 5", "--levels"),
        ("simulate --levels nan 5", "not a number"),
        ("simulate --games 0", "--games"),
        ("simulate --records /dev/null/x", "cannot write to /dev/null/x"),
        ("serve --port 70000", "--port"),
        ("--port 1 serve", "options go after the command"),
        ("serve --contact javascript:x", "not an e-mail or a web address"),
    ],
)
def test_a_wrong_option_gets_a_plain_error(arguments, words):
    result = spit(*arguments.split())
    assert result.returncode != 0
    assert words in result.stderr
    assert "Traceback" not in result.stderr


def test_serve_answers_on_loopback_and_stops_cleanly(tmp_path):
    with serving("serve", "--port", 0, "--data", tmp_path) as (process, url):
        assert url.startswith("http://127.0.0.1:")
        assert urlopen(url + "healthz").status == 200
    assert process.returncode == 0


def test_a_busy_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = spit("serve", "--port", busy.getsockname()[1], "--data", tmp_path)
    assert result.returncode == 1
    assert "is already in use" in result.stderr


def test_plain_spit_picks_a_free_port_and_opens_the_browser(tmp_path):
    os.mkfifo(tmp_path / "opened")
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    with socket.socket() as busy:
        with suppress(OSError):  # if it is taken already, so much the better
            busy.bind(("127.0.0.1", DEFAULT_PORT))
            busy.listen()
        with serving("--data", tmp_path, env={"BROWSER": str(browser)}) as (_, url):
            assert (tmp_path / "opened").read_text().strip() == url
            assert f":{DEFAULT_PORT}/" not in url
            assert urlopen(url).status == 200


def test_a_command_imports_only_what_it_needs():
    code = "import sys, spit.cli; print({'aiohttp', 'rich', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_reports_are_listed_as_plain_text_and_a_damaged_line_loses_no_other(tmp_path):
    assert "No reports" in spit("reports", "--data", tmp_path).stdout
    report = {"at": "2030-01-01", "version": "0.1.0", "language": "hi", "game": "g1"}
    whole = json.dumps(report | {"words": "अटका\x1b[2J\u202e\nफिर"})
    (tmp_path / "reports.jsonl").write_text('{"at": "cut sh\n' + whole)
    result = spit("reports", "--data", tmp_path)
    assert "game g1\n  | अटका\\x1b[2J\\u202e\n  | फिर\n" in result.stdout
    assert "line 1 is damaged" in result.stderr
