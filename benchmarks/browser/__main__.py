"""How fast the page is, and what it costs the server: python -m benchmarks.browser [MEASURE ...]

docs/measurements.md gives the method.
"""

import argparse
import random
import tempfile
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.browser import puzzles, taps, visits, whole_game
from tests.support import chromium
from tests.support.host import Host

UNCOVERING_RUNS = 6
VISITS = 3
PAINT_RUNS = 22
RESAMPLES = 1000


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def report_uncovering(browser, host):
    print(f"From a tap until the uncovered card can be read; its flip takes {taps.flip_ms()} ms")
    for on_device, lag_ms in (True, 0), (True, 400), (False, 400):
        ms = taps.uncovering_ms(browser, host, lag_ms, on_device, UNCOVERING_RUNS)
        where = "on the device" if on_device else "at the server's table"
        print(f"  {where}, {lag_ms} ms away: median {median(ms):.0f} ms, p95 {p95(ms):.0f} ms")


def report_visits(browser, host):
    speed = f"{visits.ROUND_TRIP_MS} ms and {visits.BITS_PER_SECOND / 1e6} Mbit/s"
    print(f"A visit to dealt cards at {speed}, the middle one of {VISITS}")
    visit = sorted(visits.visit_twice(browser, host) for _ in range(VISITS))[VISITS // 2]
    first, background = visit.first, visit.background
    print(f"  cold: {visit.first_s:.2f} s, {first.requests} requests, {first.kb:.1f} KB")
    print(f"  the service worker, besides: {background.requests} requests, {background.kb:.1f} KB")
    print(f"  second visit: {visit.second_s:.2f} s")


def report_paint(browser, host):
    print(f"From a tap to its painted frame, CPU slowed {taps.SLOWED_BY} times")
    runs = list(zip(*taps.paint_ms(browser, host, PAINT_RUNS), strict=True))
    for name, statistic in ("median", median), ("p95", p95):
        ours, floor = of_both_pages(statistic, runs)
        low, high = spread_of_ratio(statistic, runs)
        print(
            f"  {name} of {len(runs) * taps.TAPS_A_RUN} taps: {ours:.1f} ms; "
            f"bare page {floor:.1f} ms; ratio {ours / floor:.2f} ({low:.2f} to {high:.2f})"
        )
    print("  In brackets is a 90% interval, from resampling the runs.")


def of_both_pages(statistic, runs):
    """The table's figure and the bare page's. Each run is a pair of lists of times."""
    return [statistic(list(chain(*page))) for page in zip(*runs, strict=True)]


def spread_of_ratio(statistic, runs):
    """Whole runs are drawn, since the taps of one run share their noise."""
    figures = (
        of_both_pages(statistic, random.choices(runs, k=len(runs))) for _ in range(RESAMPLES)
    )
    low, *_, high = quantiles([ours / floor for ours, floor in figures], n=20)
    return low, high


def report_puzzles(browser, host):
    print(f"Between two frames, CPU slowed {taps.SLOWED_BY} times")
    making, idle = puzzles.frame_gaps_ms(browser, host)
    for name, gaps in ("making the hardest puzzles", making), ("idle", idle):
        print(f"  {name}: {len(gaps)} frames, p95 {p95(gaps):.0f} ms, longest {max(gaps):.0f} ms")


def report_server_cpu(browser, host):
    print("The server's CPU for a whole game against the computer, with its summary")
    at_server, on_device = whole_game.costs_of_a_game(browser, host.data / "processes")
    for where, (cpu_ms, seconds, actions) in (
        ("at the server's table", at_server),
        ("on the device", on_device),
    ):
        print(
            f"  {where}: {cpu_ms:.0f} ms for {actions} actions in {seconds:.0f} s; "
            f"{100 * cpu_ms / actions:.0f} ms per 100 actions"
        )
    share = on_device.cpu_ms / at_server.cpu_ms
    per_action = share * at_server.actions / on_device.actions
    print(f"  the device's share: {share:.0%} a game, {per_action:.0%} an action")


REPORTS = {
    "uncovering": report_uncovering,
    "visits": report_visits,
    "paint": report_paint,
    "puzzles": report_puzzles,
    "server-cpu": report_server_cpu,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(REPORTS))
    wanted = parser.parse_args().measures or REPORTS
    if unknown := set(wanted) - set(REPORTS):
        parser.error(f"there is no measure called {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        host, browser = Host(Path(data)), chromium.launch(playwright)
        try:
            for name in wanted:
                REPORTS[name](browser, host)
        finally:
            host.stop()


if __name__ == "__main__":
    main()
