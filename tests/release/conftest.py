"""How the release's tests reach today's product. This is the one file here that may change."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from tests.release.client import COOKIE, Guest
from tests.release.pinned import COOKIES, FIXTURES, INVITATION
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
    """A server on a copy of the released data folder. `storage` is the flags that name it."""

    def __init__(self, url, storage):
        self.url, self.storage = url, storage


@pytest.fixture(scope="session")
def spit():
    return Command()


def copy_of_the_data(folder):
    """An invitation lasts a day, so the copy's is dated now. All else keeps its date."""
    shutil.copytree(FIXTURES / "data", folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(folder / "spit.sqlite3")) as database, database:
        renew = "UPDATE games SET started_at = strftime('%s', 'now') WHERE id = ?"
        database.execute(renew, [INVITATION["game"]])
    return folder


@pytest.fixture
def data(tmp_path):
    return copy_of_the_data(tmp_path / "data")


@pytest.fixture(scope="module")
def site(request, spit, tmp_path_factory):
    """On SQLite, unless the test is parametrized with "postgres"."""
    storage = ["--data", copy_of_the_data(tmp_path_factory.mktemp("data"))]
    if getattr(request, "param", "sqlite") == "postgres":
        database = ["--database-url", request.getfixturevalue("postgres").new_database()]
        moved = spit("move-to-postgres", *storage, *database)
        assert moved.returncode == 0, moved.stderr
        storage = ["--data", tmp_path_factory.mktemp("empty"), *database]
    with spit.serving("--port", 0, *storage) as url:
        yield Site(url, storage)


@pytest.fixture
async def guest(site):
    """Makes a visitor with the cookie of a player in the fixtures, or else a new one."""
    guests = []

    def arrive(player=None):
        guests.append(Guest(site.url, player and COOKIES[player]))
        return guests[-1]

    yield arrive
    for each in guests:
        await each.close()


@pytest.fixture(scope="module")
def browser():
    """One a module, because Playwright's event loop must be gone before an async test runs."""
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


def with_device_as_a_socket(page):
    """Lets a test overhear a table on the device, which speaks the socket's messages."""
    hearers, on = [], page.on
    socket = SimpleNamespace(on=lambda event, hear: event == "framesent" and hearers.append(hear))

    def on_device_too(event, listen):
        on(event, listen)
        if event == "websocket":
            listen(socket)

    page.on = on_device_too
    page.expose_function("overhear", lambda frame: [hear(frame) for hear in hearers] and None)
    page.add_init_script(OVERHEARD)
    return page


# Each message waits until the test has heard it, so that the page cannot show it sooner.
OVERHEARD = """{
  let last = Promise.resolve();
  const post = (deliver, seat, message) => {
    last = last.then(() => message && overhear(JSON.stringify(message))).then(() => void deliver());
  };
  window.spitWorld = { post };
}"""


@pytest.fixture
def visitor(browser, site):
    """Makes a browser that holds what a returning player's would."""
    contexts = []

    def arrive(player=None, *, settings=None, cookies=()):
        cookies = [*cookies, *([{"name": COOKIE, "value": COOKIES[player]}] if player else [])]
        stored = [{"name": "spit.settings", "value": settings}] if settings else []
        context = browser.new_context(
            base_url=site.url,
            locale="en-GB",
            storage_state={"origins": [{"origin": site.url, "localStorage": stored}]},
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_cookies([cookie | {"url": site.url} for cookie in cookies])
        return with_device_as_a_socket(context.new_page())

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
    def is_face_to_face(page):
        far_name = page.locator('[data-side="theirs"] .who')
        turned = far_name.evaluate("name => getComputedStyle(name).transform")
        return turned == "matrix(-1, 0, 0, -1, 0, 0)"


@pytest.fixture(scope="session")
def controls():
    return Controls
