import pytest


def soak(*values):
    """Cases of a parametrized test that the gate leaves to the soak."""
    return [pytest.param(value, marks=pytest.mark.soak) for value in values]
