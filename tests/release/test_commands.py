"""The commands take the released flags and records, and print the released JSON.

A replay is promised to be exact. The coach may be corrected and the computer retuned, so for the
other commands only the shape is pinned.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

from tests.release.f327fca.pinned import SITE as LATER
from tests.release.pinned import (
    BOT,
    COMMANDS,
    EXPORTS,
    RECORDS,
    assert_keeps,
    assert_shaped_like,
)

SWITCHES = {"--json", "--lan", "--unfair", "--drops", "--version", "--help"}
PAIRS = {"--levels", "--lag", "--jitter"}


def printed(run, status=0):
    assert run.returncode == status, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_every_record_replays_to_the_same_position(spit):
    pinned = COMMANDS["replay"]
    lines = printed(spit("replay", "--json", *(RECORDS / name for name in pinned)), status=1)
    assert_keeps(dict(zip(pinned, lines, strict=True)), pinned, "replay")


def test_replay_keeps_its_exit_statuses_and_names_an_unreadable_file(spit, tmp_path):
    whole, cut = RECORDS / "friend.json", tmp_path / "cut.json"
    cut.write_bytes(whole.read_bytes()[:-100])
    assert spit("replay", whole).returncode == 0
    [failure, _] = printed(spit("replay", "--json", cut, RECORDS / "refused.json"), status=2)
    assert "cut.json" in failure["error"]


def test_the_coachs_json_keeps_its_shape(spit):
    """These seats took the larger pile and missed longer runs, which any coach should find."""
    reviews = []
    for name, seat in (("computer-won", 1), ("friend", 0), ("rated-again", 1)):
        run = spit("coach", RECORDS / f"{name}.json", "--seat", seat, "--lang=hi", "--json")
        reviews += printed(run)
    assert_shaped_like(reviews, [COMMANDS["coach"]])
    assert any(review["findings"] for review in reviews)
    assert any(review["moments"] for review in reviews)


def test_the_simulators_json_keeps_its_shape(spit, tmp_path):
    flags = "--games 2 --seed 7 --levels 20 3.5 --rules playground --lag 20 90 --jitter 0 10"
    flags += " --unfair --drops --json"
    [summary] = printed(spit("simulate", *flags.split(), "--records", tmp_path))
    assert_shaped_like(summary, COMMANDS["simulate"])
    assert_keeps(
        summary, {"games": 2, "seed": 7, "levels": [20, 3.5], "rules": "spit+shuffle+slap"}
    )
    lines = printed(spit("replay", "--json", *tmp_path.iterdir()))
    winners = [line["position"]["winner"] for line in lines]
    assert summary["wins"] == [winners.count(0), winners.count(1)]


def test_the_arenas_json_keeps_its_shape(spit, tmp_path):
    broken = tmp_path / "broken.py"
    broken.write_text("def act(view):\n    return None\n")
    flags = "--games 2 --seed 7 --rules speed --pace 12 --timeout 30 --json"
    run = spit("arena", BOT, "master", broken, *flags.split(), "--records", tmp_path / "records")
    [summary] = printed(run)
    assert_shaped_like(summary, COMMANDS["arena"])
    assert_keeps(summary, {"rules": "speed", "pace": 12, "seed": 7})
    against_broken = {"games": 2, "wins": 2, "win_rate": 1, "forfeits": [{"kind": "illegal"}]}
    assert_keeps(summary["matches"], [{"games": 2}, against_broken])
    assert list((tmp_path / "records").rglob("*.json"))


def test_the_hosts_commands_change_a_player_and_back_the_change_up(spit, data, tmp_path):
    id, restored = EXPORTS["asha"]["player"]["id"], tmp_path / "restored"
    restored.mkdir()
    for command in (
        ("players", "rename", id, "आशा"),
        ("players", "bar", id),
        ("players", "unbar", id),
        ("backup", restored / "spit.sqlite3"),
    ):
        assert spit(*command, "--data", data).returncode == 0
    assert id in spit("players", "list", "आशा", "--data", restored).stdout


@pytest.mark.parametrize("way", ["flags", "variables"])
def test_the_server_starts_with_the_released_settings(spit, data, way):
    settings = {
        "host": "127.0.0.1",
        "port": "0",
        "data": str(data),
        "contact": "host@spit.example.org",
        "max-tables": "50",
        "public-url": "https://spit.example.org",
        "trusted-proxies": "127.0.0.1,10.0.0.0/8",
        "metrics-port": "0",
        "metrics-host": "127.0.0.1",
        "log-format": "json",
        "keep-guests-days": "36500",
        "keep-games-days": "36500",
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    variables = {f"SPIT_{name.upper().replace('-', '_')}": v for name, v in settings.items()}
    server = spit.serving(*flags) if way == "flags" else spit.serving(env=variables)
    game = EXPORTS["asha"]["games"][0]["game"]
    with server as url, urlopen(f"{url}/games/{game}") as replay, urlopen(f"{url}/about") as about:
        assert f"https://spit.example.org/games/{game}" in replay.read().decode()
        assert "host@spit.example.org" in about.read().decode()


def test_every_command_still_knows_every_flag(spit):
    """With `--help`, a command reads its flags and refuses an unknown one, but does nothing."""

    flags = {command: set(named) for command, named in COMMANDS["flags"].items()}
    for command, named in LATER["flags"].items():
        flags.setdefault(command, set()).update(named)

    def ask(command):
        words = []
        for flag in sorted(flags[command] - {"--version", "--help"}):
            words += [flag, *["1"] * (0 if flag in SWITCHES else 2 if flag in PAIRS else 1)]
        return spit(*command.split(), *words, "--help")

    with ThreadPoolExecutor(2) as pool:
        runs = dict(zip(flags, pool.map(ask, flags), strict=True))
    assert {command: run.stderr for command, run in runs.items() if run.returncode} == {}
    variables = {*COMMANDS["variables"], *LATER["variables"]}
    assert [name for name in variables if name not in runs["serve"].stdout] == []
    assert spit("--version").returncode == 0
