"""What a test can do to the device that a page runs on."""

from playwright.sync_api import expect

from tests.support.positions import TEN_TO_WIN_ORDER, WINNING_CARD
from tests.support.services import wait_for

WITH_WORKER = {"service_workers": "allow"}
ON_AN_IPHONE = """navigator.standalone = false;
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });"""
INSTALLABLE = """addEventListener("load", () => dispatchEvent(Object.assign(
  new Event("beforeinstallprompt"),
  { prompt: () => (window.prompts = (window.prompts ?? 0) + 1) })));"""

_STORE = """async ([name, changes]) => {
  const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
  while (!(await indexedDB.databases()).length);  // the page is about to make it
  const database = await done(indexedDB.open("spit"));
  const store = database.transaction(name, "readwrite").objectStore(name);
  for (const [key, value] of Object.entries(changes)) store.put(value, key);
  const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  database.close();
  return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
}"""


def stored(page, name="games", **changes):
    """One store of the device's database, after these changes to it."""
    return page.evaluate(_STORE, [name, changes])


def await_stored(page, condition, name="games"):
    """Waits until a JavaScript condition holds of `all`, the store's values."""
    page.evaluate(
        f"""async () => {{
          for (const end = performance.now() + 15000; performance.now() < end; ) {{
            const all = Object.values(await ({_STORE})(["{name}", {{}}]));
            if ({condition}) return;
          }}
          throw new Error("the storage never came to that");
        }}"""
    )


def await_worker(page):
    """Waits until the app has been kept for offline."""
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def await_takeover(page, is_done):
    """Waits for `is_done()`, and stops an old worker for which a new one is waiting.

    A request can wake the old one just as it is to be replaced. Chromium stops it again once it
    is idle, but never while a debugger such as Playwright is attached.
    """
    versions, session = {}, page.context.new_cdp_session(page)
    session.on(
        "ServiceWorker.workerVersionUpdated",
        lambda event: versions.update({each["versionId"]: each for each in event["versions"]}),
    )
    session.send("ServiceWorker.enable")

    def has_taken_over():
        workers = {each["status"]: each for each in versions.values()}
        if "installed" in workers and (old := workers.get("activated")):
            session.send("ServiceWorker.stopWorker", {"versionId": old["versionId"]})
        return is_done()

    wait_for(has_taken_over, "the new worker to take over")
    session.detach()


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def win(player, control="play-computer"):
    """Starts a game that is one card from its end, and plays that card."""
    player.lay_out(WINNING_CARD).control(control).click()
    player.expect_phase("race")
    player.wait(1000)
    player.stack(0).click()
    expect(player.page.locator("#over-panel")).to_be_visible()
    return player.await_saving()


def play_ten_to_win(player, pace_ms):
    """Plays `TEN_TO_WIN` out at an even pace, after five seconds' thought."""
    player.expect_phase("race")
    player.wait(5000 - pace_ms)
    for stack in TEN_TO_WIN_ORDER:
        player.wait(pace_ms)
        player.stack(stack).click()
        player.catch_up()
    expect(player.page.locator("#over-panel")).to_be_visible()
    return player.await_saving()


def pause_and_copy(player):
    with player.page.expect_response(lambda response: "copies" in response.url and response.ok):
        player.control("pause").click()


def on_server(player, url=None):
    """The player's finished games, the oldest first."""
    response = player.page.request.get(f"{url or player.host.url}privacy/export")
    return response.json()["games"][::-1] if response.ok else []


def cards(player):
    return player.tops("[data-stack], [data-pile]")


def resume(player):
    player.control("resume").click()
    player.count_down()
    return player
