import gc

import pytest


@pytest.fixture(autouse=True)
def without_the_cycle_collector():
    """The cases are millions of tuples, and searching them for cycles doubles their cost."""
    gc.disable()
    yield
    gc.enable()
