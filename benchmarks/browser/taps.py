"""What follows a tap on a card: the frame that answers it, and the card that it uncovers."""

import random
import re
from contextlib import contextmanager
from pathlib import Path

import spit
from benchmarks.browser.link import link_to
from benchmarks.browser.phone import (
    carry_on,
    centre,
    deal_on_device,
    forget_games,
    phone,
    play_the_computer,
    until,
    until_phase,
)
from spit.records.record import Record
from spit.records.write import record_value
from tests.support.diagram import position

STACKS = 5
TAPS_A_RUN = 15
TAP_EVERY_MS = 100
FRAME_MS = 1000 / 60
SETTLE_MS = 500
SLOWED_BY = 4
WATCHER = Path(__file__).with_name("watch.js")
A_RUN_OVER_HIDDEN_CARDS = """
    seat 0: (2S 7C TS) 7H | (3S 8C 9S) 8H | (4S 9C 8S) 9H | (2H TC 7S) TH | (2C 9D 6S) JH; deck 3D
    seat 1: KC | KD | - | - | -; deck 5S 5D
    piles: 6H | … 4D"""
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<div data-stack style="margin-top:400px;touch-action:none">
<div class="card" style="width:52px;height:73px;background:red" onpointerup="
  this.animate({transform: ['none', 'translateY(-200px)']}, 60).currentTime = 16"></div></div>"""


def flip_ms():
    """How long the page takes to turn a card over."""
    source = Path(spit.__file__).parent / "web/scripts/board/motion.js"
    return int(re.search(r"FLIP_MS = (\d+)", source.read_text(encoding="utf-8"))[1])


def uncovering_ms(browser, host, round_trip_ms, on_device, runs):
    """For each tap, the time until the card under it can be read."""
    samples = []
    with link_to(host, round_trip_ms) as link:
        for _ in range(runs):
            with _watched_phone(browser) as page:
                points = (_on_device if on_device else _at_server)(page, host, link.url)
                samples += _tap_each(page, points, "uncovering")
    return samples


def paint_ms(browser, host, runs):
    """For each run, each tap's time until its frame is painted: at the table, and on the bare page.

    The two take turns in one tab, so that both meet the same noise. Each run loads its page anew,
    so one tap in 15 is a page's first, which is enough to count at p95.
    """
    table, bare = [], []
    with _watched_phone(browser) as page:
        devtools = page.context.new_cdp_session(page)
        for _ in range(runs):
            for samples, prepare in (table, _on_device), (bare, _bare):
                points = prepare(page, host, host.url) * (TAPS_A_RUN // STACKS)
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED_BY})
                samples.append(_tap_each(page, points, "paint"))
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return table, bare


@contextmanager
def _watched_phone(browser):
    with phone(browser) as page:
        page.add_init_script(path=WATCHER)
        deal_on_device(page, record_value(Record(position(A_RUN_OVER_HIDDEN_CARDS))))
        page.route("**/bare", lambda route: route.fulfill(body=BARE_PAGE, content_type="text/html"))
        yield page


def _on_device(page, _host, url):
    forget_games(page, url)
    page.context.clear_cookies()
    page.goto(url)
    play_the_computer(page)
    return _stacks_in_race(page)


def _at_server(page, host, url):
    host.next_start = A_RUN_OVER_HIDDEN_CARDS
    page.request.post(f"{host.url}api/games", data={})
    page.goto(url)
    carry_on(page)
    until_phase(page, "race")
    return _stacks_in_race(page)


def _bare(page, _host, url):
    page.goto(f"{url}bare")
    page.touchscreen.tap(1, 1)  # The table has had one touch too, on its start button.
    return [centre(page, ".card")] * STACKS


def _stacks_in_race(page):
    until_phase(page, "race")
    return [centre(page, f'[data-side="mine"] [data-stack="{index}"]') for index in range(STACKS)]


def _tap_each(page, points, measure):
    page.evaluate(f"watch.{measure}()")
    page.wait_for_timeout(SETTLE_MS)
    for point in points:
        page.touchscreen.tap(*point)
        # An even beat would fall at the same point of every frame, and at another in the next run.
        page.wait_for_timeout(TAP_EVERY_MS + random.uniform(0, FRAME_MS))
    page.wait_for_timeout(SETTLE_MS if measure == "uncovering" else TAP_EVERY_MS)
    until(page, f"watch.samples.length === {len(points)}")
    return page.evaluate("watch.samples")
