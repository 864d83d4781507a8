"""Firefox 104, the oldest that can play. Like older phones, it has no container queries, `:has()`,
`round()`, `inert` or `@property`. `scripts/test --soak` installs it."""

import json
import os
import re
from pathlib import Path

from tests.support.firefox import OFFLINE
from tests.support.programs import TOOLS, environment
from tests.support.webdriver import driven

PROGRAMS = Path(os.environ.get("SPIT_OLD_FIREFOX", TOOLS / "old-firefox")) / "bin"


def old_firefox(profile):
    assert (PROGRAMS / "geckodriver").exists(), "run scripts/test --soak, or set SPIT_OLD_FIREFOX"
    prefs = {name: json.loads(value) for name, value in re.findall(r'"(.+)", (.+)\);', OFFLINE)}
    binary = str(PROGRAMS / "FirefoxApp/firefox")
    options = {"binary": binary, "args": ["--headless"], "prefs": prefs}
    driver = [PROGRAMS / "geckodriver", "--log=fatal", "--websocket-port=0"]
    return driven(driver, {"moz:firefoxOptions": options}, profile, environment(PROGRAMS.parent))
