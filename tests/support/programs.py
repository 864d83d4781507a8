"""Finding the servers' programs. As a command, it names the packages that are missing."""

import os
import shutil
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / ".tools"
PROGRAMS_OF = {
    "postgresql": ["initdb"],
    "redis-server": ["valkey-server", "redis-server"],
    "nginx": ["nginx"],
    "caddy": ["caddy"],
    "openssl": ["openssl"],
}


def program_of(package):
    folders = [TOOLS / "conda/bin", TOOLS / "conda/sbin", *os.get_exec_path()]
    for root in (TOOLS / "debian", Path("/")):
        folders += [root / "usr/bin", root / "usr/sbin", *root.glob("usr/lib/postgresql/*/bin")]
    path = os.pathsep.join(map(str, folders))
    found = (shutil.which(name, path=path) for name in PROGRAMS_OF[package])
    return next((Path(program) for program in found if program), None)


def environment(tools=TOOLS):
    """Unpacked programs need the libraries that were unpacked with them."""
    libraries = os.pathsep.join(map(str, tools.glob("debian/usr/lib/*-linux-*")))
    return os.environ | {"LC_ALL": "C"} | ({"LD_LIBRARY_PATH": libraries} if libraries else {})


if __name__ == "__main__":
    print(*(package for package in PROGRAMS_OF if not program_of(package)))
