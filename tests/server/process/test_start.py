import json
import socket

import pytest

from spit.server.process.lan import best_host
from tests.support.nodes import Node
from tests.support.process import spit


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"SPIT_PORT": "http"}, "SPIT_PORT"),
        ({"SPIT_KEEP_GAMES_DAYS": "0"}, "SPIT_KEEP_GAMES_DAYS"),
        ({"SPIT_LOG_FORMAT": "xml"}, "SPIT_LOG_FORMAT"),
        ({"SPIT_PUBLIC_URL": "spit.example.org/play"}, "must look like https://"),
        ({"SPIT_TRUSTED_PROXIES": "10.0.0.0/8, nginx"}, "'nginx' is not an IP address"),
        ({"SPIT_VALKEY_URL": "valkey://127.0.0.1"}, "set SPIT_DATABASE_URL too"),
        ({"SPIT_DATABASE_URL": "mysql://me:hunter2@127.0.0.1/spit"}, "must look like postgresql"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_its_reason(tmp_path, monkeypatch, setting, told):
    for name, value in ({"SPIT_PORT": "0"} | setting).items():
        monkeypatch.setenv(name, value)
    done = spit("serve", "--data", tmp_path)
    assert done.returncode in (1, 2)
    assert told in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path, postgres):
    done = spit("serve", "--port", 0, "--data", tmp_path, "--database-url", postgres.url("absent"))
    assert (done.returncode, "hunter2" in done.stderr) == (1, False)
    assert 'database "absent" does not exist' in done.stderr


def test_a_broken_request_puts_no_cookie_or_address_in_the_log(tmp_path):
    with Node(tmp_path) as node:
        node.await_start()
        with socket.create_connection(("127.0.0.1", node.port)) as raw:
            raw.sendall(b"GET / HTTP/1.1\r\nCookie: spit_guest=hunter2\x01\r\nHost: x\r\n\r\n")
            assert b" 400 " in raw.recv(100)
        assert (node.metric("ready"), node.metric("tables")) == (1, 0)
    lines = [json.loads(line) for line in node.log.read_text().splitlines()]
    assert [line for line in lines if "hunter2" in str(line) or "127.0.0.1" in str(line)] == []


def test_the_home_networks_address_is_preferred():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "192.168.1.7"),
    ]
    assert best_host(found) == "192.168.1.7"
