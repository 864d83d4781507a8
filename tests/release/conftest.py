"""How the releases' tests reach today's product. It changes as the product does."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.release import pinned
from tests.release.client import COOKIE, Guest
from tests.release.watching import PATIENCE_MS
from tests.support import chromium, process


class Command:
    """The `spit` command, as a real process."""

    def __call__(self, *arguments, env=None):
        return process.spit(*arguments, env=os.environ | (env or {}))

    @contextmanager
    def serving(self, *arguments, env=None):
        with process.serving("serve", *arguments, env=env) as (_, address):
            yield address.rstrip("/")

    @contextmanager
    def running(self, *arguments):
        with subprocess.Popen([*process.SPIT, *map(str, arguments)]) as running:
            try:
                yield running
            finally:
                running.kill()


class Site:
    """A server on a copy of a released data folder. `storage` is the flags that name it."""

    def __init__(self, url, storage):
        self.url, self.storage = url, storage


@pytest.fixture(scope="session")
def spit():
    return Command()


@pytest.fixture(scope="module")
def release():
    """The release whose fixtures are opened. A later one's folder names its own."""
    return pinned


def copy_of_the_data(release, folder):
    """An invitation and an idle tournament last a day, so the copy's are dated now."""
    shutil.copytree(release.FIXTURES / "data", folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(folder / "spit.sqlite3")) as database, database:
        database.execute(release.RENEWAL)
    return folder


@pytest.fixture
def data(release, tmp_path):
    return copy_of_the_data(release, tmp_path / "data")


@pytest.fixture(scope="module")
def stored(request, spit, release, tmp_path_factory):
    """Makes a copy of the release's data in "sqlite" or "postgres", and gives its flags."""

    def store(kind):
        storage = ["--data", copy_of_the_data(release, tmp_path_factory.mktemp("data"))]
        if kind == "sqlite":
            return storage
        database = ["--database-url", request.getfixturevalue("postgres").new_database()]
        moved = spit("move-to-postgres", *storage, *database)
        assert moved.returncode == 0, moved.stderr
        return ["--data", tmp_path_factory.mktemp("empty"), *database]

    return store


@pytest.fixture(scope="module")
def site(request, spit, stored):
    """On SQLite, unless the test is parametrized with "postgres". Names are open, as they were."""
    storage = stored(getattr(request, "param", "sqlite"))
    with spit.serving("--port", 0, "--open-names", *storage) as url:
        yield Site(url, storage)


@pytest.fixture
async def guest(site, release):
    """Makes a visitor with the cookie of a player in the fixtures, or else a new one."""
    guests = []

    def arrive(player=None):
        guests.append(Guest(site.url, player and release.COOKIES[player]))
        return guests[-1]

    yield arrive
    for each in guests:
        await each.close()


@pytest.fixture(scope="module")
def browser():
    """One a module, because Playwright's event loop must be gone before an async test runs."""
    with sync_playwright() as playwright:
        yield chromium.launch_bare(playwright)


@pytest.fixture
def visitor(browser, site, release):
    """Makes a browser that holds what a returning player's would."""
    contexts = []

    def arrive(player=None, *, settings=None, cookies=()):
        if player:
            cookies = [*cookies, {"name": COOKIE, "value": release.COOKIES[player]}]
        stored = [{"name": "spit.settings", "value": settings}] if settings else []
        context = browser.new_context(
            base_url=site.url,
            locale="en-GB",
            storage_state={"origins": [{"origin": site.url, "localStorage": stored}]},
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_cookies([cookie | {"url": site.url} for cookie in cookies])
        context.add_init_script("spitWorld = { observe: (room) => (window.room = room) };")
        return context.new_page()

    yield arrive
    for context in contexts:
        context.close()


class Controls:
    """The parts of today's page that no documented attribute names."""

    @staticmethod
    def accept_the_invitation(page):
        page.locator('[data-action="accept"]').click()

    @staticmethod
    def confirm_the_private_link(page):
        with page.expect_navigation():
            page.locator("main form button").click()

    @staticmethod
    def open_the_settings(page):
        page.locator('[data-action="settings"]').click()

    @staticmethod
    def setting(page, name):
        """What the open settings show for one that is a switch or a menu."""
        control = page.locator(f'[data-setting="{name}"]')
        return control.evaluate("c => c.type === 'checkbox' ? c.checked : c.value")

    @staticmethod
    def key_shown(page, action):
        return page.locator(f'[data-rebind="{action}"] kbd').inner_text()

    @staticmethod
    def choose_own_rules(page):
        for dialog in ("opponent", "house"):
            page.locator(f'[data-opens="{dialog}"]').click()
        page.locator('[name="set"]').last.check()
        for dialog in ("house", "opponent"):
            page.locator(f"#{dialog} .sheet-foot button").click()

    @staticmethod
    def play_the_computer(page):
        """Gives the new game's setup."""
        page.locator('[data-action="play-computer"]').click()
        page.locator('[data-side="mine"] [data-top]').first.wait_for()
        return page.evaluate("room.table.game.setup")

    @staticmethod
    def share_a_keyboard(page):
        page.locator('[data-opens="seating"]').click()
        page.locator('[data-seating="keyboard"]').click()

    @staticmethod
    def take_up_the_oldest_game(page):
        page.locator("#latest-game button").wait_for()
        if page.locator("#other-games summary").is_visible():
            page.locator("#other-games summary").click()
        page.locator('[data-action="carry-on"]').last.click()

    @staticmethod
    def version_of(html):
        """The part of its assets' addresses that changes with the app."""
        return re.search(r"static/(\w+)/", html)[1]


@pytest.fixture(scope="session")
def controls():
    return Controls
