"""A stand-in for a bare server, on which the hosting guide's own commands run without privileges.

Its system folders lie in a temporary one. Packages are not installed and no user is made, `runuser`
changes nobody, and in place of systemd it starts what the installed unit and Caddyfile say.
"""

import grp
import os
import pwd
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.programs import TOOLS, program_of
from tests.support.services import free_port, listens, wait_for

CLONE = Path(__file__).parents[2]
FOLDERS = ("opt", "etc/caddy", "etc/systemd/system", "usr/local/bin", "var/lib", "var/backups")
STAND_INS = {"apt-get": ":", "useradd": ":", "runuser": 'shift 3; exec "$@"'}
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    http_port {}
    https_port {}
"""


def commands_under(heading, page="server.md"):
    """The lines of each shell block in one section of the hosts' guide."""
    guide = (CLONE / "docs/hosts" / page).read_text(encoding="utf-8")
    section = guide.split(f"# {heading}\n")[1].split("\n#")[0]
    return [block.splitlines() for block in re.findall(r"```sh\n(.*?)```", section, re.S)]


class BareServer:
    def __init__(self):
        self.root = Path(tempfile.mkdtemp(prefix="spit-"))
        self.port, self.http_port, self.https_port = free_port(), free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.https_port}"
        self.authority = self.root / "caddy/pki/authorities/local/root.crt"
        self._user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self._services = {}

    def __enter__(self):
        root = self.root
        for folder in (*FOLDERS, "bin"):
            (root / folder).mkdir(parents=True)
        for name in ("src", "deploy"):
            shutil.copytree(CLONE / name, root / "clone" / name)
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(CLONE / name, root / "clone")
        for file in (root / "clone/deploy").iterdir():
            file.write_text(self._moved_here(file.read_text()))
        for name, script in STAND_INS.items():
            (root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (root / "bin" / name).chmod(0o755)
        # Copies, since that user may be unable to reach the clone.
        shutil.copytree(TOOLS / "newest-python", root / "python", symlinks=True)
        shutil.copy(program_of("caddy"), root / "bin")
        subprocess.run(["chown", "-hR", str(self._user.pw_uid), root], check=True)
        return self

    def __exit__(self, *_):
        for name in [*self._services]:
            self._stop(name)
        shutil.rmtree(self.root)

    def follow(self, lines):
        """Runs the lines as they are written, and gives what they print."""
        printed = ""
        for line in lines:
            if line == "systemctl enable --now spit-backup.timer":
                printed += self.run_the_timers_service()
            elif line.startswith("systemctl"):
                self._systemctl(*line.split()[1:])
            elif not line.startswith("DOMAIN="):
                with self._start(["sh", "-ec", self._moved_here(line)], subprocess.PIPE) as shell:
                    printed += shell.communicate()[0]
                assert shell.returncode == 0, f"{line}\n{printed}"
        return printed

    def run_the_timers_service(self):
        assert (self.root / "etc/systemd/system/spit-backup.timer").is_file()
        command, settings, _ = self._unit("spit-backup")
        with self._start(command, subprocess.PIPE, **settings) as service:
            printed = service.communicate()[0]
        assert service.returncode == 0, printed
        return printed

    def log_of(self, service):
        return (self.root / f"{service}.log").read_text()

    def _moved_here(self, text):
        text = re.sub(r"(?<![\w.])/(opt|etc|var|usr/local)/", rf"{self.root}/\1/", text)
        owner = f"-o {self._user.pw_name} -g {grp.getgrgid(self._user.pw_gid).gr_name}"
        return text.replace("-o spit -g spit", owner).replace(":7748", f":{self.port}")

    def _start(self, command, output, **settings):
        root = self.root
        env = {
            "PATH": f"{root}/usr/local/bin:{root}/bin:{root}/python/bin:/usr/bin:/bin",
            "HOME": root,
            "XDG_DATA_HOME": root,
            "DOMAIN": self.url.removeprefix("https://"),
            "SSL_CERT_FILE": self.authority,
            # The libraries are borrowed, so that pip needs no network.
            "PYTHONPATH": next(root.glob("python/lib/python3.??/site-packages")),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_NO_BUILD_ISOLATION": "0",
        }
        who = {"user": self._user.pw_uid, "group": self._user.pw_gid, "extra_groups": []}
        options = {
            "stdout": output,
            "stderr": subprocess.STDOUT,
            "text": True,
            "cwd": root / "clone",
        }
        return subprocess.Popen(
            command, env=env | settings, **options, **who if os.geteuid() == 0 else {}
        )

    def _systemctl(self, verb, *rest):
        name = rest[-1].partition("@")[0]
        self._stop(name)
        if verb != "stop":
            command, settings, port = self._caddy() if name == "caddy" else self._unit()
            with (self.root / f"{name}.log").open("a") as log:
                service = self._services[name] = self._start(command, log, **settings)
            wait_for(lambda: service.poll() is not None or listens(port), name)
            assert service.poll() is None, self.log_of(name)

    def _stop(self, name):
        if service := self._services.pop(name, None):
            service.terminate()
            service.wait(30)

    def _unit(self, name="spit@"):
        unit = (self.root / f"etc/systemd/system/{name}.service").read_text()
        keys = dict(re.findall(r"^(\w+)=(.*)", unit, re.M))
        file = Path(keys["EnvironmentFile"].removeprefix("-")).read_text()
        settings = dict(each.split("=", 1) for each in shlex.split(f"{keys['Environment']} {file}"))
        return shlex.split(keys["ExecStart"].replace("%i", str(self.port))), settings, self.port

    def _caddy(self):
        installed = (self.root / "etc/caddy/Caddyfile").read_text()
        local = installed.replace("{\n", ON_LOOPBACK.format(self.http_port, self.https_port), 1)
        (self.root / "Caddyfile").write_text(local)
        return ["caddy", "run", "--config", self.root / "Caddyfile"], {}, self.https_port
