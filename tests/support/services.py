"""Real PostgreSQL, Valkey or Redis, and nginx, each on loopback in a temporary folder."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psycopg

from tests.support.programs import TOOLS, environment, program_of

NGINX_CONF = Path(__file__).parents[2] / "deploy/nginx.conf"
SELF_SIGN = """req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1
    -subj /CN=spit -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"""

# Below the range from which the system picks, so that a port stays free while its server is down.
_ports = count(10_000 + os.getpid() % 200 * 100)


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return answer


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


class Service:
    package = ""
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.program = program_of(self.package)
        assert self.program, f"{self.package} is missing: scripts/test installs it"
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="spit-"))
        self.process = None
        self.options = {"cwd": self.folder, "env": environment()}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log"
        with log.open("a") as output:
            command = list(map(str, self.command()))
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self.options)
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), self.package)
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)

    def is_ready(self):
        return listens(self.port)


class Postgres(Service):
    package = "postgresql"
    stop_signal = signal.SIGINT

    def __init__(self):
        super().__init__()
        self._names = count()
        if os.geteuid() == 0:
            self._become_nobody()
        initdb = [self.program, "-D", "data", "-U", "spit", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self.options)

    def command(self):
        settings = ["-h", "127.0.0.1", "-p", self.port, "-k", "", "-c", "fsync=off"]
        return [self.program.resolve().with_name("postgres"), "-D", "data", *settings]

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False

    def url(self, name):
        return f"postgresql://spit:hunter2@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"site{next(self._names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _become_nobody(self):
        """PostgreSQL refuses to run as root, and nobody else may be able to reach the clone."""
        shutil.chown(self.folder, "nobody")
        self.options["user"] = "nobody"
        if TOOLS in self.program.parents:
            copy = self.folder / "tools"
            part = self.program.relative_to(TOOLS).parts[0]
            shutil.copytree(TOOLS / part, copy / part, symlinks=True)
            self.program = copy / self.program.relative_to(TOOLS)
            self.options["env"] = environment(copy)


class Valkey(Service):
    package = "redis-server"

    @property
    def url(self):
        return f"valkey://:hunter2@127.0.0.1:{self.port}"

    def command(self):
        settings = ["--bind", "127.0.0.1", "--port", self.port, "--requirepass", "hunter2"]
        return [self.program, *settings, "--save", ""]


class Nginx(Service):
    """With the configuration that we ship, on our ports, and also at `url` without TLS."""

    package = "nginx"

    def __init__(self, first_port, second_port, edit=str):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        secure_port, self.certificate = free_port(), self.folder / "cert.pem"
        self.secure_url = f"https://127.0.0.1:{secure_port}"
        subprocess.run([program_of("openssl"), *SELF_SIGN.split()], check=True, **self.options)
        listen = f"listen 127.0.0.1:{self.port}; listen 127.0.0.1:{secure_port} ssl;"
        self.redirecting_url = f"http://127.0.0.1:{(redirecting_port := free_port())}"
        site = edit(NGINX_CONF.read_text()).replace("listen 443 ssl;", listen)
        site = re.sub(r"listen \[::\].*", "", site)
        site = site.replace("listen 80;", f"listen 127.0.0.1:{redirecting_port};")
        site = site.replace("$host$request_uri", f"$host:{secure_port}$request_uri")
        site = site.replace("/etc/ssl/spit/fullchain", "cert").replace(
            "/etc/ssl/spit/privkey", "key"
        )
        site = site.replace(":7748", f":{first_port}").replace(":7749", f":{second_port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ {folders}\n{site} }}")

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
