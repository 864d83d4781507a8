import asyncio
import re

import pytest

from spit.store.errors import StoreError
from tests.support.visits import secret_of, text_of


@pytest.fixture
async def owner(http):
    await http.post("/me", data={"name": "प्रिया"})
    return http


async def secret_in(answer):
    return re.search(r"/carry#([\w-]+)", await answer.text())[1]


async def replacing_form(http):
    page = await text_of(http, "/me/link/replace")
    return {"replaces": re.search(r'name="replaces" value="(\w+)"', page)[1]}


async def carried(visitor, secret):
    await visitor.post("/carry", data={"secret": secret})
    return visitor


async def is_owner(visitor):
    return "प्रिया" in await text_of(visitor, "/me")


async def test_a_private_link_carries_a_player_and_can_be_replaced(owner, stranger):
    secret = await secret_in(made := await owner.post("/me/link"))
    tablet = await carried(stranger(owner), secret)
    assert await is_owner(tablet)
    await owner.post("/me/link", data=await replacing_form(owner))
    assert await is_owner(owner)
    assert not await is_owner(tablet)
    refused = await stranger(owner).post("/carry", data={"secret": secret})
    assert (refused.method, refused.status) == ("GET", 404)
    assert "has been replaced" in await refused.text()
    assert "/carry#" not in await text_of(owner, made.url.path_qs)


async def test_the_page_of_a_link_shows_it_only_to_the_browser_that_made_it(owner, stranger):
    made = await owner.post("/me/link")
    secret, page = await secret_in(made), made.url.path_qs
    assert made.method == "GET"
    assert secret not in f"{made.url} {made.history[0].headers}"
    assert await secret_in(await owner.get(f"{page}&lang=hi")) == secret
    for other in (stranger(owner), await carried(stranger(owner), secret)):
        assert "/carry#" not in await text_of(other, page)


async def test_a_form_that_is_sent_again_changes_nothing(owner, stranger):
    await owner.post("/me/link")
    form = await replacing_form(owner)
    answers = await asyncio.gather(*(owner.post("/me/link", data=form) for _ in range(2)))
    [secret] = {await secret_in(answer) for answer in answers}
    tablet = await carried(stranger(owner), secret)
    assert await secret_in(await owner.post("/me/link", data=form)) == secret
    assert await is_owner(tablet)


async def test_an_old_form_asks_before_it_replaces_a_newer_link(owner, stranger):
    first = await secret_in(await owner.post("/me/link"))
    second = await secret_in(await owner.post("/me/link", data=await replacing_form(owner)))
    assert (await owner.post("/me/link")).url.path == "/me/link/replace"
    assert not await is_owner(await carried(stranger(owner), first))
    assert await is_owner(await carried(stranger(owner), second))


async def test_a_browser_that_was_signed_out_never_makes_its_old_link_again(owner, stranger):
    old, cookie = await secret_in(await owner.post("/me/link")), secret_of(owner)
    tablet = await carried(stranger(owner), old)
    await tablet.post("/me/link", data=await replacing_form(tablet))
    await owner.post("/me", data={"name": "Someone new"})
    assert secret_of(owner) == cookie
    assert await secret_in(await owner.post("/me/link")) != old


@pytest.mark.parametrize("path", ["/me/link", "/me/link?replaces=none", "/me/link/replace"])
async def test_without_a_link_its_pages_lead_to_the_profile(owner, stranger, path):
    for visitor in (owner, stranger(owner)):
        assert (await visitor.get(path)).url.path == "/me"


@pytest.mark.parametrize("path", ["/me", "/me/link", "/carry"])
async def test_a_form_that_cannot_be_saved_leads_back_to_its_page(owner, site, monkeypatch, path):
    async def fail(*arguments):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(site.database, "write", fail)
        answer = await owner.post(path)
    assert (answer.history[0].status, answer.method, answer.status) == (303, "GET", 503)


async def test_the_player_whom_a_link_replaces_can_be_gone_back_to(owner, stranger):
    tablet, third = stranger(owner), stranger(owner)
    await tablet.post("/me", data={"name": "<b>Ravi"})
    await third.post("/me", data={"name": "Mira"})
    for player in (third, owner, owner):
        await carried(tablet, await secret_in(await player.post("/me/link")))
    assert await is_owner(tablet)
    assert "also has an earlier player" in await text_of(tablet, "/privacy")
    await tablet.post("/api/clear")
    assert "played as \u2068&lt;b&gt;Ravi\u2069" in await text_of(tablet, "/me")
    for _ in range(2):
        page = await (await tablet.post("/carry/back")).text()
        assert ('value="&lt;b&gt;Ravi"' in page, "played as" in page) == (True, False)
