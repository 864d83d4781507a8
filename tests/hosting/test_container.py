"""The commands inside the image and the compose file, run here with no Docker."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from spit.store.database import Database
from tests.support.bare_server import CLONE
from tests.support.process import serving, spit
from tests.support.services import free_port


@pytest.mark.parametrize("followed", ["PORT", "SPIT_PORT"])
def test_the_server_and_its_health_check_follow_the_port(tmp_path, followed):
    (check,) = re.findall(r"HEALTHCHECK .* CMD (.*)", (CLONE / "deploy/Dockerfile").read_text())
    command = [sys.executable, *json.loads(check)[1:]]
    env = {"SPIT_PORT": "", "PORT": "not ours"} | {followed: str(free_port())}

    def is_healthy():
        return subprocess.run(command, env=os.environ | env, capture_output=True).returncode == 0

    assert not is_healthy()
    with serving("serve", "--data", tmp_path, env=env) as (_, url):
        assert url == f"http://127.0.0.1:{env[followed]}/"
        assert is_healthy()


def test_a_port_that_is_no_number_stops_only_the_server(tmp_path):
    env = os.environ | {"PORT": "http"}
    assert "variable PORT" in spit("serve", "--data", tmp_path, env=env).stderr
    assert spit("backup", "--help", env=env).returncode == 0


def test_the_compose_file_backs_up_daily_and_sooner_after_a_failure(tmp_path):
    (loop,) = re.findall(r"- (while .*)", (CLONE / "deploy/compose.yaml").read_text())
    folder, data = tmp_path / "backups", tmp_path / "data"
    folder.mkdir()

    def first_sleep():
        script = f"sleep() {{ echo $1; exit; }}; {loop.replace('/backups', str(folder))}"
        env = {"SPIT_DATA": str(data), "PATH": str(Path(sys.executable).parent)}
        done = subprocess.run(["/bin/sh", "-c", script], env=os.environ | env, capture_output=True)
        return done.stdout.split()[-1]

    assert first_sleep() == b"1h"
    with closing(Database(data)):
        assert first_sleep() == b"1d"
    assert len(list(folder.glob("spit-daily-*"))) == 1
