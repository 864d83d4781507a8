"""The page's benchmark still runs."""

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.browser import taps, visits
from tests.support import chromium
from tests.support.host import Host

pytestmark = pytest.mark.soak


@pytest.fixture
def stage(tmp_path):
    with sync_playwright() as playwright:
        host = Host(tmp_path)
        yield chromium.launch(playwright), host
        host.stop()


def test_every_tap_is_timed_on_both_pages(stage):
    assert [len(run) for [run] in taps.paint_ms(*stage, runs=1)] == [taps.TAPS_A_RUN] * 2


def test_a_visit_is_counted_apart_from_the_service_worker(stage):
    visit = visits.visit_twice(*stage)
    assert min(*visit.first, *visit.background) > 0
