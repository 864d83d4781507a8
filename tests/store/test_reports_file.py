"""A data folder's `reports.jsonl` is taken in whole and once, whichever command comes first."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from spit.cli import main
from spit.store.database import Database

RELEASED = Path(__file__).parents[1] / "release/fixtures/data/spit.sqlite3"
WORDS = ["पत्ता अटक गया\nA card\u2028stuck.", "twice", "twice", "last"]


def line(words):
    report = {"at": "2030-01-01", "version": "0.1.0", "language": "hi", "words": words}
    return json.dumps(report, ensure_ascii=False) + "\n"


def spit(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def listed(*where):
    printed = spit("reports", "--json", *where).stdout
    return [json.loads(each)["words"] for each in printed.splitlines()]


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(RELEASED, data)
    (data / "reports.jsonl").write_text("".join(map(line, WORDS)), encoding="utf-8")
    return data


@pytest.fixture
def restored(tmp_path):
    (tmp_path / "restored").mkdir()
    return tmp_path / "restored"


def test_a_backup_has_the_reports_and_leaves_the_folder_as_it_was(data, restored):
    before = {file.name: file.read_bytes() for file in data.iterdir()}
    spit("backup", restored / "spit.sqlite3", "--data", data)
    assert {file.name: file.read_bytes() for file in data.iterdir()} == before
    assert listed("--data", restored) == WORDS


def test_a_backup_that_is_restored_beside_the_file_doubles_nothing(data, restored):
    spit("backup", restored / "spit.sqlite3", "--data", data)
    shutil.copy(data / "reports.jsonl", restored)
    assert listed("--data", restored) == WORDS


def test_a_backup_of_the_first_format_has_them_too(data, restored):
    shutil.copy(Path(__file__).with_name("format-0001.sqlite3"), data / "spit.sqlite3")
    spit("backup", restored / "spit.sqlite3", "--data", data)
    assert listed("--data", restored) == WORDS


def test_they_are_listed_once_and_are_then_in_the_database_alone(data, restored):
    assert [listed("--data", data) for _ in range(2)] == [WORDS, WORDS]
    assert (data / "reports.jsonl.old").stat().st_mode & 0o777 == 0o600
    shutil.copy(data / "spit.sqlite3", restored)
    assert listed("--data", restored) == WORDS


def test_a_move_to_postgresql_takes_them_once_and_leaves_them_too(data, postgres):
    where = ("--data", data, "--database-url", postgres.new_database())
    assert "reports: 4" in spit("move-to-postgres", *where).stdout
    assert (listed(*where), listed("--data", data)) == (WORDS, WORDS)


@pytest.mark.parametrize("step", ["spit.store.reports.insert", "pathlib.Path.replace"])
def test_an_interruption_before_or_after_the_commit_loses_and_doubles_none(
    data, restored, monkeypatch, step
):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(step, interrupt)
        Database(data)
    with (data / "reports.jsonl").open("a") as file:
        file.write(line("twice"))  # from a server that has yet to be restarted
    spit("backup", restored / "spit.sqlite3", "--data", data)
    assert [listed("--data", each) for each in (data, restored)] == [[*WORDS, "twice"]] * 2


def test_a_file_that_windows_has_saved_again_is_read(data):
    (data / "reports.jsonl").write_text("".join(map(line, WORDS)), "utf-8-sig", newline="\r\n")
    assert listed("--data", data) == WORDS


def test_a_file_that_is_not_utf_8_is_named_as_damaged_and_kept(data):
    (data / "reports.jsonl").write_text(line("whole"), "utf-16")
    assert "line 1 is damaged" in spit("reports", "--data", data).stderr
    assert (data / "reports.jsonl.old").read_text("utf-16") == line("whole")


def test_a_line_that_a_crash_spoilt_is_named_and_loses_no_other(data, postgres):
    spoilt = line("पत्ता").encode()[:-4] + b"\0\0\n"
    (data / "reports.jsonl").write_bytes(spoilt + line("whole").encode())
    where = ("--data", data, "--database-url", postgres.new_database())
    spit("move-to-postgres", *where)
    assert "line 1 is damaged" in spit("reports", *where).stderr
    assert listed(*where) == ["whole"]


def test_a_file_with_no_database_is_listed_and_left_alone(data):
    (data / "spit.sqlite3").unlink()
    assert listed("--data", data) == WORDS
    assert [file.name for file in data.iterdir()] == ["reports.jsonl"]


def test_clearing_lists_them_a_last_time(data):
    assert [listed("--data", data, "--clear"), listed("--data", data)] == [WORDS, []]
