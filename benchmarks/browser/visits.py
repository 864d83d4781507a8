"""A first and a second visit over a slow network, each as far as the dealt cards."""

from typing import NamedTuple

from benchmarks.browser.link import link_to
from benchmarks.browser.phone import forget_games, phone, play_the_computer, until

ROUND_TRIP_MS = 400
BITS_PER_SECOND = 1_600_000
NOTE_THE_DEAL = """requestAnimationFrame(function look() {
  if (document.querySelector("[data-phase] [data-top]")) window.dealtAt = performance.now();
  else requestAnimationFrame(look);
});"""


class Traffic(NamedTuple):
    requests: int
    kb: float


class Visits(NamedTuple):
    first_s: float
    first: Traffic
    """All that the page asks for, even after the deal."""
    background: Traffic
    """What the service worker fetches, itself included."""
    second_s: float


def visit_twice(browser, host):
    with link_to(host, ROUND_TRIP_MS, BITS_PER_SECOND) as link, phone(browser, "allow") as page:
        page.add_init_script(NOTE_THE_DEAL)
        first_s = _seconds_to_dealt_cards(page, link.url)
        until(page, "navigator.serviceWorker.controller", timeout_s=60)
        first = _traffic([each for each in link.exchanges if not each.is_workers])
        background = _traffic([each for each in link.exchanges if each.is_workers])
        forget_games(page, link.url)
        return Visits(first_s, first, background, _seconds_to_dealt_cards(page, link.url))


def _seconds_to_dealt_cards(page, url):
    page.goto(url, wait_until="commit")
    play_the_computer(page)
    until(page, "window.dealtAt")
    return page.evaluate("dealtAt") / 1000


def _traffic(exchanges):
    return Traffic(len(exchanges), sum(each.size for each in exchanges) / 1000)
