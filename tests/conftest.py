import gc
import os

import pytest
from hypothesis import settings

from tests.support.services import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

LONGEST = "tests/browser/test_every_screen.py"
"""These take minutes each. Left until last, they would keep one core busy and the other idle."""


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Run the tests that the gate leaves out.")


def pytest_xdist_auto_num_workers():
    """More than the cores, because the tests of real processes mostly wait."""
    return min(os.cpu_count() * 3 // 2, 6)


def pytest_collection_modifyitems(config, items):
    """Runs the gate or the soak. A test that is asked for by name runs wherever it belongs."""
    if not all("::" in argument for argument in config.args):
        soak, is_soaking = _soak_among(items), config.getoption("--soak")
        config.hook.pytest_deselected(items=[i for i in items if (i in soak) != is_soaking])
        items[:] = [item for item in items if (item in soak) == is_soaking]
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def pytest_collection_finish():
    """All that has been imported stays for good, so the collector need not search it again."""
    gc.freeze()


def _soak_among(items):
    """The marked tests. A browser's visit is dear, so also all but one case of a test there."""
    soak, in_the_gate = set(), set()
    for item in items:
        test = (item.path, item.originalname)
        is_further_case = test in in_the_gate and item.nodeid.startswith("tests/browser/")
        if is_further_case or item.get_closest_marker("soak"):
            soak.add(item)
        else:
            in_the_gate.add(test)
    return soak


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A skipped test proves nothing, so it fails."""
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped:
        report.outcome = "failed"
        report.longrepr = f"skipping is not allowed: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server
