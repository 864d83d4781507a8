"""The server's CPU for a whole game against the computer, played in the page in real time."""

import json
import time
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

import psutil

from benchmarks.browser.phone import carry_on, deal_on_device, phone, play_the_computer, tap, until
from spit.records.record import Record
from spit.records.write import record_value
from spit.rules.deal import shuffled
from tests.support.player import Player
from tests.support.process import SEEDED_SPIT, serving

LEVEL = 13
TAP_EVERY_S = 0.9
"""About the pace of that level, so that the game lasts as long as one between equals."""
IDLE_S = 10
LONGEST_GAME_S = 1800
SEEDED_DEAL = record_value(Record(shuffled(Random(1))))
"""The cards that the seeded server deals."""


class Cost(NamedTuple):
    cpu_ms: float
    """Above what the idle server uses in the same time."""
    seconds: float
    actions: int


class Sitting:
    """One page, with a server process of its own."""

    def __init__(self, page, process, url, on_device):
        self._page, self._url, self._on_device = page, url.rstrip("/"), on_device
        self._server = psutil.Process(process.pid)
        self._player = Player(page, host=None)
        self._game_url = None
        deal_on_device(page, SEEDED_DEAL)
        page.add_init_script(f"localStorage['spit.settings'] = '{json.dumps({'level': LEVEL})}'")
        page.on("requestfinished", self._note_summary)
        page.goto(url)
        until(page, "navigator.serviceWorker.controller")

    @property
    def is_over(self):
        """Whether the game's summary has arrived."""
        return self._game_url is not None

    def cpu_s(self):
        family = [self._server, *self._server.children(recursive=True)]
        return sum(sum(process.cpu_times()[:4]) for process in family)

    def begin(self):
        self._game_url = None
        if not self._on_device:
            self._page.request.post(f"{self._url}/api/games", data={"level": LEVEL})
        self._page.reload()
        if self._on_device:
            play_the_computer(self._page)
        else:
            carry_on(self._page)
        until(self._page, "document.querySelector('[data-phase]')")

    def step(self):
        """Taps whatever is worth tapping now."""
        player, phase = self._player, self._player.phase
        if phase == "ready":
            tap(self._page, '[data-side="mine"] [data-deck]')
        elif phase == "choose":
            tap(self._page, f'[data-pile="{player.thinner_pile()}"]')
        elif phase == "race" and (stack := player.useful_stack()) is not None:
            tap(self._page, f'[data-side="mine"] [data-stack="{stack}"]')

    def resign(self):
        self._player.control("pause").tap()
        self._player.give_up()

    def actions(self):
        return len(self._page.request.get(f"{self._game_url}/record.json").json()["actions"])

    def _note_summary(self, request):
        if "/summary?" in request.url:
            self._game_url = request.url.partition("/summary?")[0].replace("/api/", "/")


def costs_of_a_game(browser, data):
    """The cost at the server's table, and on the device. Both are played at once."""
    with ExitStack() as stack:
        sittings = []
        for on_device in False, True:
            arguments = "serve", "--port", 0, "--data", data / str(on_device)
            server = stack.enter_context(serving(*arguments, command=SEEDED_SPIT))
            page = stack.enter_context(phone(browser, "allow"))
            sittings.append(Sitting(page, *server, on_device))
        _warm_up(sittings)
        idle = _idle_shares(sittings)
        return [
            Cost(1000 * (cpu_s - share * seconds), seconds, sitting.actions())
            for sitting, share, (cpu_s, seconds) in zip(
                sittings, idle, _play(sittings), strict=True
            )
        ]


def _warm_up(sittings):
    """A short game with its summary, so that the servers have imported all that they need."""
    for sitting in sittings:
        sitting.begin()
    for _ in range(30):
        _step_all(sittings)
    for sitting in sittings:
        sitting.resign()
    _finish(sittings)


def _idle_shares(sittings):
    time.sleep(2)
    before = [sitting.cpu_s() for sitting in sittings]
    time.sleep(IDLE_S)
    return [(each.cpu_s() - start) / IDLE_S for each, start in zip(sittings, before, strict=True)]


def _play(sittings):
    """Each server's CPU and the time, in seconds, from before the deal until after the summary."""
    starts = [(sitting.cpu_s(), time.monotonic()) for sitting in sittings]
    for sitting in sittings:
        sitting.begin()
    return [
        (cpu_s - cpu_before, now - began)
        for (cpu_s, now), (cpu_before, began) in zip(_finish(sittings), starts, strict=True)
    ]


def _finish(sittings):
    """Plays every game to its summary, and gives each server's CPU and the time at that point."""
    ends, deadline = {}, time.monotonic() + LONGEST_GAME_S
    while playing := [sitting for sitting in sittings if sitting not in ends]:
        if time.monotonic() > deadline:
            raise TimeoutError("a game did not reach its summary")
        _step_all(playing)
        ends |= {each: (each.cpu_s(), time.monotonic()) for each in playing if each.is_over}
    return [ends[sitting] for sitting in sittings]


def _step_all(sittings):
    next_at = time.monotonic() + TAP_EVERY_S
    for sitting in sittings:
        sitting.step()
    time.sleep(max(next_at - time.monotonic(), 0))
