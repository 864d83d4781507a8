"""`spit serve` as real processes: one node, and two behind nginx."""

import json
import os
import re
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from urllib.request import urlopen

import psycopg

from tests.support.process import SEEDED_SPIT
from tests.support.services import Nginx, Postgres, Valkey, free_port, listens, wait_for


class Node:
    def __init__(self, folder, **settings):
        self.port, self._metrics_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"{self.port}.log"
        settings |= {"port": self.port, "metrics_port": self._metrics_port, "log_format": "json"}
        settings = {"trusted_proxies": "127.0.0.1"} | settings | {"data": folder / "data"}
        self._env = {f"SPIT_{name.upper()}": str(value) for name, value in settings.items()}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def start(self):
        with self.log.open("a") as log:
            options = {"env": os.environ | self._env, "stdout": subprocess.PIPE, "stderr": log}
            self.process = subprocess.Popen([*SEEDED_SPIT, "serve"], **options)
        return self

    def await_start(self):
        assert b"Spit is at" in self.process.stdout.readline(), self.log.read_text()
        assert listens(self.port)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def wake(self):
        self.process.send_signal(signal.SIGCONT)

    def metric(self, name):
        with urlopen(f"http://127.0.0.1:{self._metrics_port}/metrics", timeout=10) as answer:
            return float(re.search(rf"^spit_{name} (\S+)", answer.read().decode(), re.M)[1])

    @property
    def events(self):
        return [json.loads(line)["event"] for line in self.log.read_text().splitlines()]


class Cluster(NamedTuple):
    nodes: list[Node]
    postgres: Postgres
    valkey: Valkey
    database_url: str
    nginx: Nginx

    @property
    def url(self):
        return self.nginx.url

    def rows(self, query):
        with psycopg.connect(self.database_url) as connection:
            return connection.execute(query).fetchall()


@contextmanager
def running_cluster(folder, postgres, database_url=None, **settings):
    database_url = database_url or postgres.new_database()
    with ExitStack() as stack:
        valkey = stack.enter_context(Valkey())
        settings |= {"database_url": database_url, "valkey_url": valkey.url}
        nodes = [stack.enter_context(Node(folder, **settings)) for _ in range(2)]
        for node in nodes:
            node.await_start()
        wait_for(lambda: all(node.metric("nodes") == 2 for node in nodes), "the nodes to meet")
        nginx = stack.enter_context(Nginx(*(node.port for node in nodes)))
        yield Cluster(nodes, postgres, valkey, database_url, nginx)
        for node in nodes:
            assert "error" not in node.events, node.log.read_text()
            assert "hunter2" not in node.log.read_text()
