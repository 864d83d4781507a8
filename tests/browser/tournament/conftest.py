import pytest
from playwright.sync_api import expect

from tests.support.hall import deal_short_games, enter, make

NAMES = ("Asha", "प्रिया", "=1+1", "<b>Ravi", "Mira")


@pytest.fixture
def gather(arrive, host):
    def people(count):
        deal_short_games(host)
        organiser = arrive(path=None)
        code, languages = make(organiser), ("en", "hi", "en", "hi", "en")
        phones = [arrive("phone", language, path=None) for language in languages[:count]]
        players = {
            name: enter(phone, code, name) for name, phone in zip(NAMES, phones, strict=False)
        }
        expect(organiser.page.locator("#players bdi")).to_have_text([*players])
        return organiser, players, code

    return people
