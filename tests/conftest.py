import pytest
from hypothesis import settings

from tests.support.services import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

LONGEST = "tests/browser/test_every_screen.py"
"""These take minutes each. Left until last, they would keep one core busy and the other idle."""


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Run the long tests, and only those.")


def pytest_collection_modifyitems(config, items):
    soaking = config.getoption("--soak")
    config.hook.pytest_deselected(items=[item for item in items if _is_soak(item) != soaking])
    items[:] = [item for item in items if _is_soak(item) == soaking]
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


def _is_soak(item):
    return item.get_closest_marker("soak") is not None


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
