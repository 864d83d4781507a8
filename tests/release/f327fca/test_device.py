"""What the release left in a browser, and its installed app, meet today's server."""

import json
import lzma
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.release.client import COOKIE
from tests.release.f327fca.pinned import COOKIES, DEVICE, EXPORTS, FIXTURES
from tests.release.pinned import assert_keeps
from tests.release.watching import PATIENCE_MS, expect_tops
from tests.support.device import await_takeover, await_worker, reconnect
from tests.support.services import free_port, wait_for
from tests.support.soak import soak

APP = json.loads(lzma.decompress((FIXTURES / "app.json.xz").read_bytes()))
FINISHED = [game for game in DEVICE["games"].values() if game["ending"]]
NOTHING = {"games": [], "drills": {}}
DRILLS = [fact for key, fact in DEVICE["facts"].items() if key.startswith("drill ")]

RESTORE = """async (device) => {
  const stores = ["games", "records", "facts"];
  const opening = indexedDB.open("spit", 1);
  opening.onupgradeneeded = () => {
    for (const name of stores) {
      const store = opening.result.createObjectStore(name);
      for (const [key, value] of Object.entries(device[name])) store.put(value, key);
    }
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
  Object.assign(localStorage, device.local_storage);
}"""


class Released(BaseHTTPRequestHandler):
    """Gives the app's files as the release did, and hangs up on any other request."""

    def do_GET(self):
        if file := APP.get(self.path) or (self.path == "/blank" and {"headers": {}, "text": "-"}):
            self.send_response(200)
            for header in file["headers"].items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else file["text"].encode())

    do_HEAD = do_PUT = do_POST = do_GET

    def log_message(self, *_):
        pass


class Phone:
    """A browser that holds what the release stored. The site's address stays the same."""

    def __init__(self, context, spit):
        self.port, self._spit = free_port(), spit
        self.url = f"http://127.0.0.1:{self.port}"
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()

    @contextmanager
    def at_the_release(self, cookie=COOKIES["asha"]):
        with ThreadingHTTPServer(("127.0.0.1", self.port), Released) as server:
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            try:
                self.page.goto(f"{self.url}/blank")
                self.page.evaluate(RESTORE, DEVICE)
                if cookie:
                    self.page.context.add_cookies(
                        [{"name": COOKIE, "value": cookie, "url": self.url}]
                    )
                yield
            finally:
                server.shutdown()

    def today(self, storage):
        return self._spit.serving("--port", self.port, *storage)

    def assert_sends_everything(self, before):
        """Each game and drill arrives once, beside what the player had `before`."""

        def all_sent():
            response = self.page.request.get(f"{self.url}/privacy/export")
            mine = NOTHING | (response.json() if response.ok else {})
            drills = [drill for kind in mine["drills"].values() for drill in kind["recent"]]
            ids = {game["game"] for game in mine["games"]} | {drill["id"] for drill in drills}
            return ids >= {each["id"] for each in (*FINISHED, *DRILLS)} and mine

        mine = wait_for(all_sent, "the device's games and drills")
        games = {game["game"]: game for game in mine["games"]}
        assert len(mine["games"]) == len(before["games"]) + len(FINISHED)
        for game in FINISHED:
            sent = {"setup": game["setup"], "won": game["ending"]["won"]}
            assert_keeps(games[game["id"]], sent | {"record": DEVICE["records"][game["id"]]})
        for kind in {drill["kind"] for drill in DRILLS}:
            scores = [drill["score"] for drill in DRILLS if drill["kind"] == kind]
            was = before["drills"].get(kind, {"tries": 0, "total": 0})
            totals = {"tries": was["tries"] + len(scores), "total": was["total"] + sum(scores)}
            assert_keeps(mine["drills"][kind], totals, kind)
        return mine


@pytest.fixture
def phone(request, browser, spit):
    with browser.new_context(service_workers=getattr(request, "param", "block")) as context:
        yield Phone(context, spit)


@pytest.mark.parametrize("database", [*soak("sqlite"), "postgres"])
def test_todays_page_sends_what_was_waiting_and_takes_up_the_rest(
    phone, stored, controls, database
):
    page = phone.page
    with phone.at_the_release():
        pass
    with phone.today(stored(database)) as url:
        page.goto(url)
        mine = phone.assert_sends_everything(EXPORTS["asha"])
        [answer] = [game for game in FINISHED if game.get("answers")]
        assert_keeps(mine["challenges_answered"], [{"challenge": answer["answers"]}])

        for kind in ("shared", "computer"):
            page.close()
            (page := page.context.new_page()).goto(url)
            controls.take_up_the_oldest_game(page)
            expect_tops(page, **DEVICE["tops"][kind])

        with page.context.browser.new_context() as other:
            other.add_cookies([{"name": COOKIE, "value": COOKIES["ravi"], "url": url}])
            (ravis := other.new_page()).goto(url)
            controls.take_up_the_oldest_game(ravis)
            expect_tops(ravis, **DEVICE["tops"]["copied"])


@pytest.mark.parametrize("player", ["asha", None], ids=["with-a-cookie", "without"])
def test_the_released_page_can_still_send_what_it_holds(phone, stored, controls, player):
    with phone.at_the_release(player and COOKIES[player]):
        phone.page.goto(phone.url)
    with phone.today(stored("sqlite")):
        reconnect(phone.page)
        phone.assert_sends_everything(EXPORTS.get(player, NOTHING))
        assert controls.version_of(phone.page.content()) == controls.version_of(APP["/"]["text"])


@pytest.mark.parametrize("phone", ["allow"], indirect=True)
def test_the_installed_app_becomes_todays_and_loses_nothing(phone, stored, controls):
    page, released = phone.page, controls.version_of(APP["/"]["text"])
    with phone.at_the_release():
        page.goto(phone.url)
        await_worker(page)
    page.goto(f"{phone.url}/rules")
    assert controls.version_of(page.content()) == released, "it is kept for offline"
    page.goto(phone.url)
    # The page hears of a takeover only once it has registered, and registrations end in order.
    page.evaluate("navigator.serviceWorker.register('/service-worker.js').then(() => {})")

    with phone.today(stored("sqlite")) as url:
        today = controls.version_of(page.request.get(url).text())
        assert today != released
        reconnect(page)
        await_takeover(page, page.locator(f'script[src*="{today}"]').count)
        phone.assert_sends_everything(EXPORTS["asha"])
    page.goto(url)
    assert controls.version_of(page.content()) == today, "with the server stopped again"
    controls.take_up_the_oldest_game(page)
    expect_tops(page, **DEVICE["tops"]["shared"])
