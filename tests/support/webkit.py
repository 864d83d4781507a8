"""WebKitGTK, which is Safari's engine, driven over WebDriver on a virtual screen."""

import shutil
from pathlib import Path

from tests.support.webdriver import driven

BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


def webkit(profile):
    assert BROWSER and shutil.which("WebKitWebDriver"), "install webkit2gtk-driver and xvfb"
    options = {"binary": str(BROWSER), "args": ["--automation"]}
    driver = ["xvfb-run", "-a", "WebKitWebDriver"]
    return driven(driver, {"webkitgtk:browserOptions": options}, profile)
