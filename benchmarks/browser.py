"""How quickly the table answers a finger: python -m benchmarks.browser

A phone-sized Chromium, its CPU slowed four times, 300 ms from the server. The floor is a bare
page that moves one element, measured the same way in the same run.
"""

import tempfile
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.host import Host
from tests.support.player import Player, context_options
from tests.support.proxy import delaying_proxy

ROUND_TRIP_MS = 300
TAP_EVERY_MS = 100
RUNS = 20
WATCHER = Path(__file__).with_suffix(".js")
A_RUN_OVER_HIDDEN_CARDS = """
    seat 0: (2S) 7H | (3S) 8H | (4S) 9H | (2H) TH | (2C) JH; deck 8S 8D
    seat 1: KC | KD | - | - | -; deck 9S 9D
    piles: 6H | … 4D"""
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<div data-stack style="margin-top:400px;touch-action:none">
<div class="card" style="width:52px;height:73px;background:red" onpointerup="
  this.animate({transform: ['none', 'translateY(-200px)']}, 60).currentTime = 16"></div></div>"""
TRANSFERRED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def slow_phone(browser):
    page = browser.new_context(**context_options("phone", "hi"), device_scale_factor=2).new_page()
    page.add_init_script(path=WATCHER)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def measure_bare(browser):
    page = slow_phone(browser)
    page.goto("data:text/html," + BARE_PAGE)
    for _ in range(5 * RUNS):
        page.touchscreen.tap(30, 430)
        page.wait_for_timeout(TAP_EVERY_MS)
    return page.evaluate("samples")


def measure_table(browser, host, url):
    page = slow_phone(browser)
    player, samples, sizes, whole_runs = Player(page, host), {}, [], 0
    for _ in range(RUNS):
        page.context.clear_cookies()
        sizes.append(player.visit(url=url).page.evaluate(TRANSFERRED))
        player.start(A_RUN_OVER_HIDDEN_CARDS)
        for point in [player.centre(player.stack(index)) for index in range(5)]:
            page.touchscreen.tap(*point)
            page.wait_for_timeout(TAP_EVERY_MS)
        page.wait_for_function("() => samples.readable.length === 5")
        whole_runs += len(host.table.game.position.piles[0]) == 6
        for name, values in page.evaluate("samples").items():
            samples.setdefault(name, []).extend(values)
    return samples, sizes, whole_runs


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        host, browser = Host(Path(data)), chromium.launch(playwright)
        _, port = host.call(lambda: delaying_proxy(host.port, ROUND_TRIP_MS))
        bare = measure_bare(browser)
        table, sizes, whole_runs = measure_table(browser, host, f"http://127.0.0.1:{port}/")
    for name, meaning in (
        ("firstMove", "Frame in which the card moves"),
        ("frameDone", "ms until that frame is painted"),
    ):
        ours, floor = p95(table[name]), p95(bare[name])
        print(f"{meaning}, p95: {ours:.0f}; bare page {floor:.0f}; ratio {ours / floor:.1f}")
    print(f"Frame in which a card that arrives is readable, p95: {p95(table['readable']):.0f}")
    print(f"Runs of five that landed whole: {whole_runs} of {RUNS}")
    print(f"First visit: {sizes[0] / 1000:.1f} KB; later visits: {max(sizes[1:]) / 1000:.1f} KB")
