"""Real processes on one data folder."""

import os
from urllib.request import urlopen

import pytest

from spit.server.process import folder_lock
from spit.server.process.folder_lock import FolderInUse, locked
from tests.support.process import serving, spit


def server(data, *more):
    return serving("serve", "--port", 0, "--data", data, *more)


def test_a_second_server_names_the_first_and_stops_also_after_a_kill(tmp_path):
    with server(tmp_path) as (killed, _):
        killed.kill()
        killed.wait()
    with server(tmp_path) as (first, url):
        # Even on the first one's port, the folder is what it is told about.
        second = spit("serve", "--port", url.split(":")[-1].strip("/"), "--data", tmp_path)
        assert second.returncode == 1
        assert f"already running on {tmp_path}, at {url} (process {first.pid})" in second.stderr
        assert urlopen(f"{url}healthz").status == 200


def test_plain_spit_opens_the_browser_at_the_first(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    with server(tmp_path) as (_, url):
        second = spit("--data", tmp_path, env=os.environ | {"BROWSER": str(browser)})
    assert (second.returncode, url in second.stdout) == (0, True)
    assert (tmp_path / "opened").read_text().strip() == url


def test_nodes_may_share_a_folder(tmp_path, postgres):
    shared = ("--database-url", postgres.new_database())
    with server(tmp_path, *shared) as (_, first), server(tmp_path, *shared) as (_, second):
        assert [urlopen(f"{url}healthz").status for url in (first, second)] == [200, 200]


def test_a_killed_servers_address_is_not_taken_for_the_holders(tmp_path, monkeypatch):
    monkeypatch.setattr(folder_lock, "_PATIENCE_S", 0)
    (tmp_path / "server.json").write_text('{"address": "http://127.0.0.1:1/", "pid": 1}')
    with locked(tmp_path), pytest.raises(FolderInUse) as refusal, locked(tmp_path):
        pass
    assert refusal.value.holder is None


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    done = spit("serve", "--port", 0, "--data", tmp_path / "file" / "data")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "cannot use the data folder" in done.stderr
