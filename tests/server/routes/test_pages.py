import re

import pytest

from spit import __version__
from spit.language.languages import LANGUAGES
from tests.support.client import new_game
from tests.support.visits import text_of

PAGES = [
    f"/{name}"
    for group in (
        " rules faq about bots privacy report nowhere",
        "stats games me carry daily replay join leaderboard",
    )
    for name in group.split(" ")
]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", PAGES)
async def test_every_page_renders_and_loads_only_from_this_site(http, path, language):
    response = await http.get(path, params={"lang": language})
    page, policy = await response.text(), response.headers["Content-Security-Policy"]
    assert response.status == (404 if path == "/nowhere" else 200)
    assert f'<html lang="{language}"' in page
    assert policy.startswith("default-src 'self';")
    assert not re.search(r"unsafe|\*|http|data:", policy)
    page = re.sub(r'<link rel="(canonical|alternate)".*', "", page)  # these load nothing
    assert not re.search(r'(src|href|action)="(\w+:)?//| style="', page)


async def test_the_rules_lead_back_to_a_game_in_progress(http):
    assert "<span>Back to your game" not in await text_of(http, "/rules")
    ticket = await new_game(http)
    assert "<span>Back to your game" in await text_of(http, "/rules")
    assert f'"game":"{ticket["game"]}"' in await text_of(http, "/")


async def test_about_gives_the_version_and_the_hosts_contact(serve):
    page = await text_of(await serve(contact="host@example.org"), "/about")
    assert __version__ in page
    assert 'href="mailto:host@example.org"' in page
