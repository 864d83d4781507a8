import json
import re
import socket
from urllib.request import urlopen

import psycopg
import pytest

from spit.server.process.lan import best_host
from tests.support.nodes import Node
from tests.support.process import spit
from tests.support.services import Postgres, listens, wait_for


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"SPIT_PORT": "http"}, "SPIT_PORT"),
        ({"SPIT_KEEP_GAMES_DAYS": "0"}, "SPIT_KEEP_GAMES_DAYS"),
        ({"SPIT_LOG_FORMAT": "xml"}, "SPIT_LOG_FORMAT"),
        ({"SPIT_PUBLIC_URL": "spit.example.org/play"}, "must look like https://"),
        ({"SPIT_PUBLIC_URL": "https://spit.example.org:99999"}, "a port from 1 to 65535"),
        ({"SPIT_CONTACT": "\udcff@example.org"}, "not UTF-8 text"),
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


@pytest.mark.parametrize(
    "other", ["VirtualBox Host-Only Ethernet Adapter", "VMware Network Adapter", "bridge100", "en5"]
)
def test_the_default_routes_address_is_preferred_unless_it_is_a_tunnels(other):
    found = [(other, "192.168.56.1"), ("Wi-Fi", "10.0.0.7"), ("utun3", "10.8.0.2")]
    assert best_host(found, default="10.0.0.7") == "10.0.0.7"
    assert best_host(found, default="10.8.0.2") == (
        "192.168.56.1" if other == "en5" else "10.0.0.7"
    )


@pytest.mark.parametrize(
    "command",
    [
        "serve --port 0 --data LONG",
        "backup LONG",
        "backup --data LONG",
        "reports --data LONG",
        "players list --data LONG",
        "export LONG",
        "replay LONG",
        "players rename id \udcff",
        "players list \udcff",
    ],
)
def test_a_path_or_a_name_that_cannot_be_gets_its_cause_and_no_traceback(tmp_path, command):
    done = spit(*command.replace("LONG", "x" * 300).split(), cwd=tmp_path)
    assert done.returncode in (1, 2)
    assert re.search("name too long|not UTF-8", done.stderr.splitlines()[-1])
    assert "Traceback" not in done.stderr


def test_a_deeply_nested_report_is_one_damaged_line(tmp_path):
    (tmp_path / "reports.jsonl").write_text('{"more":' + "[" * 100_000)
    assert spit("reports", "--data", tmp_path).stderr.endswith("line 1 is damaged\n")


def test_a_password_with_an_at_sign_works_and_is_never_printed(tmp_path, postgres):
    for url, told in (
        (postgres.url("absent"), "does not exist"),
        (postgres.new_database(), "No rep"),
    ):
        done = spit("reports", "--database-url", url.replace("hunter2", "a@hunter2"))
        assert (told in done.stdout + done.stderr, "hunter2" in done.stderr) == (True, False)


def test_a_user_who_does_not_own_the_database_is_told_so(postgres):
    with psycopg.connect(url := postgres.new_database(), autocommit=True) as connection:
        connection.execute("CREATE ROLE lodger LOGIN")
        connection.execute(f"GRANT ALL ON DATABASE {connection.info.dbname} TO lodger")
    done = spit("serve", "--port", 0, "--database-url", url.replace("spit:", "lodger:"))
    assert (done.returncode, "must own it" in done.stderr) == (1, True)


def test_a_node_comes_up_when_its_database_does(tmp_path):
    with Postgres() as postgres:
        url = postgres.new_database()
        postgres.stop()
        with Node(tmp_path, database_url=url) as node:
            wait_for(lambda: "awaiting_database" in node.events, "the node to wait")
            assert not listens(node.port)
            postgres.start()
            node.await_start()
            assert urlopen(f"{node.url}/readyz").status == 200
