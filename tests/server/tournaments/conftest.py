import pytest

from tests.support.entrants import Meeting, a_card_each
from tests.support.host import PerfectNetwork


@pytest.fixture
def network_clock():
    return PerfectNetwork()


@pytest.fixture
async def http(serve):
    return await serve(deal=a_card_each)


@pytest.fixture
def meet(http, stranger, clock):
    return Meeting(http, stranger, clock).open
