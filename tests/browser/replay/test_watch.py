"""`spit replay FILE --watch`, as a bot's author would use it."""

import signal

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from spit.cli import main
from spit.records.write import record_text
from tests.support.history import played
from tests.support.process import serving
from tests.support.services import wait_for

RECORD = played(0).record


def test_one_command_opens_a_file_in_the_browser_and_leaves_nothing_behind(browser, tmp_path):
    file, opener, opened, scratch = (tmp_path / name for name in ("g.json", "open", "url", "tmp"))
    file.write_text(record_text(RECORD))
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    opener.chmod(0o755)
    scratch.mkdir()
    env = {"BROWSER": str(opener), "TMPDIR": str(scratch), "SPIT_DATA": str(scratch)}
    with serving("replay", file, "--watch", env=env) as (process, url):
        wait_for(lambda: opened.exists() and opened.read_text() == f"{url}\n", "the browser")
        page = browser.new_page()
        page.goto(url)
        page.get_by_role("link", name="other side").click()
        expect(page.locator("#table")).to_have_attribute("data-seat", "1")
        page.locator("#scrub").press("End")
        expect(page.locator("#rounds")).not_to_have_value("0")
        expect(page.locator("#scrub")).to_have_value(str(len(RECORD.actions)))
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["gone.json"], "gone.json: cannot be opened: no such file"),
        (["cut.json"], "cut.json: line 1, column 12: not valid JSON (the file ends too soon)"),
        (["cut.json", "gone.json"], "shows one game, but 2 files were given"),
        (["cut.json", "--json"], "takes no --json"),
    ],
)
def test_what_cannot_be_watched_is_told_in_the_terminal(arguments, told, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cut.json").write_text('{"format": ')
    done = CliRunner().invoke(main, ["replay", "--watch", *arguments])
    assert (done.exit_code, told in done.stderr) == (2, True), done.output
