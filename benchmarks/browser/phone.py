"""A phone-sized page, and a finger for it.

Nothing here uses Playwright's locators or waits, which add listeners of their own to every tap.
"""

import json
import time
from contextlib import contextmanager

from tests.support.player import FORGET_GAMES, context_options

PLAY = '[data-action="play-computer"]'
CENTRE = """selector => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


@contextmanager
def phone(browser, service_workers="block"):
    """A newcomer's page. It is in Hindi, whose text takes longer to lay out."""
    options = context_options("phone", "hi") | {"service_workers": service_workers}
    with browser.new_context(**options, device_scale_factor=2) as context:
        yield context.new_page()


def deal_on_device(page, record):
    """Makes every game on the device start from this record. Its clock and chance stay real."""
    page.add_init_script(f"window.spitWorld = {{ deal: () => ({json.dumps(record)}) }};")


def forget_games(page, url):
    page.goto(f"{url}healthz")
    page.evaluate(FORGET_GAMES)


def until(page, condition, timeout_s=30):
    deadline = time.monotonic() + timeout_s
    while not page.evaluate(f"Boolean({condition})"):
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        page.wait_for_timeout(20)


def centre(page, selector):
    return page.evaluate(CENTRE, selector)


def tap(page, selector):
    page.touchscreen.tap(*centre(page, selector))


def play_the_computer(page):
    until(page, "document.documentElement.dataset.scripts === 'ready'")
    tap(page, PLAY)


def carry_on(page):
    """Takes up the unfinished game that the home screen offers."""
    until(page, "document.querySelector('#latest-game button')")
    tap(page, "#latest-game button")


def until_phase(page, phase):
    until(page, f"document.querySelector('[data-phase={phase}]')")
