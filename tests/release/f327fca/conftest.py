import pytest

from tests.release.f327fca import pinned
from tests.release.f327fca.client import Hall


@pytest.fixture(scope="module")
def release():
    return pinned


@pytest.fixture
async def hall(guest):
    """Opens a visitor's socket to a tournament."""
    halls = []

    async def enter(visitor, id, query=""):
        halls.append(await Hall.enter(visitor, id, query))
        return halls[-1]

    yield enter
    for each in halls:
        await each.close()
