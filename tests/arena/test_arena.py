import json

import pytest

from spit.arena.contenders import contender_named
from spit.arena.match import Match, play_match
from spit.arena.runner import compiled
from spit.records.read import read_bytes
from tests.support.process import spit

ANY_PLAY = "import random\ndef act(view): return random.choice(view.plays or view.legal)"


@pytest.fixture
def arena(tmp_path):
    def run(code, *arguments):
        (tmp_path / "bot.py").write_text(f"from spit.api import *\n{code}\n")
        return spit("arena", "bot.py", *arguments, cwd=tmp_path)

    return run


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("1 / 0", "raised ZeroDivisionError: division by zero (bot.py, line 3)"),
        ("while True: pass", "took over 1 s to answer (bot.py, line 3)"),
        ("import os; os._exit(3)", "ended its process, with code 3"),
        ("return None", "returned None, which is not a Play, Move or Choose"),
        ("return Play(9, 0)", "the stacks are 0 to 4"),
        ("return Choose(0)", "the round is not over"),
    ],
)
def test_a_faulty_bot_loses_each_game_and_is_told_why(arena, body, told):
    done = arena(f"def act(view):\n    {body}", "random", "--games", 2, "--timeout", 1)
    assert done.returncode == 0
    assert "won 0 of 2" in done.stdout
    assert told in done.stdout


def test_a_fault_costs_that_game_only(arena):
    code = f"{ANY_PLAY}\ndoomed = random.random() < 0.5\ndef see(view): assert not doomed"
    match = json.loads(arena(code, "random", "--games", 20, "--json").stdout)["matches"][0]
    assert 0 < match["forfeits"][0]["games"] < 20
    assert match["wins"] > 0


@pytest.mark.parametrize(
    ("code", "told"), [("def act(view:", "SyntaxError"), ("x = 1", "act"), ("import nil", "nil")]
)
def test_a_file_that_cannot_play_stops_the_command(arena, code, told):
    done = arena(code)
    assert done.returncode == 2
    assert told in done.stderr


def test_what_a_bot_prints_does_not_disturb_the_result(arena):
    done = arena(f"print('thinking')\n{ANY_PLAY}", "1", "--games", 2, "--json")
    assert json.loads(done.stdout)["matches"][0]["forfeits"] == []


def test_deals_come_in_pairs_and_are_the_same_on_any_number_of_cores(tmp_path):
    contenders = (contender_named("master"), contender_named("random"))
    match = Match(contenders, deals=4, records=tmp_path)
    assert list(play_match(match, workers=1)) == list(play_match(match, workers=2))
    deals = [read_bytes(file.read_bytes()).opening for file in sorted(tmp_path.iterdir())]
    assert deals[::2] == deals[1::2]
    assert len(set(deals)) == 4


@pytest.mark.soak
def test_the_top_strategy_beats_any_legal_play_at_equal_pace():
    match = json.loads(spit("arena", "master", "random", "--games", 100, "--json").stdout)
    (low, high), rate = (match["matches"][0][key] for key in ("interval", "win_rate"))
    assert rate >= 0.65
    assert 0.5 < low < rate < high


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bot_is_read_as_windows_editors_save_it(tmp_path, encoding):
    file = tmp_path / "bot.py"
    file.write_text('act = lambda view: "Zoë’s"\n', encoding=encoding, newline="\r\n")
    exec(compiled(file), names := {})
    assert names["act"](None) == "Zoë’s"
