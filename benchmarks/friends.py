"""What home costs with 100 friends against one: python -m benchmarks.friends [VISITS]

docs/measurements.md gives the method.
"""

import gzip
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright

from spit.clock import seconds
from spit.lobby.secret import hashed
from spit.store import players
from tests.support import chromium
from tests.support.friends import store_friends
from tests.support.host import Host
from tests.support.player import context_options

COUNTS = (1, 100)
SECRET = "f" * 32
NOTE_THE_ROW = """new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-friend]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.rowMs = performance.now())));
}).observe(document, { subtree: true, childList: true });"""


def ask_for_home(host):
    """The CPU of this process, which is nearly all the server's, and the bytes sent."""
    before = time.process_time()
    with urlopen(Request(host.url, headers={"Cookie": f"spit_guest={SECRET}"})) as answer:
        page = answer.read()
    return 1000 * (time.process_time() - before), len(gzip.compress(page)) / 1000


def phone_at(browser, host):
    context = browser.new_context(**context_options("phone"))
    context.add_cookies([{"name": "spit_guest", "value": SECRET, "url": host.url}])
    context.add_init_script(NOTE_THE_ROW)
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def until_the_row(page, host):
    page.goto(host.url)
    ms = page.wait_for_function("() => window.rowMs").json_value()
    page.goto("about:blank")
    return ms


def main(visits):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        hosts = [Host(Path(folder, str(count))) for count in COUNTS]
        for host, count in zip(hosts, COUNTS, strict=True):
            with host.site.database.transaction() as db:
                now = seconds(host.clock)
                store_friends(db, players.ensure(db, hashed(SECRET), now).id, count, now)
        asked = [[ask_for_home(host) for host in hosts] for _ in range(10 * visits)]
        browser = chromium.launch_bare(playwright)
        phones = [(phone_at(browser, host), host) for host in hosts]
        drawn = [[until_the_row(*phone) for phone in phones] for _ in range(visits)]
        browser.close()
        for host in hosts:
            host.stop()
    measures = {
        "the server's CPU, ms": [[cpu for cpu, _ in turn] for turn in asked],
        "the page, KB of gzip": [[size for _, size in turn] for turn in asked],
        "until the row is drawn, ms": drawn,
    }
    for name, turns in measures.items():
        one, many = map(median, zip(*turns, strict=True))
        print(f"{name}: {one:.1f} with one friend, {many:.1f} with 100, ratio {many / one:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
