import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.host import Host
from tests.support.player import IN_OUR_HANDS, Player, context_options
from tests.support.process import spit

expect.set_options(timeout=15_000)


class Browsers:
    """Starting one costs as much as a test, so they run on from one module to the next."""

    def __init__(self):
        self._playwright, self._launched = None, {}

    def get(self, launch):
        self._playwright = self._playwright or sync_playwright().start()
        if launch not in self._launched:
            flag = "--host-resolver-rules=MAP spit.test 127.0.0.1"
            self._launched[launch] = launch(self._playwright, flag)
        return self._launched[launch]

    def stop(self):
        while self._launched:
            self._launched.popitem()[1].close()
        if self._playwright:
            self._playwright = self._playwright.stop()


BROWSERS = Browsers()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright's event loop must be gone before any other test starts its own."""
    try:
        return (yield)
    finally:
        is_here = nextitem and nextitem.nodeid.startswith("tests/browser/")
        if not (is_here and "browser" in nextitem.fixturenames):
            BROWSERS.stop()


@pytest.fixture
def browser(request):
    is_whole = request.node.get_closest_marker("whole_browser")
    browser = BROWSERS.get(chromium.launch if is_whole else chromium.launch_bare)
    yield browser
    for context in browser.contexts:
        context.close()


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    yield host
    host.stop()


@pytest.fixture
def arrive(browser, host):
    """Opens the page as a new visitor. A script error or a breach of our policy fails the test."""
    contexts, errors = [], []

    def open_page(
        screen="laptop", language="en", path="", script="", options=None, strict=True, **settings
    ):
        context = browser.new_context(**context_options(screen, language) | (options or {}))
        contexts.append(context)
        if settings:
            script += f"localStorage['spit.settings'] ??= {json.dumps(json.dumps(settings))};"
        context.add_init_script(IN_OUR_HANDS + script)
        page = context.new_page()
        page.set_default_timeout(15_000)
        if strict:
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.on(
                "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
            )
        player = Player(page, host)
        player.companions = contexts
        return player if path is None else player.visit(path)

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


class Files(SimpleHTTPRequestHandler):
    def log_request(self, code, *_):
        self.server.answered.append((self.path, int(code)))

    def log_error(self, *_):
        pass


@pytest.fixture
def files(tmp_path):
    """The static export, on a plain file server and under a sub-path."""
    assert spit("export", tmp_path / "www/my games/spit").returncode == 0
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Files, directory=tmp_path / "www")
    ) as server:
        server.url, server.answered = f"http://127.0.0.1:{server.server_port}/my%20games/spit/", []
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()
    assert [(path, code) for path, code in server.answered if code not in (200, 304)] == []
