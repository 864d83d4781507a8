import os
import shutil

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def program():
    """The system's Chromium, if it has one."""
    names = (os.environ.get("SPIT_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    """The system's Chromium, or else the one that Playwright installed."""
    return playwright.chromium.launch(executable_path=program(), args=[*QUIET, *flags])


def launch_bare(playwright, *flags):
    """The same engine with no window around it, in which a visit takes a quarter of the CPU."""
    shell = "SPIT_CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(executable_path=shell or program(), args=[*QUIET, *flags])
