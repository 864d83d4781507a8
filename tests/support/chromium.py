import os
import shutil

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright, *flags):
    """The system's Chromium, or else the one that Playwright installed."""
    names = (os.environ.get("SPIT_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=found, args=[*QUIET, *flags])
