import pytest

from tests.support.proxy import FaultyProxy


@pytest.fixture
def person(arrive, host):
    """Opens the page as a new visitor, whose `link` to the host can be made to fail."""
    links = []

    def open_page(screen="laptop", language="en", path="", port=None, **options):
        player = arrive(screen, language, path=None, **options)
        player.link = FaultyProxy(port or host.port)
        links.append(player.link)
        return player.visit(path)

    yield open_page
    for link in links:
        link.close()


@pytest.fixture
def two(person):
    return person(), person("phone")
